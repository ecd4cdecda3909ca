import os
import subprocess
import sys

from assist_nodes.resources import CONFIG


def check(path, **variables):
    command = [
        sys.executable,
        "-c",
        "from assist_nodes.cli.main import main; main()",
        "check",
        path,
    ]
    environment = os.environ | {"DAUGHTER_URL": "", "NEIGHBOUR_URL": ""} | variables
    return subprocess.run(
        command, env=environment, capture_output=True, text=True, check=False, cwd=CONFIG.parent
    )


def test_the_example_is_said_back():
    done = check(CONFIG / "care.yaml", DAUGHTER_URL="json://localhost/hunter2")
    assert (done.returncode, done.stderr) == (0, "")
    for words in [
        "daughter: phone +15555550100",
        "evening pills: every day at 8:00 pm (20:00)",
        "at 8:30 am calls daughter, then neighbour",
        "between 10:00 pm and 6:00 am",
        "It is time for lunch.",
        "NEIGHBOUR_URL is not set",
    ]:
        assert words in done.stdout
    assert "hunter2" not in done.stdout
    assert "DAUGHTER_URL is not set" not in done.stdout


def test_a_short_number_in_the_environment_is_refused_unseen():
    done = check(CONFIG / "care.yaml", NEIGHBOUR_URL="twilio://AC1:hunter2@15555550100/911")
    lines = (CONFIG / "care.yaml").read_text().splitlines()
    line = next(number for number, text in enumerate(lines, 1) if "NEIGHBOUR_URL" in text)
    assert (done.returncode, done.stdout) == (2, "")
    assert f"care.yaml:{line}: " in done.stderr
    assert "monitoring service" in done.stderr
    assert "hunter2" not in done.stderr


def test_a_users_text_stays_text(tmp_path):
    path = tmp_path / "care.yaml"
    path.write_text("home: {}\nperson: {name: '[/bold] {0} :smile:', timezone: UTC}")
    assert "Care plan for [/bold] {0} :smile:" in check(path).stdout

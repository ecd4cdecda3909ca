import json
import subprocess
import sys

import pytest

from assist_nodes.resources import CONFIG


def assist(*words):
    command = [sys.executable, "-c", "from assist_nodes.cli.main import main; main()"]
    return subprocess.run([*command, *map(str, words)], capture_output=True, text=True)


def test_the_story_is_told():
    told = assist("simulate", "--story").stdout
    for words in ("Mum forgets the morning pills", "The robot says", "call daughter"):
        assert words in told


def test_replaying_its_log_gives_the_same_care_decisions(tmp_path):
    def care(result):
        assert (result.returncode, result.stderr) == (0, "")
        rows = map(json.loads, result.stdout.splitlines())
        kinds = ("dose", "notify", "clear")
        return [(r["time"][:18], r["kind"], r["rule"], r["to"]) for r in rows if r["kind"] in kinds]

    log = tmp_path / "day.csv"
    simulated = care(assist("simulate", "--story", "--json", "--log", log))
    assert log.read_text().startswith("time,sensor,value,activity\n2025-06-02T06:00:00.000")
    assert len(simulated) == 6
    assert care(assist("replay", CONFIG / "care.yaml", log, "--json")) == simulated


@pytest.mark.parametrize("days", ["0", "nan", "1e9"])
def test_impossible_days_are_refused(days):
    result = assist("simulate", "--days", days)
    assert (result.returncode, result.stderr.split()[0]) == (2, "--days")


def test_a_log_is_never_written_over(tmp_path):
    log = tmp_path / "history.csv"
    log.write_text("precious")
    assert assist("simulate", "--log", log).returncode == 2
    assert log.read_text() == "precious"

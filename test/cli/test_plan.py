import subprocess
import sys

import pytest
from PIL import Image

from assist_nodes.resources import CONFIG


def assist(*arguments, cwd=None):
    command = [sys.executable, "-c", "from assist_nodes.cli.main import main; main()", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False, cwd=cwd)


def test_a_plan_as_text_and_as_a_picture(tmp_path):
    picture = tmp_path / "plan.png"
    done = assist("plan", "Pasta", " TEA ", "--care", CONFIG / "care.yaml", "--picture", picture)
    assert (done.returncode, done.stderr) == (0, "")
    steps = ["turn on the stove", "take the sauce", "switch on the kettle", "rinse the pasta"]
    assert sorted(steps, key=done.stdout.index) == steps
    assert "It takes 10:11" in done.stdout
    colours = {colour for _, colour in Image.open(picture).getcolors(10_000)}
    assert {(0x33, 0x22, 0x88), (0xCC, 0x66, 0x77)} <= colours


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["psta"], "Did you mean 'pasta'?"),
        (["tea", "Tea"], "'tea' is named twice"),
        (["medication"], "involves medicine"),
        (["tea", "--picture", "nowhere/plan.png"], "cannot be written"),
        (["tea", "--picture", "care.yaml"], "is a PNG"),
        (["tea", "--library", "nothing.yaml"], "nothing.yaml"),
    ],
)
def test_bad_input_is_named(tmp_path, arguments, words):
    done = assist("plan", *arguments, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert words in done.stderr


def test_check_refuses_a_broken_library_though_no_activity_is_on(tmp_path):
    (tmp_path / "mine.yaml").write_text("tasks:\n  stew: {room: kitchen}\n")
    (tmp_path / "care.yaml").write_text(
        "home: {rooms: [kitchen], sensors: {}, library: mine.yaml}\n"
        "person: {name: Mum, timezone: UTC}\n"
    )
    done = assist("check", tmp_path / "care.yaml")
    assert done.returncode == 2
    assert "mine.yaml:2: 'stew' needs" in done.stderr

import json
import subprocess
import sys
from pathlib import Path

import pytest

from test.support.scenario import HOME

ASSIST = Path(sys.executable).with_name("assist")
LOG = """time,sensor,value
2027-02-01 05:00,hall,on
2027-02-01 09:35,box,open
2027-02-01 09:36,box,closed
2027-02-15 05:00,hall,off
"""


@pytest.fixture
def replay(tmp_path):
    (tmp_path / "care.yaml").write_text(HOME + "medications: {'[b]pills': {at: 9:00, sensor: box}}")
    (tmp_path / "log.csv").write_text(LOG)

    def run(*options, log="log.csv"):
        command = [ASSIST, "replay", "care.yaml", log, *options]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert "Traceback" not in done.stderr
        return done

    return run


def test_json_has_the_contracts_fields_in_time_order(replay):
    made = [json.loads(line) for line in replay("--json").stdout.splitlines()]
    assert [one["time"] for one in made] == sorted(one["time"] for one in made)
    assert all(one["why"] for one in made)
    call = next(one for one in made if one["kind"] == "notify")
    assert (call["time"], call["rule"], call["to"]) == (
        "2027-02-01T09:30:00+00:00",
        "[b]pills",
        "ann",
    )


def test_the_timeline_ends_with_the_weekly_load(replay):
    lines = replay().stdout.splitlines()
    assert "Monday 1 February 2027" in lines
    assert lines[-1].split() == ["[b]pills", "42", "21.0", "27", "13.5"]


def test_the_same_log_again_on_its_journal_repeats_nothing(replay):
    assert replay("--json", "--state", "state").stdout
    again = replay("--json", "--state", "state")
    assert (again.returncode, again.stdout) == (0, "")
    assert "carrying on" in again.stderr


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--from", "soon"], "--from"),
        (["--from", "2027-03-01"], "check --from and --until"),
        (["--state", "log.csv"], "log.csv"),
        (["--until", "9999-01-01"], "--until"),
    ],
)
def test_bad_options_get_a_clear_message(replay, options, words):
    done = replay(*options)
    assert done.returncode == 2 and words in done.stderr

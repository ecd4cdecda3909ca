import json
import subprocess
import sys

import numpy as np
import pytest

from test.support.pomdps import TIGER_FILE, TIGER_VALUE


def assist_solve(folder, *options, text=TIGER_FILE):
    (folder / "m.POMDP").write_text(text)
    main = "from assist_nodes.cli.main import main; main()"
    command = [sys.executable, "-c", main, "solve", "m.POMDP", *options]
    return subprocess.run(command, capture_output=True, text=True, cwd=folder)


def test_json_bounds_and_an_alpha_file(tmp_path):
    done = assist_solve(tmp_path, "--json", "--seconds", "200", "--output", "m.alpha")
    found = json.loads(done.stdout)
    assert set(found) == {"lower", "upper", "seconds"}
    assert [found["lower"], found["upper"]] == pytest.approx([TIGER_VALUE] * 2, abs=1.1e-3)
    blocks = [block.split("\n") for block in (tmp_path / "m.alpha").read_text().split("\n\n")[:-1]]
    best = max((np.array(vector.split(), float).mean(), action) for action, vector in blocks)
    assert best == (pytest.approx(found["lower"]), "0")


def test_a_discount_of_1_needs_a_horizon(tmp_path):
    text = TIGER_FILE.replace("0.95", "1")
    refused = assist_solve(tmp_path, text=text)
    assert (refused.returncode, "--horizon" in refused.stderr) == (2, True)
    done = assist_solve(tmp_path, "--horizon", "3", "--seconds", "200", text=text)
    assert "Lower bound   2.7200\n" in done.stdout


@pytest.mark.parametrize(
    ("option", "value", "fault"),
    [
        ("--seconds", "nan", "above 0"),
        ("--horizon", "99999999", "at most 1000"),
        ("--output", "m.POMDP", "overwrite"),
        ("--output", "absent/m.alpha", "cannot be written"),
    ],
)
def test_bad_options_are_explained(tmp_path, option, value, fault):
    done = assist_solve(tmp_path, option, value)
    assert (done.returncode, fault in done.stderr) == (2, True)
    assert (tmp_path / "m.POMDP").read_text() == TIGER_FILE

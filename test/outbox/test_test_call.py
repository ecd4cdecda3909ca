import subprocess
import sys
from pathlib import Path

from test.support.calls import plan_with


def try_calls(folder, *contacts):
    command = [Path(sys.executable).with_name("assist"), "test-call", folder / "care.yaml"]
    return subprocess.run([*command, *contacts], capture_output=True, text=True, check=False)


def test_it_tries_every_url_and_says_which_worked(tmp_path, http):
    plan_with(tmp_path, ann=[http.url("hunter2"), http.url("ann")], bob=[])
    http.refuses = lambda message: message.to == "hunter2"
    done = try_calls(tmp_path)
    assert done.stdout.splitlines()[:3] == [
        "FAILED ann, URL 1 (JSON): it was not sent (error 500)",
        "ok     ann, URL 2 (JSON): sent",
        "FAILED bob, notify: the care plan gives no URL",
    ]
    assert (done.returncode, done.stderr) == (1, "")
    assert http.texts("ann")[0].startswith("TEST ONLY")


def test_it_calls_only_those_named(tmp_path, http):
    plan_with(tmp_path, ann=http.url("ann"), bob=http.url("bob"))
    refused = try_calls(tmp_path, "ann", "eve")
    assert (refused.returncode, http.tried) == (2, [])
    assert "'eve' is not a contact" in refused.stderr
    assert try_calls(tmp_path, " BOB").returncode == 0
    assert [one.to for one in http.tried] == ["bob"]

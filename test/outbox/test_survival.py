"""An outbox in a process of its own, which is killed or has no room to write."""

import os
import random
import subprocess
import sys
import time
from itertools import groupby
from pathlib import Path

import pytest

from assist_nodes.events.decisions import Decision
from assist_nodes.journal.reader import events_of
from test.support.calls import plan_with

ROOT = Path(__file__).parents[2]
SETUP = """
import sys, time, types
from pathlib import Path
from assist_nodes.careplan.loader import load_plan
from assist_nodes.outbox.lane import Timing
from assist_nodes.outbox.outbox import Outbox
sys.modules["test"] = types.ModuleType("test")  # in place of Python's own
sys.modules["test"].__path__ = ["test"]
from test.support.calls import Care, call
from test.support.receivers import wait_for

plan, folder = load_plan(Path(sys.argv[1], "care.yaml")), Path(sys.argv[1], "state")
care = Care(folder)

def start():
    outbox = Outbox(plan, folder, print, timing=Timing(first_retry=0.05))
    outbox.start()
    return outbox
"""
CALLING = """
outbox = start()
for _ in range(int(sys.argv[2])):
    outbox.hear(care.decide(call(str(care.seq))))
    time.sleep(0.02)
time.sleep(100)
"""
FULL_DISK = """
def fill():
    with open(folder / "filler", "wb", buffering=0) as file:
        try:
            while True:
                file.write(bytes(4096))
        except OSError:
            pass

if sys.argv[2] == "from the start":
    fill()
outbox = start()
fill()
for text in "abc":
    outbox.hear(care.decide(call(text, episode=text)))
wait_for(lambda: "outbox" in outbox.problems())
assert care.journal.fault
input()
(folder / "filler").unlink()
wait_for(lambda: not outbox.problems())
outbox.stop()
outbox = start()
outbox.hear(care.decide(call("d")))
input()
"""


def command(script, *arguments):
    return [sys.executable, "-c", SETUP + script, *map(str, arguments)]


def test_kills_lose_no_call_and_repeat_at_most_one_each(tmp_path, http):
    plan_with(tmp_path, ann=http.url("ann"))
    rng, kills = random.Random(1), int(os.environ.get("OUTBOX_KILLS", "3"))
    for _ in range(kills):
        with subprocess.Popen(command(CALLING, tmp_path, 10**6), cwd=ROOT) as process:
            try:
                http.wait("ann", len(http.received) + 2, seconds=60)
                time.sleep(rng.uniform(0, 0.3))
            finally:
                process.kill()
    decided = [one.text for one in events_of(tmp_path / "state", "care", Decision)]
    with subprocess.Popen(command(CALLING, tmp_path, 0), cwd=ROOT) as process:
        try:
            while decided[-1] not in http.texts("ann"):
                http.wait("ann", len(http.received) + 1, seconds=60)
        finally:
            process.kill()
    assert [text for text, _ in groupby(http.texts("ann"))] == decided
    print(f"{kills} kills, {len(decided)} calls, {len(http.received) - len(decided)} repeats")
    assert len(http.received) <= len(decided) + kills


@pytest.mark.parametrize("when", ["from the start", "later"])
def test_a_full_disk_stops_no_call_and_repeats_none(tmp_path, http, when):
    plan_with(tmp_path, "web: {url: 'https://dad.example'}", ann=http.url("ann"))
    (state := tmp_path / "state").mkdir()
    mount = 'mount -t tmpfs -o size=1m disk "$0" && exec "$@"'
    on_small_disk = ["unshare", "-Urm", "sh", "-c", mount, state]
    if subprocess.run([*on_small_disk, "true"], check=False).returncode:
        pytest.skip("mounting a small disk is not allowed here")
    arguments = [*on_small_disk, *command(FULL_DISK, tmp_path, when)]
    with subprocess.Popen(arguments, cwd=ROOT, stdin=subprocess.PIPE, bufsize=0) as process:
        for count in (3, 4):
            texts = http.wait("ann", count, seconds=60)
            process.stdin.write(b"\n")
    assert process.returncode == 0
    assert [text[0] for text in texts] == [*"abcd"]
    assert ("/a/" if when == "later" else "assist ack") in texts[0]

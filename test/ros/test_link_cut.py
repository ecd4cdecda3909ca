"""The robot and the base station in two network namespaces, with their link cut for ten minutes."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from assist_nodes.resources import CONFIG
from test.support import two_machines
from test.support.groups import own_group
from test.support.scenario import at

pytestmark = pytest.mark.timeout(900)

ISOLATED = ["unshare", "--map-root-user", "--net"]
PLAN = f"""\
person: {{name: Dad, timezone: Europe/London}}
contacts: {{ann: {{notify: "${{ANN_URL}}"}}, bob: {{notify: "${{BOB_URL}}"}}}}
escalation: {{next_after: 3 min}}
home:
  map: {json.dumps(str(CONFIG / "maps" / "flat.yaml"))}
  robot: {{dock: [0.5, 5.1, 0]}}
  rooms: {{hall: [9.0, 3.7], living room: [2.8, 6.0]}}
  sensors:
    door: {{type: contact, room: hall, exit: true}}
    box: {{type: contact, room: living room}}
    sofa: {{type: contact, room: living room}}
medications:
  pills: {{at: 07:02, early: 1 min, sensor: box}}
reminders:
  water: {{at: 07:05, say: Have some water., remind: {{times: 1, every: 5 min}}}}
  tea: {{at: 07:14, say: It is time for tea.}}
alerts:
  door: {{type: exit, sensor: door, between: 06:00-09:00, call_after: 2 min}}
"""


@pytest.fixture(scope="module")
def notes(tmp_path_factory):
    trial = [*ISOLATED, "ip", "link", "add", "type", "veth"]
    if not all(map(shutil.which, ("unshare", "nsenter", "ip"))):
        pytest.skip("it needs unshare, nsenter and ip")
    if (tried := subprocess.run(trial, capture_output=True, text=True)).returncode:
        pytest.skip(f"network namespaces are not allowed here: {tried.stderr.strip()}")
    folder = tmp_path_factory.mktemp("link")
    (folder / "care.yaml").write_text(PLAN)
    environment = os.environ | {
        "PYTHONPATH": os.pathsep.join(sys.path),
        "ROS_AUTOMATIC_DISCOVERY_RANGE": "SUBNET",  # which is the one cable
        "FASTDDS_BUILTIN_TRANSPORTS": "UDPv4",  # shared memory would get round the cut
        "ROS_LOG_DIR": str(folder / "log"),
    }
    command = [*ISOLATED, sys.executable, "-P", two_machines.__file__, "base", folder]
    with own_group(command, env=environment) as story:
        assert story.wait() == 0

    def read(name, **wanted):
        file = folder / f"{name}.jsonl"
        lines = map(json.loads, file.read_text().splitlines() if file.exists() else [])
        return [line for line in lines if wanted.items() <= line.items()]

    return read


def test_the_cut_was_real_and_came_as_the_robot_took_the_dose_prompt_over(notes):
    (link,), (prompt,) = notes("link"), notes("deliveries", rule="pills", voice="robot")
    assert prompt["time"] < link["cut"] < prompt["time"] + 30
    assert link["mended"] - link["cut"] >= 600
    assert link["silence"] > 30  # real seconds, which outlasts DDS's lease
    assert not [r for r in notes("reports") if link["cut"] + 5 < r["time"] < link["mended"]]
    assert notes("decisions", rule="pills", status="taken")


def test_calls_go_out_on_time(notes):
    (link,), (opened,) = notes("link"), notes("decisions", rule="door", kind="prompt")
    calls = notes("decisions", rule="door", kind="notify")
    calls = [call for call in calls if call["decided"] < link["mended"]]
    assert [round(call["decided"] - opened["decided"]) for call in calls] == [120, 300, 480]
    # At twenty times real time, this is two real seconds.
    assert max(call["time"] - call["decided"] for call in calls) < 40


def test_nothing_stale_is_spoken(notes):
    assert notes("deliveries", rule="water", voice="robot")
    assert [said["rule"] for said in notes("speech")] == ["tea"]


def test_both_sides_recover(notes):
    assert notes("link")[0]["away"] < 0.1  # it went home by itself
    faults = notes("decisions", rule="robot node", kind="finding")
    assert [fault["status"] for fault in faults] == ["fault", "ok"]
    (tea,) = notes("deliveries", rule="tea")
    assert notes("reports", id=tea["id"])[-1]["outcome"] == "spoken"
    assert at("07:14") < notes("speech")[-1]["time"] < at("07:15")
    assert notes("end")[0]["away"] < 0.1
    assert notes("robot") == [{"bumps": 0, "status": 0}]

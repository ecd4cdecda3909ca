"""A running home: real processes, a real broker, and a real receiver of the calls."""

import json
import re
import resource
import signal
import subprocess
import time
from pathlib import Path
from urllib.request import urlopen

import pytest
from std_msgs.msg import Bool

from assist_nodes.events.decisions import Decision
from assist_nodes.events.home import Presence, SensorChange
from assist_nodes.events.inputs import Level, Reading
from benchmarks import faults
from test.support.homeassistant import home_assistant  # noqa: F401
from test.support.live import ASSIST, DOOR, SECRET, clock, live_home, night
from test.support.mosquitto import mosquitto  # noqa: F401
from test.support.servers import wait_for

OPEN = Reading(0.0, "door", Level.ACTIVE)
QUICK = {"next_after": "2 s"}
BOX = {"type": "contact", "room": "kitchen"}


def zigbee(**sensors):
    return {name: sensor | {"mqtt": f"zigbee2mqtt/{name}"} for name, sensor in sensors.items()}


def test_from_zigbee_to_a_call_and_its_link_across_a_broker_restart(tmp_path, mosquitto):  # noqa: F811
    sensors = zigbee(door=DOOR, smoke={"type": "smoke", "room": "kitchen"})
    speakers = {"hall speaker": {"room": "hall", "mqtt": "speakers/hall"}}
    home = {"mqtt": mosquitto.settings, "speakers": speakers}
    mosquitto.publish("zigbee2mqtt/door", {"contact": True}, retain=True)
    with live_home(tmp_path, sensors, home=home, alerts={"night": night()}) as live:
        with mosquitto.listener("speakers/hall") as said:
            mosquitto.publish("zigbee2mqtt/door", {"contact": False}, retain=True)
            (call,) = live.receiver.wait("ann")
            assert "Dad may be out" in call
            assert "stay indoors" in wait_for(lambda: said, "the speaker")[0][1]
        link = re.search(r"http://\S+", call)[0]
        urlopen(link).close()
        assert not live.decisions("finding", "night")
        urlopen(link, data=b"").close()
        assert [d.status for d in live.decisions("finding", "night")] == ["acknowledged"]

        mosquitto.stop()
        wait_for(lambda: live.problems("sensing"), "the lost broker to be noticed")
        mosquitto.start()
        wait_for(lambda: not live.problems("sensing"), "the broker to be found again")
        mosquitto.publish("zigbee2mqtt/smoke", {"smoke": True}, retain=True)
        assert "SMOKE" in live.receiver.wait("ann", 2)[1]
    kept = [file for file in live.state.iterdir() if file.is_file()]
    assert SECRET not in live.log()
    assert not [file for file in kept if SECRET.encode() in file.read_bytes()]
    assert {file.stat().st_mode & 0o077 for file in [live.state, *kept]} == {0}
    assert "Traceback" not in live.log()


def test_from_home_assistant_to_a_call_across_its_restart(tmp_path, home_assistant):  # noqa: F811
    hub, sensors = home_assistant, {"door": DOOR | {"entity": "binary_sensor.front_door"}}
    hub.switch("front_door", False)
    home = {"home_assistant": hub.settings}
    with live_home(tmp_path, sensors, home=home, alerts={"night": night()}) as live:
        hub.stop()
        wait_for(lambda: live.problems("sensing"), "the lost hub to be noticed")
        hub.start()
        hub.switch("front_door", False)
        wait_for(lambda: not live.problems("sensing"), "the hub to be found again", seconds=90)
        hub.switch("front_door", True)
        assert "Dad may be out" in live.receiver.wait("ann")[0]
    assert hub.settings["token"] not in live.log()


@pytest.mark.parametrize("frozen", [["recognition", "planning"], ["sensing"]], ids="+".join)
def test_calls_stay_punctual_with_nodes_frozen(tmp_path, frozen):
    rules = {"alerts": {"night": night("2 s")}, "escalation": QUICK}
    with live_home(tmp_path, {"door": DOOR}, **rules) as live:
        for name in set(frozen) - {"sensing"}:
            live.nodes.running[name].send_signal(signal.SIGSTOP)
        live.probe.publish(OPEN)
        (prompt,) = wait_for(lambda: live.decisions("prompt"), live.log)
        for name in frozen:
            live.nodes.running[name].send_signal(signal.SIGSTOP)
        live.receiver.wait("bob", 2)
        calls = live.decisions("notify", "night")[:4]
        assert [call.time - prompt.time for call in calls] == [2, 4, 6, 8]
        silent = {f"{name} node" for name in frozen}
        wait_for(
            lambda: {d.rule for d in live.decisions() if d.status == "fault"} >= silent, live.log
        )


def test_a_failed_send_moves_on_and_a_full_disk_stops_no_call(tmp_path):
    with live_home(tmp_path, {"door": DOOR}, alerts={"night": night()}) as live:
        for process in live.nodes.running.values():
            resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (0, 0))
        live.receiver.refuses = lambda message: message.to == "ann"
        live.probe.publish(OPEN)
        assert "Dad may be out" in live.receiver.wait("bob")[0]  # not ten minutes later
        wait_for(lambda: "journal" in live.problems("dialogue"), "the full disk to be noticed")
        assert not live.decisions("notify")


def test_the_plan_is_edited_while_it_runs(tmp_path):
    def pills(name="pills", ago=0):
        remind = {"times": 50, "every": "2 s"}
        return {name: {"at": clock(time.time() - ago), "sensor": "box", "remind": remind}}

    with live_home(tmp_path, {"door": DOOR, "box": BOX}, start=False) as live:
        live.watched_for_hours()
        with live.running():
            live.plan["medications"] = pills()
            live.save()
            wait_for(lambda: live.decisions("prompt", "pills"), live.log)
            live.probe.publish(Reading(0.0, "Box", Level.ACTIVE))
            (taken,) = wait_for(lambda: live.decisions("dose"), live.log)

            live.plan |= {"medications": pills("heart pills", 60), "alerts": {"night": night()}}
            live.save()
            wait_for(lambda: live.log().count("edited care plan") == 2, live.log)
            live.save("medicatons: [")
            problem = wait_for(lambda: live.problems("sensing").get("care plan"), live.log)
            assert "last good plan" in problem and "care.yaml:" in problem

            live.kill(live.nodes.running)
            live.respawn(list(live.nodes.running))
            live.wait_until_up()
            live.probe.publish(OPEN)
            wait_for(lambda: live.decisions("notify", "night"), live.log)
    late = [d for d in live.decisions("prompt") if d.time > taken.time]
    assert [d.rule for d in late] == ["night"]


def test_two_residents_in_one_process_each_do_not_hear_each_other(tmp_path):
    sensors, rules = {"door": DOOR | {"ros": "door"}}, {"alerts": {"night": night()}}
    with (
        live_home(tmp_path / "one", sensors, start=False, **rules) as one,
        live_home(tmp_path / "two", sensors, start=False, **rules) as two,
        one.running(together=True),
        two.running(together=True),
    ):
        doors = [live.probe.node.create_publisher(Bool, "door", 10) for live in (one, two)]
        wait_for(lambda: all(door.get_subscription_count() for door in doors), one.log)
        overheard = two.probe.collect(Decision)
        time.sleep(1.5)  # what a topic says at once is its state, and no opening
        doors[0].publish(Bool(data=True))
        one.receiver.wait("ann")
        latched = one.probe.collect(Presence)
        assert wait_for(lambda: latched, "the latched state")[0].possibly_out
        acks = [[ASSIST, "ack", "Night", "--namespace", live.namespace] for live in (one, two)]
        assert [subprocess.run(ack).returncode for ack in acks] == [0, 1]
        assert not overheard and not two.decisions() and not two.receiver.received
    assert "Traceback" not in one.log()


def memory(process):
    return int(Path(f"/proc/{process.pid}/statm").read_text().split()[1]) * resource.getpagesize()


def test_a_flooding_device_delays_no_call_and_fills_no_memory(tmp_path, mosquitto):  # noqa: F811
    sensors = zigbee(door=DOOR, noisy={"type": "motion", "room": "kitchen"})
    rules = {"alerts": {"night": night("3 s")}, "escalation": QUICK}
    junk = [b"\xff\xfe", "{", "[" * 100_000, json.dumps({"occupancy": "x" * 2_000_000})]
    with (
        live_home(tmp_path, sensors, home={"mqtt": mosquitto.settings}, **rules) as live,
        mosquitto.client() as device,
    ):
        changes, lateness = live.probe.collect(SensorChange), []
        live.probe.hear(Decision, lambda decision: lateness.append(time.time() - decision.time))
        before, began = memory(live.nodes.running["sensing"]), time.monotonic()
        for number in range(10_000):
            time.sleep(max(0.0, began + number / 1000 - time.monotonic()))
            device.publish("zigbee2mqtt/noisy", json.dumps({"occupancy": number % 2 == 0}))
            if number % 250 == 0:
                device.publish("zigbee2mqtt/noisy", junk[number // 250 % len(junk)])
            if number in (500, 1000):
                device.publish("zigbee2mqtt/door", json.dumps({"contact": number == 500}))
        live.receiver.wait("bob")
        assert len(lateness) >= 3 and max(lateness) < 1
        assert 10 < len(changes) < 150
        assert memory(live.nodes.running["sensing"]) - before < 30e6


def test_a_few_kills_lose_nothing(tmp_path, mosquitto):  # noqa: F811
    score = faults.trial(tmp_path, mosquitto, kills=6, seed=0)
    assert score.calls >= 12 and score.prompts >= 6
    assert not score.faults

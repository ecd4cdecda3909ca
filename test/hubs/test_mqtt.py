import socket
import time

import pytest

from assist_nodes.careplan.model import Home
from assist_nodes.hubs import link, speakers
from assist_nodes.hubs.faults import HubError, explained
from assist_nodes.hubs.speakers import Speakers
from test.support.mosquitto import PASSWORD, mosquitto, secure_mosquitto  # noqa: F401
from test.support.servers import free_port, wait_for
from test.support.sources import SENSORS, about, hearing

# ruff: noqa: F811

BOX, BRIDGE = "zigbee2mqtt/box", "zigbee2mqtt/bridge/state"
READY = [f"{name} available snapshot" for name in SENSORS]
LOST = [f"{name} unavailable" for name in SENSORS]


def contact(closed, battery=90):
    return {"contact": closed, "battery": battery, "linkquality": 80}


def test_tls_a_password_and_a_restart(secure_mosquitto, monkeypatch):
    broker = secure_mosquitto
    monkeypatch.setenv("BROKER_PASSWORD", PASSWORD)
    broker.publish(BOX, contact(True), retain=True)
    with hearing(mqtt=broker.settings | {"password": "${BROKER_PASSWORD}"}) as ear:
        ear.until(*READY, "box inactive snapshot", "box battery good")
        assert ear.hubs.status() == {"mqtt": True}
        broker.publish(BOX, contact(False, battery=5), retain=True)
        assert ear.until("box battery low") == ["box active", "box battery low"]
        broker.stop()
        ear.until(*LOST)
        assert ear.hubs.status() == {"mqtt": False}
        broker.start()
        assert "active" not in about("box", ear.until(*READY, "box active snapshot"))
        broker.publish(BOX, contact(True, battery=5))
        assert ear.until("box inactive") == ["box inactive"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"password": "hunter2"}, "Not authorized"),
        ({"password": "${NO_SUCH_PASSWORD}"}, "NO_SUCH_PASSWORD is not set"),
        ({"ca_file": None}, "certificate verify failed"),
        ({"host": "localhost"}, "certificate verify failed"),
        ({"ca_file": None, "tls": False}, "not connected"),
    ],
)
def test_a_refusal_is_explained_without_the_password(secure_mosquitto, change, cause):
    with hearing(mqtt=secure_mosquitto.settings | change) as ear:
        assert sorted(ear.until(*LOST)) == sorted(LOST)
        ear.logged(cause)
    assert not any("hunter2" in line or "horse" in line for line in ear.log)


def test_a_secret_in_an_error_is_hidden():
    with pytest.raises(HubError) as caught, explained("hunter2"):
        raise OSError("cannot send hunter2")
    assert (str(caught.value), caught.value.__context__) == ("cannot send (hidden)", None)


def test_a_half_open_link_is_noticed_and_mended(mosquitto, monkeypatch):
    monkeypatch.setattr(link, "HEARTBEAT", 1)
    with hearing(mqtt=mosquitto.settings) as ear:
        ear.until(*READY)
        with mosquitto.frozen():
            ear.until(*LOST)
        ear.until(*READY)


@pytest.mark.parametrize("hub", ["mqtt", "home_assistant"])
def test_a_hub_that_never_answers_makes_its_sensors_unavailable(hub, monkeypatch):
    monkeypatch.setattr(link, "REACH_WITHIN", 0.3)
    with socket.create_server(("127.0.0.1", 0)) as mute:
        port = mute.getsockname()[1]
        settings = {
            "mqtt": {"host": "127.0.0.1", "port": port},
            "home_assistant": {"url": f"http://127.0.0.1:{port}", "token": "t"},
        }
        with hearing(**{hub: settings[hub]}) as ear:
            ear.until(*LOST)
            assert ear.hubs.status() == {hub: False}


def test_a_sensor_that_no_hub_reports_is_not_taken_for_watched(mosquitto):
    sensors = SENSORS | {
        "fridge": {"type": "contact", "room": "hall"},
        "mat": {"type": "occupancy", "room": "hall", "ros": "mat"},
    }
    with hearing(mqtt=mosquitto.settings, sensors=sensors) as ear:
        assert not about("mat", ear.until(*READY, "fridge unavailable"))


def test_an_offline_device_never_seems_back_for_a_moment(mosquitto):
    mosquitto.publish(BRIDGE, {"state": "online"}, retain=True)
    mosquitto.publish(BOX, contact(True), retain=True)
    mosquitto.publish(f"{BOX}/availability", {"state": "offline"}, retain=True)
    with hearing(mqtt=mosquitto.settings) as ear:
        heard = ear.until("box battery good")
        mosquitto.stop()
        mosquitto.start()
        heard += ear.until("hall unavailable", "hall available snapshot")
        mosquitto.publish(BRIDGE, {"state": "online"})
        mosquitto.publish(BOX, contact(True))
        mosquitto.publish("zigbee2mqtt/stove", "unknown")
        heard += ear.until("stove unavailable snapshot")
        assert {words.split()[0] for words in about("box", heard)} == {"unavailable", "battery"}
        mosquitto.publish(f"{BOX}/availability", {"state": "online"})
        ear.until("box inactive snapshot")


def test_a_bridge_that_died_with_the_broker_stays_unavailable(mosquitto):
    with hearing(mqtt=mosquitto.settings) as ear:
        ear.until(*READY)
        mosquitto.publish(BRIDGE, "online")
        mosquitto.publish("zigbee2mqtt/stove", "0")
        ear.until("stove inactive snapshot")
        mosquitto.stop()
        ear.until(*LOST)
        mosquitto.start()
        wait_for(lambda: ear.hubs.status()["mqtt"], "the link")
        mosquitto.publish("zigbee2mqtt/stove", "900")
        assert ear.until("stove active") == ["stove active"]


def test_a_restarted_bridge_s_cache_is_no_opening_and_no_sign_of_life(mosquitto):
    with hearing(mqtt=mosquitto.settings) as ear:
        ear.until(*READY)
        mosquitto.publish(BRIDGE, {"state": "offline"})
        mosquitto.publish(BRIDGE, {"state": "online"})
        mosquitto.publish(BOX, contact(False))
        mosquitto.publish("zigbee2mqtt/front door", contact(True))
        mosquitto.publish("zigbee2mqtt/hall", {"occupancy": True})
        heard = ear.until("hall active snapshot")
        assert not [words for words in heard if words.endswith("active")]
        mosquitto.publish("zigbee2mqtt/front door", contact(False))
        ear.until("front door active")


def test_a_first_report_of_an_open_box_is_an_opening_only_if_it_was_known_shut(mosquitto):
    with hearing(mqtt=mosquitto.settings, active={"box": False}) as ear:
        ear.until(*READY)
        mosquitto.publish(BOX, contact(False))
        assert ear.until("box battery good") == ["box active", "box battery good"]
    with hearing(mqtt=mosquitto.settings) as ear:
        ear.until(*READY)
        mosquitto.publish(BOX, contact(False))
        assert ear.until("box battery good") == ["box unavailable", "box battery good"]
    assert ear.heard == ["box active snapshot"]


def test_each_press_of_an_sos_button_fires(mosquitto):
    with hearing(mqtt=mosquitto.settings) as ear:
        ear.until(*READY)
        mosquitto.publish(BRIDGE, "online")
        for _ in range(3):
            mosquitto.publish("zigbee2mqtt/pendant", {"action": "emergency"})
            assert about("pendant", ear.until("pendant inactive"))[-2:] == ["active", "inactive"]


def test_a_flood_of_flapping_broken_and_huge_payloads(mosquitto):
    junk = [b"\xff\xfe", "{" * 9000, '{"contact":' + "[" * 9000, '{"contact": "ajar"}', "x" * 20000]
    with hearing(mqtt=mosquitto.settings) as ear, mosquitto.client() as device:
        ear.until(*READY)
        began = time.monotonic()
        device.publish(BOX, "x" * 20_000_000, qos=1).wait_for_publish(20)
        for step in range(3000):
            payload = junk[step // 10 % 5] if step % 10 == 0 else ("open", "closed")[step % 2]
            device.publish(BOX, payload, qos=1).wait_for_publish(20)
        device.publish("zigbee2mqtt/front door", "open", qos=1).wait_for_publish(20)
        heard = ear.until("front door active")
    box = about("box", heard + ear.heard)
    assert ("active" in box, box[-1]) == (True, "inactive")
    assert len(box) <= 12 + 4 * (time.monotonic() - began)
    assert len(ear.log) == 2  # "connected", and one complaint


def room_speakers(settings, log):
    rooms = {"one": "Hall", "two": "kitchen"}
    every = {name: {"room": room, "mqtt": f"say/{name}"} for name, room in rooms.items()}
    return Speakers(Home.model_validate({"mqtt": settings, "speakers": every}), log.append)


def test_speakers_of_the_room_or_else_all(secure_mosquitto):
    voice = room_speakers(secure_mosquitto.settings, [])
    with secure_mosquitto.listener("say/#") as heard:
        assert voice.say("Thé?", "hall")
        assert voice.say("Lunch.", "")
        wait_for(lambda: len(heard) >= 3, "the speech")
        assert sorted(heard) == [("say/one", "Lunch."), ("say/one", "Thé?"), ("say/two", "Lunch.")]
        voice.close()
        assert not voice.say("Too late.", "hall")


def test_speech_that_nobody_takes_is_reported(mosquitto):
    log = []
    assert not room_speakers(mosquitto.settings, log).say("Hello.", "hall")
    assert not room_speakers({"host": "127.0.0.1", "port": free_port()}, log).say("Hello.", "hall")
    assert "No matching subscribers" in log[0]
    assert "refused" in log[1]


def test_speech_is_not_said_late(mosquitto, monkeypatch):
    monkeypatch.setattr(speakers, "HAND_OVER_WITHIN", 0.2)
    monkeypatch.setattr(speakers, "TIME_LIMIT", 0.3)
    log = []
    with mosquitto.listener("say/#") as heard:
        with mosquitto.frozen():
            assert not room_speakers(mosquitto.settings, log).say("Take your pills.", "hall")
        wait_for(lambda: log, "the speaker to give up")
        mosquitto.publish("say/one", "after")
        assert wait_for(lambda: heard, "the next message") == [("say/one", "after")]

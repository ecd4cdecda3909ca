import json
import signal

import pytest
import yaml

from assist_nodes.careplan.loader import load_plan
from test.support.mosquitto import PASSWORD, USERNAME, mosquitto, secure_mosquitto  # noqa: F401
from test.support.servers import free_port
from test.support.sources import SENSORS, assist, plan_file

# ruff: noqa: F811

ODD_NAMES = ["no", "08:00", "@box", "a: b, {c} & d", "[red]x", "<<", "Küche/Tür", "twin", "TWIN"]


def device(name, *properties, **expose):
    exposes = [{"property": each, "access": 1, **expose} for each in (*properties, "battery")]
    return {"friendly_name": name, "definition": {"exposes": [*exposes, {"type": "switch"}]}}


def test_the_draft_is_a_valid_home_and_names_stay_text(secure_mosquitto, tmp_path):
    broker = secure_mosquitto
    devices = [
        {"friendly_name": "Coordinator", "definition": None},
        device("Front door", "contact"),
        device("kitchen_pir", "occupancy", "illuminance"),
        device("plug", "power"),
        device("button", "action", values=["emergency"]),
        device("light switch", "action", values=["single"]),
        device("no #1", "contact"),
        device("old", "contact") | {"disabled": True},
        device("x" * 300, "smoke", description="x" * 50_000),
        *(device(name, "contact") for name in ODD_NAMES),
    ]
    broker.publish("zigbee2mqtt/bridge/devices", devices, retain=True)
    options = ["--port", broker.port, "--ca-file", broker.ca_file, "--username", USERNAME]
    text, errors = assist(
        "discover", "--mqtt", "127.0.0.1", *options, MQTT_PASSWORD=PASSWORD
    ).communicate()
    assert (errors, "horse" in text) == ("", False)
    assert all(isinstance(name, str) for name in yaml.safe_load(text)["home"]["sensors"])
    home = load_plan(plan_file(tmp_path, text)).home
    assert (home.mqtt.port, home.mqtt.password) == (broker.port, "${MQTT_PASSWORD}")
    assert {one.mqtt.removeprefix("zigbee2mqtt/"): one.type for one in home.sensors.values()} == {
        **dict.fromkeys(["Front door", *ODD_NAMES], "contact"),
        "kitchen_pir": "motion",
        "plug": "power",
        "button": "sos",
        "x" * 300: "smoke",
    }
    assert home.sensors["Front door"].exit
    assert home.sensors["kitchen_pir"].room == "kitchen"


@pytest.mark.parametrize("key", ["home:\n  mqtt", "mqtt"])
def test_the_hub_can_come_from_an_unfinished_file(mosquitto, tmp_path, key):
    mosquitto.publish("zigbee2mqtt/bridge/devices", [device("box", "contact")], retain=True)
    (path := tmp_path / "care.yaml").write_text(f"{key}: {json.dumps(mosquitto.settings)}\n")
    assert "mqtt: zigbee2mqtt/box" in assist("discover", path).communicate()[0]


def test_what_goes_wrong_is_said(mosquitto, tmp_path):
    mosquitto.publish("odd/bridge/devices", "[3]", retain=True)
    (path := tmp_path / "care.yaml").write_text("home:\n  mqtt: {hots: x}\n")
    here = ["--mqtt", "127.0.0.1", "--port"]
    for arguments, cause in [
        ([], "name a hub"),
        ([path], "care.yaml:2"),
        (["--mqtt", "mqtt://me:hunter2@127.0.0.1"], "host must be a host name"),
        ([*here, free_port()], "refused"),
        ([*here, mosquitto.port], "is Zigbee2MQTT running"),
        ([*here, mosquitto.port, "--base-topic", "odd"], "does not hold"),
    ]:
        text, errors = (process := assist("discover", *arguments)).communicate()
        assert (process.returncode, text) == (2, "")
        assert cause in errors
        assert "hunter2" not in errors


def test_the_walk_shows_what_was_understood_and_what_is_left(mosquitto, tmp_path):
    home = {"rooms": ["hall"], "sensors": SENSORS, "mqtt": mosquitto.settings}
    walk = assist("sensors", plan_file(tmp_path, home), "--seconds", 60)
    assert walk.stderr.readline() == "mqtt: connected\n"
    for name, closed in [("box", False), ("front door", False), ("front door", True)]:
        mosquitto.publish(f"zigbee2mqtt/{name}", {"contact": closed})
    next(line for line in walk.stdout if "front door (hall, an exit) is now closed" in line)
    walk.send_signal(signal.SIGINT)
    text = " ".join(walk.stdout.read().split())
    walk.communicate()
    assert walk.returncode == 1
    assert "front door works; closed" in text
    assert "open (if it is really closed, set `invert: true`)" in text
    assert "stove not heard yet" in text

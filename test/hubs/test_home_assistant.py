import time
from datetime import UTC, datetime
from urllib.parse import parse_qs, urlsplit

from assist_nodes.careplan.loader import load_plan
from assist_nodes.careplan.model import Home
from assist_nodes.hubs import link
from assist_nodes.hubs.speakers import Speakers
from test.support.homeassistant import SPEAKER, home_assistant  # noqa: F401
from test.support.sources import SENSORS, about, assist, hearing, plan_file

# ruff: noqa: F811

LOST = [f"{name} unavailable" for name in SENSORS]


def test_states_are_snapshots_and_changes_are_readings(home_assistant):
    hub = home_assistant
    hub.switch("pills", True)
    hub.switch("front_door", False)
    with hearing(home_assistant=hub.settings) as ear:
        ear.until("box active snapshot", "front door inactive snapshot", "stove unavailable")
        assert ear.hubs.status() == {"home_assistant": True}
        ear.logged("there is no entity sensor.stove_power")
        hub.switch("front_door", True)
        ear.until("front door active")
        hub.set_state("sensor.stove_power", "0.002", unit_of_measurement="kW")
        ear.until("stove inactive snapshot")
        hub.set_state("sensor.stove_power", "1.5", unit_of_measurement="kW")
        ear.until("stove active")
        hub.set_state("sensor.stove_power", "1.5", unit_of_measurement="kW", battery_level=4)
        assert ear.until("stove battery low") == ["stove available", "stove battery low"]
        hub.set_state("sensor.stove_power", "garbled")
        ear.until("stove unavailable")


def test_the_battery_of_the_same_device(home_assistant):
    sensors = {"plug": {"type": "power", "room": "hall", "entity": "sensor.carbon_dioxide"}}
    home_assistant.set_state("sensor.carbon_dioxide", "5")
    home_assistant.set_state("sensor.carbon_dioxide_battery", "3", device_class="battery")
    with hearing(home_assistant=home_assistant.settings, sensors=sensors) as ear:
        ear.until("plug inactive snapshot", "plug battery low")
        home_assistant.set_state("sensor.carbon_dioxide_battery", "99", device_class="battery")
        assert ear.until("plug battery good") == ["plug available", "plug battery good"]


def test_each_press_fires_and_a_restored_one_does_not(home_assistant):
    hub = home_assistant
    hub.set_state("event.pendant", "unknown")
    with hearing(home_assistant=hub.settings) as ear:
        ear.until("pendant inactive snapshot")
        for _ in range(2):
            hub.set_state("event.pendant", pressed := datetime.now(UTC).isoformat())
            assert about("pendant", ear.until("pendant inactive")) == ["active", "inactive"]
        hub.set_state("event.pendant", "unavailable")
        hub.set_state("event.pendant", pressed)
        assert about("pendant", ear.until("pendant inactive")) == ["unavailable", "inactive"]


def test_a_restart_is_a_dropout_and_no_opening(home_assistant):
    hub = home_assistant
    hub.switch("pills", True)
    hub.switch("hall", True)
    hub.switch("front_door", False)
    with hearing(home_assistant=hub.settings) as ear:
        ear.until("box active snapshot", "hall active snapshot", "front door inactive snapshot")
        hub.stop()
        heard = ear.until(*LOST[:2])
        assert ear.hubs.status() == {"home_assistant": False}
        hub.start()
        heard += ear.until("box active snapshot", "front door inactive snapshot")
        hub.switch("front_door", True)
        heard += ear.until("front door active")
        assert [words for words in heard if words.endswith("active")] == ["front door active"]


def test_a_half_open_link_is_noticed_and_a_quiet_one_is_kept(home_assistant, monkeypatch):
    monkeypatch.setattr(link, "HEARTBEAT", 1)
    home_assistant.switch("pills", False)
    with hearing(home_assistant=home_assistant.settings) as ear:
        ear.until("box inactive snapshot")
        time.sleep(4)
        assert not about("box", ear.heard)
        with home_assistant.frozen():
            ear.until("box unavailable")
        ear.until("box inactive snapshot")


def test_a_bad_token(home_assistant):
    with hearing(home_assistant=home_assistant.settings | {"token": "hunter2"}) as ear:
        ear.until(*LOST)
        ear.logged("the token was refused")
    assert "hunter2" not in "".join(ear.log)


def test_discover(home_assistant, tmp_path):
    hub = home_assistant
    area = hub.call("config/area_registry/create", name="Pantry: cold")["area_id"]
    hub.call("config/entity_registry/update", entity_id="binary_sensor.pills", area_id=area)
    text, errors = assist("discover", "--home-assistant", hub.url, HA_TOKEN=hub.token).communicate()
    assert (errors, hub.token in text) == ("", False)
    home = load_plan(plan_file(tmp_path, text)).home
    found = {one.entity: (one.type, one.room, one.exit) for one in home.sensors.values()}
    assert found["binary_sensor.front_door"] == ("contact", "somewhere", True)
    assert found["binary_sensor.pills"] == ("contact", "Pantry: cold", False)
    assert found["binary_sensor.basement_floor_wet"][0] == "leak"
    assert found["sensor.power_consumption"][0] == "power"
    assert "sensor.outside_temperature" not in found


def test_a_speaker(home_assistant):
    speakers = {
        "real": {"room": "hall", **SPEAKER},
        "gone": {"room": "attic", **SPEAKER, "entity": "media_player.gone"},
    }
    log = []
    home = Home.model_validate({"home_assistant": home_assistant.settings, "speakers": speakers})
    assert not Speakers(home, log.append).say("Hello.", "attic")
    assert log == [
        "the speaker gone did not take a prompt: media_player.gone is missing or unavailable"
    ]
    assert Speakers(home, log.append).say("Lunch {{ 1 + 1 }}", "hall"), log
    playing = home_assistant.state(SPEAKER["entity"])["attributes"]["media_content_id"]
    assert parse_qs(urlsplit(playing).query)["message"] == ["Lunch {{ 1 + 1 }}"]

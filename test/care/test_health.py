import pytest

from assist_nodes.events.decisions import Decision
from assist_nodes.events.inputs import BatteryReport
from test.support.scenario import HOME, at, brief, play, texts

NIGHT = "alerts: {night: {type: exit, sensor: door, between: 23:00-05:00}}\n"


@pytest.mark.parametrize(
    ("log", "runs", "expected"),
    [
        ("10:00 door lost; 14:00 door off", "09:00-15:00", "10:30 notify ann; 14:00 clear ann"),
        ("10:00 door lost; 10:30 door off", "09:00-15:00", ""),
        ("10:00 door lost; 10:20 door lost", "09:00-15:00", "10:30 notify ann"),
        ("10:00 door lost", "09:00-10:10, 11:00-15:00", "11:00 notify ann"),
        ("10:00 fridge lost; 14:00 fridge off", "09:00-15:00", ""),
    ],
)
def test_an_offline_sensor(tmp_path, log, runs, expected):
    assert brief(play(tmp_path, NIGHT, log, runs)) == expected


def test_a_sensor_that_falls_silent_is_not_revived_by_a_snapshot(tmp_path):
    home = HOME.replace("exit: true}", "exit: true, silent_after: 2 h}", 1)
    log = "10:00 door off; 13:00 door =off; 14:00 door off"
    made = play(tmp_path, NIGHT, log, "09:00-15:00", home=home)
    assert brief(made) == "12:30 notify ann; 14:00 clear ann"


def test_a_low_battery_is_recorded_once_and_wakes_nobody(tmp_path):
    reports = [BatteryReport(at(t), "door", low) for t, low in [("10:00", True), ("11:00", True)]]
    made = play(tmp_path, NIGHT, "", "09:00-15:00", more=reports)
    assert [e.status for e in made if isinstance(e, Decision)] == ["low_battery"]


def test_the_summary_tells_the_day_and_repeats_what_is_not_mended(tmp_path):
    rules = "medications: {pills: {at: 9:00, sensor: box}}\nsummary: {at: 19:00, to: [bob]}"
    low = [BatteryReport(at("10:00"), "door", low=True)]
    made = play(tmp_path, rules, "09:01+1 box on", "06:00-20:00+1", more=low)
    first, second = [text for text in texts(made, "notify") if "summary" in text]
    assert "0 doses taken" in first and "pills: dose missed" in first
    assert "1 dose taken" in second and "missed" not in second
    assert "door sensor: low battery" in first and "door sensor: low battery" in second

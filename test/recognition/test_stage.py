import subprocess
import sys
from itertools import pairwise
from random import Random

import pytest

from assist_nodes.careplan.model import Reminder, Sensor, Unless
from assist_nodes.events.activity import ActivityEstimate
from assist_nodes.events.base import HOUR, MINUTE, NEVER
from assist_nodes.events.decisions import Decision
from assist_nodes.events.home import Presence, SensorChange, Watch
from assist_nodes.recognition.stage import RecognitionStage, RecognitionState
from test.recognition.homes import (
    SENSORS,
    activity_at,
    at,
    estimates,
    plan_of,
    restarted,
    run,
    sensed,
)


@pytest.fixture(params=["cold", "trained"])
def plan(request):
    trained = request.param == "trained"
    return plan_of(model=request.getfixturevalue("model_file") if trained else None)


def blip(time, sensor):
    return [SensorChange(time, sensor, True), SensorChange(time + 5, sensor, False)]


def test_a_day_is_told_in_the_librarys_words_without_flicker(plan, new_day):
    told = estimates(plan, sensed(new_day, plan), at(30))
    expected = {
        7.1: "bathroom use",
        8.15: "cooking",
        8.5: "eating",
        14.6: "relaxing",
        25: "sleeping",
    }
    assert {hour: activity_at(told, at(hour)) for hour in expected} == expected
    assert len(told) <= 14
    assert all(old.activity != new.activity for old, new in pairwise(told))
    assert all(0 <= one.probability <= 1 for one in told)


def test_each_estimate_is_explained_in_the_history(plan, new_day):
    said = run(RecognitionStage(plan, RecognitionState()), sensed(new_day, plan), at(24))
    told = [(e.time, e.activity) for e in said if isinstance(e, ActivityEstimate)]
    assert told == [(e.time, e.rule) for e in said if isinstance(e, Decision) and e.why] != []


def test_eating_lapses_when_the_evidence_stops_and_then_the_stage_rests(plan, new_day):
    events = [event for event in sensed(new_day, plan) if event.time < at(8.5)]
    stage = RecognitionStage(plan, RecognitionState())
    told = [e for e in run(stage, events, at(60)) if isinstance(e, ActivityEstimate)]
    assert activity_at(told, at(8.5)) == "eating"
    assert activity_at(told, at(8.5) + 22 * MINUTE) == told[-1].activity == "other"
    assert stage.next_wake() == NEVER


def test_a_restart_at_any_instant_changes_nothing(plan, new_day):
    events, rng = sensed(new_day, plan), Random(0)

    def sometimes(stage):
        return restarted(stage) if rng.random() < 0.15 else stage

    steady = run(RecognitionStage(plan, RecognitionState()), events, at(30))
    assert run(RecognitionStage(plan, RecognitionState()), events, at(30), sometimes) == steady


def test_nothing_is_claimed_while_the_sensors_go_unwatched(plan, new_day):
    events = [event for event in sensed(new_day, plan) if event.time < at(8.5)]
    told = estimates(plan, [*events, Watch(at(8.5), False), Watch(at(9), True)], at(12))
    assert (told[-1].time, told[-1].activity) == (at(8.5), "other")


def test_an_edited_home_ends_the_old_estimate(plan, new_day):
    stage = RecognitionStage(plan, RecognitionState())
    run(stage, [event for event in sensed(new_day, plan) if event.time < at(8.5)])
    edited = stage.replanned(plan_of({"hall motion": SENSORS["hall motion"]}), at(8.5))
    said = run(edited, blip(at(9), "hall motion"), at(10))
    assert [e.activity for e in said if isinstance(e, ActivityEstimate)] == ["other"]


def test_snapshots_and_strange_sensors_are_no_activity(plan):
    events = [SensorChange(at(8), "kitchen motion", True, snapshot=True), *blip(at(8.1), "gone")]
    assert estimates(plan, events, at(20)) == []


@pytest.mark.parametrize("sensors", [{}, {"door": SENSORS["front door"]}, SENSORS])
def test_the_hour_alone_is_never_a_meal(sensors):
    events = [*blip(at(11.9), "door"), *blip(at(12), "hall motion")]
    assert estimates(plan_of(sensors), events, at(40)) == []


def test_out_lasts_until_the_person_is_back():
    events = [*blip(at(10), "front door"), Presence(at(10) + 5, True, False)]
    events += [*blip(at(16), "front door"), *blip(at(16) + 9, "hall motion")]
    told = estimates(plan_of(), [*events, Presence(at(16) + 20, False, False)], at(17))
    assert [activity_at(told, at(hour)) for hour in (10.2, 15.9, 16.1)] == ["out", "out", "other"]


def test_the_pillbox_shows_medicine_being_taken():
    events = [*blip(at(8), "kitchen motion"), *blip(at(8) + 20, "pillbox")]
    assert estimates(plan_of(), events, at(9))[0].activity == "taking medicine"


def test_a_motion_sensor_that_stays_active_counts_but_not_for_ever():
    told = estimates(plan_of(), [SensorChange(at(7), "bathroom motion", True)], at(12))
    assert activity_at(told, at(7) + 14 * MINUTE) == "bathroom use"
    assert activity_at(told, at(7) + HOUR) == "other"


def test_a_log_in_whole_minutes_is_recognised_as_it_goes():
    events = [e for minute in range(10) for e in blip(at(7) + 60 * minute, "bathroom motion")]
    assert activity_at(estimates(plan_of(), events, at(8)), at(7) + 3 * MINUTE) == "bathroom use"


def test_a_fridges_compressor_is_not_a_person():
    plan = plan_of(SENSORS | {"fridge": Sensor(type="power", room="kitchen")})
    assert estimates(plan, [e for h in range(24) for e in blip(at(h), "fridge")], at(25)) == []


def test_a_model_that_cannot_serve_is_reported_and_passed_over(model_file, tmp_path, new_day):
    (tmp_path / "cut").write_bytes(model_file.read_bytes()[:2000])
    pills = Reminder(at="09:00", say="Pills.", unless=Unless(activity="taking medicine"))
    elsewhere = {f"other {name}": sensor for name, sensor in SENSORS.items()}
    for plan, words in [
        (plan_of(model=tmp_path / "cut"), "damaged"),
        (plan_of(model=tmp_path / "none"), "cannot be read"),
        (plan_of(elsewhere, model=model_file), "another home"),
        (plan_of(reminders={"pills": pills}, model=model_file), "never learnt"),
    ]:
        assert words in RecognitionStage(plan, RecognitionState()).problem
    plan = plan_of(model=tmp_path / "cut")
    assert activity_at(estimates(plan, sensed(new_day, plan), at(24)), at(8.15)) == "cooking"


def test_the_live_stage_imports_nothing_heavy(model_file):
    code = (
        "import sys, pathlib, assist_nodes.recognition.stage as stage;"
        "from assist_nodes.recognition.store import load_model;"
        "load_model(pathlib.Path(sys.argv[1]));"
        "print({'torch', 'pomegranate', 'sklearn', 'scipy', 'numba'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", code, model_file], text=True) == "set()\n"

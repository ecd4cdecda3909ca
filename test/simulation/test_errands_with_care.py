"""Whole episodes with the robot, through the real stages."""

from dataclasses import replace
from datetime import date, time

import pytest

from assist_nodes.events.base import HOUR, MINUTE
from assist_nodes.events.decisions import Kind
from assist_nodes.events.inputs import Level, Reading
from assist_nodes.events.prompts import Voice
from assist_nodes.events.robot import RobotMotion
from assist_nodes.events.talk import Heard
from assist_nodes.simulation.world import default_start

PILLS, WANDERING = "morning pills", "night wandering"


def with_home(plan, **changes):
    return plan.model_copy(update={"home": plan.home.model_copy(update=changes)})


def with_dose(plan, **changes):
    dose = plan.medications[PILLS].model_copy(update=changes)
    return plan.model_copy(update={"medications": {PILLS: dose}})


def mute_robot_motion(home):
    advance = home.advance
    home.advance = lambda *now: [e for e in advance(*now) if not isinstance(e, RobotMotion)]


def break_speakers(home):
    home.speakers_work = False


def night_exit(simulate, plan, rig=lambda home: None):
    """The robot is slow to set out, so that the sensors first see it after the door has closed."""

    def slow(home):
        errands, hear = home.robot.errands, home.robot.errands.hear
        errands.hear = lambda event: hear(replace(event, time=event.time + 15))
        rig(home)

    run = simulate(HOUR, plan=plan, start=default_start(plan) + 20 * HOUR, story=True, rig=slow)
    (left,), (back,) = run.when("goes out"), run.when("comes home")
    readings = [e for e in run.events if isinstance(e, Reading) and left < e.time < back]
    tripped = {e.sensor for e in readings if e.level is Level.ACTIVE}
    calls = [e for e in run.decided(WANDERING) if e.to and e.time < back]
    return tripped, [(e.kind, e.to) for e in calls]


@pytest.mark.parametrize("speakers", ["none", "broken"])
def test_the_robot_s_trip_to_the_door_does_not_cancel_the_wandering_call(simulate, plan, speakers):
    if speakers == "none":
        tripped, calls = night_exit(simulate, with_home(plan, speakers={}))
    else:
        tripped, calls = night_exit(simulate, plan, break_speakers)
    assert len(tripped) >= 2
    assert calls == [(Kind.NOTIFY, "daughter"), (Kind.NOTIFY, "neighbour")]


def test_without_the_robot_s_report_the_same_trip_would_cancel_it(simulate, plan):
    tripped, calls = night_exit(simulate, with_home(plan, speakers={}), mute_robot_motion)
    assert len(tripped) >= 2
    assert calls == []


def test_at_night_a_dose_is_prompted_by_speaker_and_the_robot_stays_put(simulate, steady, plan):
    plan = with_dose(plan, at=time(6, 20), early=10 * MINUTE)
    run = simulate(0.9 * HOUR, plan=plan, traits=steady(forgets_dose=1))
    assert {each.voice for each in run.said(PILLS)} == {Voice.SPEAKER}
    assert not any(e.rooms for e in run.events if isinstance(e, RobotMotion))


@pytest.mark.parametrize("seed", range(3))
def test_the_robot_leads_to_each_place_until_the_pills_are_found(simulate, steady, plan, seed):
    def hide(home):
        home.chores.mislay(PILLS, "bedside table", default_start(plan) + 2 * HOUR)

    plan = with_dose(plan, may_be_moved=("coffee table", "bedside table"))
    run = simulate(4 * HOUR, plan=plan, traits=steady(mislays_pills=0), rig=hide, seed=seed)
    assert [(each.voice, each.delivery.lead_to) for each in run.said(PILLS)] == [
        (Voice.ROBOT, place) for place in ("", "kitchen table", "coffee table", "bedside table")
    ]
    assert [e.text for e in run.events if isinstance(e, Heard)].count("where are my pills") == 3
    assert len(run.when("follows the robot")) == 3
    assert len(run.when("takes the morning pills")) == 1
    assert [e.status for e in run.decided(PILLS) if e.kind is not Kind.PROMPT] == ["taken"]
    assert (run.decided("robot"), run.home.robot.wheels.bumps) == ([], 0)
    assert run.home.robot.pilot.docked


def test_pills_that_are_nowhere_end_in_a_call(simulate, steady, plan):
    def hide(home):
        home.chores.mislay(PILLS, "the bin", default_start(plan) + 2 * HOUR)

    plan = with_dose(plan, may_be_moved=("coffee table",))
    run = simulate(2.4 * HOUR, plan=plan, traits=steady(mislays_pills=0), rig=hide)
    assert run.said(PILLS)[-1].delivery.lead_to == "coffee table"
    assert Kind.NOTIFY in [e.kind for e in run.decided(PILLS)]


def test_an_ordinary_resident_sometimes_mislays_the_pills(simulate, steady, plan):
    plan = with_dose(plan, may_be_moved=("coffee table",))
    run = simulate(4 * HOUR, plan=plan, traits=steady(mislays_pills=1))
    assert run.when("cannot find the morning pills")[-1] < run.when("takes the morning pills")[0]


def test_the_robot_escorts_to_an_appointment(simulate, steady, plan):
    visit = {"at": time(10, 5), "date": date(2025, 6, 2), "escort_to": "hall", "unless": None}
    once = plan.reminders["lunch"].remind.model_copy(update={"times": 1})
    reminder = plan.reminders["lunch"].model_copy(update=visit | {"remind": once})
    run = simulate(
        5 * HOUR, plan=plan.model_copy(update={"reminders": {"nurse": reminder}}), traits=steady()
    )
    (said,), (arrived,) = run.said("nurse"), run.when("arrives at the hall")
    assert said.time < run.when("follows the robot")[0] < arrived < said.time + 2 * MINUTE

"""What is really said, with the real stages."""

import math

import pytest

from assist_nodes.events.base import HOUR
from assist_nodes.events.decisions import Kind
from assist_nodes.events.inputs import Level, Reading
from assist_nodes.events.prompts import Delivery, DeliveryReport, Outcome, Recall, Voice

PILLS = "morning pills"


def opening_the_box(at, *, lose_recalls=False):
    """Someone opens the box at this time, wherever the resident and the robot are."""

    def rig(home):
        hear, advance, next_wake = home.hear, home.advance, home.next_wake
        sensors, pending = home.chores.hands.sensors, [at]

        def advance_and_open(now, may_say):
            if pending and pending[0] <= now:
                home.robot_then = home.robot_pose
                sensors.contact("pillbox", pending.pop(), opened=True)
            return advance(now, may_say)

        home.advance, home.next_wake = advance_and_open, lambda: min([next_wake(), *pending])
        home.hear = lambda e: None if lose_recalls and isinstance(e, Recall) else hear(e)

    return rig


def reports(run):
    sent = {e.id for e in run.events if isinstance(e, Delivery) and e.rule == PILLS}
    outcomes = [e.outcome for e in run.events if isinstance(e, DeliveryReport) and e.id in sent]
    return [outcome for outcome in outcomes if outcome is not Outcome.ACCEPTED]


@pytest.fixture(scope="module")
def shut(simulate):
    return simulate(3 * HOUR, story=True)


def test_the_prompt_is_said_when_the_box_stays_shut(shut):
    (said,) = shut.said(PILLS)
    assert said.voice is Voice.ROBOT
    assert said.delivery.time + 12 < said.time
    assert reports(shut) == [Outcome.SPOKEN]


@pytest.mark.parametrize(("lose_recalls", "outcomes"), [(False, []), (True, [Outcome.DROPPED])])
def test_no_prompt_when_the_box_opens_while_the_robot_is_on_its_way(
    simulate, plan, shut, lose_recalls, outcomes
):
    on_its_way = shut.said(PILLS)[0].delivery.time + 10
    run = simulate(3 * HOUR, story=True, rig=opening_the_box(on_its_way, lose_recalls=lose_recalls))
    dock = plan.home.robot.dock[:2]
    assert math.dist(run.home.robot_then.point, dock) > 1
    assert [(e.kind, e.status) for e in run.decided(PILLS)] == [
        (Kind.PROMPT, ""),
        (Kind.DOSE, "taken"),
    ]
    assert run.said(PILLS) == []
    assert reports(run) == outcomes
    assert math.dist(run.home.robot_pose.point, dock) < 0.05


def test_no_prompt_when_the_box_opens_at_the_very_instant_of_speaking(simulate, shut):
    rig = opening_the_box(shut.said(PILLS)[0].time, lose_recalls=True)
    run = simulate(3 * HOUR, story=True, rig=rig)
    assert (run.said(PILLS), reports(run)) == ([], [Outcome.DROPPED])


def test_with_no_robot_a_speaker_says_it_at_once(simulate, plan):
    home = plan.home.model_copy(update={"robot": None})
    run = simulate(3 * HOUR, story=True, plan=plan.model_copy(update={"home": home}))
    (said,) = run.said(PILLS)
    assert said.voice is Voice.SPEAKER
    assert said.time == pytest.approx(said.delivery.time, abs=0.001, rel=0)
    assert run.home.robot_pose is None
    assert run.when("takes the morning pills")


def test_a_speaker_asks_first_too(simulate, plan):
    def refuse(home):
        advance = home.advance
        home.advance = lambda now, may_say: advance(now, lambda _: False)

    home = plan.home.model_copy(update={"robot": None})
    run = simulate(3 * HOUR, story=True, plan=plan.model_copy(update={"home": home}), rig=refuse)
    assert not run.home.spoken
    assert set(reports(run)) == {Outcome.DROPPED}


@pytest.mark.parametrize("trait", [{"hears": 0}, {"obeys": 0}, {"earshot": 0.1}])
def test_a_prompt_that_is_not_heard_or_heeded_does_nothing(simulate, steady, trait):
    run = simulate(5 * HOUR, traits=steady(forgets_dose=1, **trait))
    assert len(run.said(PILLS)) == 3
    assert not run.when("takes the morning pills")
    assert run.decided(PILLS)[-1].status == "missed"


def test_a_warning_after_an_extra_opening_is_not_taken_for_a_reminder(simulate, steady, shut):
    def again(home):
        home.person.intend(shut.start + 5 * HOUR, home.chores.take_dose(PILLS))

    run = simulate(6 * HOUR, traits=steady(recalls_dose=0), rig=again)
    boxes = [e for e in run.events if isinstance(e, Reading) and e.sensor == "pillbox"]
    assert run.said(PILLS)[-1].time > shut.start + 5 * HOUR
    assert [e.level for e in boxes].count(Level.ACTIVE) == 2


def test_a_forgotten_lunch_is_eaten_after_the_reminder(simulate, steady):
    run = simulate(8 * HOUR, traits=steady(forgets_meal=1))
    assert 0 < run.when("makes something to eat")[0] - run.said("lunch")[0].time < 60

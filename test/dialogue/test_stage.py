"""The choice of voice, and that no prompt is said twice or stale."""

from dataclasses import replace
from random import Random

import pytest
from pydantic import TypeAdapter

from assist_nodes.careplan.loader import load_plan
from assist_nodes.dialogue.stage import DialogueStage, DialogueState
from assist_nodes.events.base import HOUR
from assist_nodes.events.decisions import Concern, Decision, Kind
from assist_nodes.events.prompts import (
    Delivery,
    DeliveryReport,
    Outcome,
    PromptStanding,
    Recall,
    Standing,
    Voice,
)
from assist_nodes.events.tasks import Whereabouts
from assist_nodes.resources import CONFIG
from assist_nodes.simulation.world import default_start

PLAN = load_plan(CONFIG / "care.yaml")
NOON = default_start(PLAN) + 6 * HOUR
NIGHT = NOON + 11 * HOUR
ROBOT, SPEAKER = Voice.ROBOT, Voice.SPEAKER
WARNING = {"urgent": True}
EXIT = {"urgent": True, "concern": Concern.ALERT, "rule": "night wandering"}
STATE = TypeAdapter(DialogueState)


class Talk:
    """One prompt, with times counted from it. The stage is saved and restored at every turn."""

    def __init__(self, start=NOON, home=None, lasts=600, **prompt):
        self.plan = PLAN.model_copy(update={"home": PLAN.home.model_copy(update=home)})
        self.stage, self.start, self.made = DialogueStage(self.plan, DialogueState()), start, []
        words = {"concern": Concern.MEDICATION, "rule": "morning pills", "why": "", "episode": "e"}
        self.hear(Whereabouts(start, "bedroom", 0.9))
        self.hear(Decision(time=start, kind=Kind.PROMPT, expires=start + lasts, **words | prompt))

    @property
    def deliveries(self):
        return [event for event in self.made if isinstance(event, Delivery)]

    @property
    def voices(self):
        return [(each.time - self.start, each.voice) for each in self.deliveries]

    def wait(self, until):
        while (due := self.stage.next_wake()) <= self.start + until:
            self.made += self.stage.wake(due)
        return self

    def hear(self, event):
        self.wait(event.time - self.start)
        self.made += self.stage.handle(event)
        self.stage = DialogueStage(
            self.plan, STATE.validate_json(STATE.dump_json(self.stage.state))
        )
        return self

    def report(self, after, outcome, index=-1, why=""):
        id_ = self.wait(after).deliveries[index].id
        return self.hear(DeliveryReport(self.start + after, id_, outcome, why))

    def may_say(self, after, index=-1):
        return self.wait(after).stage.may_say(self.deliveries[index].id, self.start + after)


@pytest.mark.parametrize(
    ("options", "seconds"),
    [({}, 120), (WARNING, 10), (EXIT, 10), ({"lasts": 60}, 30)],
)
def test_the_speaker_takes_over_when_the_robot_s_time_is_up(options, seconds):
    talk = Talk(**options).report(0, Outcome.ACCEPTED).wait(1000)
    assert talk.deliveries[0].by == NOON + seconds
    assert talk.voices == [(0, ROBOT), (seconds, SPEAKER)]
    assert Recall(NOON + seconds, talk.deliveries[0].id) in talk.made


def test_a_silent_robot_gets_two_seconds():
    assert Talk().wait(1000).voices == [(0, ROBOT), (2, SPEAKER)]


@pytest.mark.parametrize("outcome", [Outcome.TOO_SLOW, Outcome.NOT_FOUND, Outcome.FAILED])
def test_the_speaker_says_what_the_robot_cannot(outcome):
    talk = Talk().report(1, outcome).wait(1000)
    assert talk.voices == [(0, ROBOT), (1, SPEAKER)]
    assert talk.deliveries[1].room == "bedroom"


def test_what_the_robot_has_said_is_over():
    talk = Talk().report(0, Outcome.ACCEPTED).report(30, Outcome.SPOKEN)
    assert not talk.may_say(31)
    assert talk.wait(1000).voices == [(0, ROBOT)]


def test_with_no_speakers_the_robot_has_until_the_prompt_expires():
    talk = Talk(home={"speakers": {}}, **WARNING)
    assert talk.deliveries[0].by == NOON + 600
    assert talk.may_say(599.5)
    assert not talk.may_say(600)
    assert talk.voices == [(0, ROBOT)]


def test_with_no_robot_the_speaker_is_asked_at_once_and_only_once():
    talk = Talk(home={"robot": None}, **EXIT).report(1, Outcome.FAILED)
    assert talk.wait(1000).voices == [(0, SPEAKER)]


def test_an_urgent_prompt_goes_back_to_the_robot_once_and_with_no_deadline():
    talk = Talk(**WARNING).report(0, Outcome.TOO_SLOW).report(3, Outcome.FAILED)
    assert talk.deliveries[-1].deadline == NOON + 600
    assert talk.may_say(500)
    talk.report(500, Outcome.NOT_FOUND).wait(1000)
    assert talk.voices == [(0, ROBOT), (0, SPEAKER), (3, ROBOT)]


@pytest.mark.parametrize(("options", "outcome"), [({}, Outcome.FAILED), (WARNING, Outcome.DROPPED)])
def test_nothing_else_goes_back(options, outcome):
    talk = Talk(**options).report(0, Outcome.TOO_SLOW).report(3, outcome).wait(1000)
    assert talk.voices == [(0, ROBOT), (0, SPEAKER)]


def test_an_exit_alert_sends_the_robot_to_the_door_and_is_said_in_every_room():
    talk = Talk(NIGHT, **EXIT).report(0, Outcome.TOO_SLOW)
    assert [(each.voice, each.room) for each in talk.deliveries] == [(ROBOT, "hall"), (SPEAKER, "")]


@pytest.mark.parametrize("rule", ["stove left on", "no movement"])
def test_an_alert_that_waits_for_a_movement_goes_to_the_speakers_first(rule):
    talk = Talk(**EXIT | {"rule": rule}).report(1, Outcome.FAILED)
    assert talk.voices == [(0, SPEAKER), (1, ROBOT)]


@pytest.mark.parametrize("options", [{}, WARNING, {"home": {"speakers": {}}}])
def test_at_night_the_robot_drives_for_nothing_but_an_alert(options):
    assert Talk(NIGHT, **options).report(1, Outcome.FAILED).wait(1000).voices == [(0, SPEAKER)]


def test_a_prompt_that_waited_until_night_goes_to_the_speaker():
    start = NOON + 10 * HOUR - 30
    talk = Talk(start).hear(PromptStanding(start + 1, "e", Standing.WAITING))
    talk.hear(PromptStanding(start + 40, "e", Standing.DUE))
    assert talk.voices == [(0, ROBOT), (40, SPEAKER)]


def test_the_robot_may_not_begin_just_before_the_hand_over():
    talk = Talk().report(0, Outcome.ACCEPTED)
    assert talk.may_say(118.9)
    assert not talk.may_say(119.5)


def test_a_late_word_that_it_was_said_stops_the_speaker():
    talk = Talk().report(0, Outcome.ACCEPTED).report(120.5, Outcome.SPOKEN, index=0)
    assert talk.made[-1] == Recall(NOON + 120.5, talk.deliveries[1].id)
    assert not talk.may_say(121)


def test_a_late_acceptance_changes_nothing():
    talk = Talk().report(3, Outcome.ACCEPTED, index=0)
    assert (talk.may_say(4, index=0), talk.may_say(4, index=1)) == (False, True)


def test_what_stood_in_the_way_becomes_a_finding():
    talk = Talk().report(1, Outcome.FAILED, why="The robot cannot reach 'bedroom'.")
    (finding,) = [event for event in talk.made if isinstance(event, Decision)]
    assert (finding.kind, finding.why) == (Kind.FINDING, "The robot cannot reach 'bedroom'.")


def test_whatever_the_voices_do_nothing_is_said_twice_or_stale():
    """Each voice asks before it speaks, and its report takes up to a second to arrive."""
    ever_said = 0
    for seed in range(300):
        rng = Random(seed)
        talk, now, standing = Talk(lasts=40, urgent=rng.random() < 0.5), 0.0, Standing.DUE
        said, ended, in_flight = [], set(), []
        while (now := now + rng.uniform(0, 0.5)) < 50:
            for report in [each for each in in_flight if each.time <= NOON + now]:
                in_flight.remove(report)
                talk.hear(replace(report, time=NOON + now))
            delivery = rng.choice(talk.wait(now).deliveries[-2:])
            if rng.random() < 0.01 and standing is not Standing.OVER and not in_flight:
                standing = rng.choice(list(Standing))
                talk.hear(PromptStanding(NOON + now, "e", standing))
            elif delivery.id not in ended and rng.random() < 0.15:
                outcome = rng.choice([*Outcome, Outcome.ACCEPTED, Outcome.SPOKEN])
                if outcome is Outcome.SPOKEN and not talk.stage.may_say(delivery.id, NOON + now):
                    outcome = Outcome.DROPPED
                said += [(standing, now < 40)] * (outcome is Outcome.SPOKEN)
                ended |= {delivery.id} if outcome is not Outcome.ACCEPTED else set()
                in_flight.append(
                    DeliveryReport(NOON + now + rng.random() / 2, delivery.id, outcome)
                )
        assert said in ([], [(Standing.DUE, True)]), seed
        ever_said += len(said)
    assert ever_said > 50

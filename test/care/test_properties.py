"""Seeded random days, checked against what must always hold."""

import math
import random

import pytest

from assist_nodes.events.base import HOUR, INSTANT, MINUTE
from assist_nodes.events.decisions import Decision, Kind
from assist_nodes.events.inputs import Acknowledgement, DoseConfirmation, Level, Reading, Started
from assist_nodes.pipeline.drive import drive
from assist_nodes.pipeline.loop import Loop
from assist_nodes.pipeline.playback import Playback
from test.support.scenario import CARE_STAGES, at, make_plan, run

RULES = """
medications:
  morning: {at: 8:00, sensor: box}
  night: {at: 23:30, sensor: box, remind: {times: 4, every: 20 min}}
reminders:
  lunch: {at: 12:30, say: Lunch., unless: {sensor: fridge}, remind: {times: 2}, call: [bob]}
alerts:
  out: {type: exit, sensor: door, between: 22:00-06:00, emergency: {contact: centre, after: 30 min}}
  hob: {type: left_on, sensor: hob, after: 15 min}
  still: {type: inactivity, between: 08:00-21:00, after: 2 h}
summary: {at: 19:00}
"""
START, END = at("00:00"), at("03:00+2")
DOSES = [at(time) for time in ("08:00", "23:30", "08:00+1", "23:30+1")]


@pytest.fixture(scope="module")
def plan(tmp_path_factory):
    return make_plan(tmp_path_factory.mktemp("plan"), RULES)


def moment(rng):
    """Often near a dose, and often on the very minute of a deadline."""
    near = rng.choice(DOSES) + rng.uniform(-3.5 * HOUR, 2.5 * HOUR)
    time = near if rng.random() < 0.6 else rng.uniform(START, END)
    grain = rng.choice([1, 30, 10 * MINUTE])
    return time // grain * grain


def random_inputs(rng, plan):
    events = []
    for _ in range(rng.randint(5, 60)):
        time, sensor = moment(rng), rng.choice([*plan.home.sensors, "box"])
        level = rng.choice([Level.ACTIVE, Level.ACTIVE, Level.UNAVAILABLE])
        events.append(Reading(time, sensor, level, snapshot=rng.random() < 0.1))
        events.append(Reading(time + rng.choice([5, 59, 60, 900, 4000]), sensor, Level.INACTIVE))
    events += [
        Acknowledgement(moment(rng), rng.choice(["morning", "out", "hob"])) for _ in range(6)
    ]
    events += [DoseConfirmation(rng.choice(DOSES[::2]) + rng.randint(-9000, 3000), "morning")] * (
        rng.random() < 0.2
    )
    return sorted(events, key=lambda event: event.time)


def decisions(events):
    return [event for event in events if isinstance(event, Decision)]


def box_history(events, spans):
    """Worked out from the raw inputs alone: when the box was open, and when it was unwatched."""
    opened, blind, since, lost = [], [], None, None
    for event in events:
        seen = any(start <= event.time <= end for start, end in spans)
        if seen and isinstance(event, Reading) and event.sensor == "box":
            if event.level is Level.UNAVAILABLE:
                lost = lost or event.time
                continue
            blind += [(lost, event.time)] if lost else []
            opened += [(since, event.time, True)] if since else []
            opened += [(event.time, event.time, event.snapshot)] * (event.level is Level.ACTIVE)
            lost, since = None, event.time if event.level is Level.ACTIVE else None
    blind += [(lost, math.inf)] if lost else []
    opened += [(since, math.inf, True)] if since else []
    blind += [(spans[n][1], spans[n + 1][0]) for n in range(len(spans) - 1)]
    return opened, blind


def test_no_dose_that_is_taken_or_in_doubt_is_prompted(plan):
    checked = 0
    for seed in range(150):
        rng = random.Random(seed)
        events, down = random_inputs(rng, plan), moment(rng)
        spans = [(START, down), (down + rng.choice([1, 45, 90, 3 * HOUR]), END + 4 * HOUR)]
        loop = Loop(plan, stages=CARE_STAGES)
        made = [
            e for a, b in spans for e in drive(loop, Playback(events, start=a), start=a, until=b)
        ]
        opened, blind = box_history(events, spans)
        for prompt in decisions(made):
            if "today's compartment" not in prompt.text:
                continue
            checked, now = checked + 1, prompt.time
            window = max(due for due in DOSES if due <= now) - HOUR
            lead = window - 2 * HOUR
            assert not [o for o in opened if o[0] <= now and o[1] > window], seed
            assert not [b for b in blind if b[0] <= now < b[1]], seed
            assert not [b for b in blind if min(b[1], now) - max(b[0], lead) >= MINUTE], seed
            earlier = [d for d in decisions(made) if d.kind is Kind.DOSE and lead <= d.time <= now]
            assert not [d for d in earlier if d.status in ("taken", "extra")], seed
    assert checked > 300


@pytest.mark.parametrize("seed", range(25))
def test_a_restart_at_any_instant_loses_no_decision_and_repeats_none(plan, tmp_path, seed):
    rng = random.Random(seed)
    events = random_inputs(rng, plan)
    whole = decisions(run(plan, events, START, END))
    cuts = [moment(rng), rng.choice(events).time, *(d.time for d in rng.sample(whole, 3))]
    ends = [*sorted({cut for cut in cuts if START < cut < END}), END]
    pieces = [
        made
        for start, end in zip([START, *ends], ends, strict=False)
        for made in decisions(run(plan, events, start, end, tmp_path))
    ]
    assert pieces == whole


@pytest.mark.parametrize("seed", range(10))
def test_decisions_do_not_depend_on_when_the_time_is_given(plan, seed):
    rng = random.Random(seed)
    events = [event for event in random_inputs(rng, plan) if event.time <= END]
    ticks = [(rng.uniform(START, END), []) for _ in range(50)]
    steps = sorted([*((e.time, [e]) for e in events), *ticks], key=lambda step: step[0])
    loop = Loop(plan, stages=CARE_STAGES)
    steps = [(START, [Started(START)]), *steps, (END + INSTANT, [])]
    made = [event for step in steps for event in loop.step(*step)]
    assert decisions(made) == decisions(run(plan, events, START, END))

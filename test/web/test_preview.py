import random

import pytest

from assist_nodes.events.decisions import Decision
from assist_nodes.events.inputs import Level, Reading
from assist_nodes.web.setup.preview import preview
from test.support.scenario import at, make_plan, run

RULES = """
medications: {pills: {at: 9:00, sensor: box}}
reminders: {lunch: {at: 12:30, say: Lunch., unless: {sensor: fridge, within: 10 min}}}
alerts:
  out: {type: exit, sensor: door, between: 22:00-06:00}
  hob: {type: left_on, sensor: hob, after: 4 min}
  still: {type: inactivity, between: 08:00-21:00, after: 25 min}
"""


@pytest.mark.parametrize("rule", ["pills", "lunch", "out", "hob", "still"])
def test_it_tells_what_the_running_rule_did(tmp_path, rule):
    plan, rng, start, end = make_plan(tmp_path, RULES), random.Random(3), at("00:00"), at("00:00+5")
    times = sorted(round(rng.uniform(start, end)) for _ in range(2500))
    sensors, levels = list(plan.home.sensors), [Level.ACTIVE, Level.INACTIVE]
    log = [Reading(time, rng.choice(sensors), rng.choice(levels)) for time in times]
    made = run(plan, [Reading(start, "hall", Level.ACTIVE), *log], start, end, tmp_path)
    did = [
        e
        for e in made
        if isinstance(e, Decision) and e.rule == rule and e.kind in ("prompt", "notify")
    ]
    told = preview(tmp_path, plan, plan, rule, end).after
    assert did and [(e.time, e.text) for e in told] == [(e.time, e.text) for e in did]

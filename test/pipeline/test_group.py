"""Care in one group hears sensing in another, over a link that cannot be relied on."""

import random

import pytest

from assist_nodes.events.home import Downtime
from assist_nodes.events.inputs import Started
from assist_nodes.pipeline.group import StageGroup
from assist_nodes.pipeline.loop import results
from test.support.scenario import at, brief, inputs, make_plan

RULES = """
medications: {pills: {at: 9:00, sensor: box}}
alerts: {out: {type: exit, sensor: door, between: 05:00-08:00}}
"""
LOG = "06:00 door on; 06:01 door off; 06:20 hall on; 06:21 kitchen on; 09:05 box on"
EXPECTED = (
    "06:00 prompt; 06:05 notify ann; 06:15 notify bob; 06:21 clear ann; 06:21 clear bob; "
    "09:00 prompt; 09:05 taken"
)


def sensing_batches(plan, folder):
    sensing = StageGroup(["sensing"], lambda: plan, folder)
    steps = [(e.time, [e]) for e in [Started(at("05:00")), *inputs(LOG)]] + [(at("09:25"), [])]
    batches = [batch for step in steps for batch in sensing.feed("sensing", *step)]
    sensing.commit()
    return batches


@pytest.fixture
def plan(tmp_path):
    return make_plan(tmp_path, RULES)


@pytest.mark.parametrize("seed", range(10))
def test_lost_repeated_and_shuffled_batches_are_each_heard_once(plan, tmp_path, seed):
    batches = sensing_batches(plan, tmp_path)
    care = StageGroup(["care"], lambda: plan, tmp_path)
    heard = [*random.Random(seed).choices(batches, k=6), batches[-1]]
    assert brief(results([made for batch in heard for made in care.hear(batch)])) == EXPECTED


def test_a_batch_that_is_nowhere_puts_the_dose_in_doubt(plan):
    *before, _opening, last = sensing_batches(plan, None)
    care = StageGroup(["care"], lambda: plan, None)
    made = brief(results([made for batch in [*before, last] for made in care.hear(batch)]))
    assert made.count("prompt") == 1 and "09:00 notify ann" in made


def test_a_node_that_was_down_sends_what_is_still_owed_and_no_stale_prompt(plan, tmp_path):
    batches = sensing_batches(plan, tmp_path)
    care = StageGroup(["care"], lambda: plan, tmp_path)
    made = care.feed("care", 0.0, [Downtime(0.0, until=at("09:24"))])
    assert brief(results(made + care.catch_up() + care.hear(batches[-1]))) == "09:24 taken"

"""The pet, the visitors, the radio and the bed, with no assistant, against the ground truth."""

from itertools import pairwise

import pytest

from assist_nodes.events.base import DAY, HOUR
from assist_nodes.events.inputs import Level, Reading
from assist_nodes.simulation.truth import Fact, Truth, What


@pytest.fixture(scope="module")
def live(simulate, steady, plan):
    plan = plan.model_copy(update={"home": plan.home.model_copy(update={"robot": None})})

    def live(days=2, **traits):
        truth = Truth()
        run = simulate(
            days * DAY, plan=plan, helped=False, traits=steady(**traits), witness=truth.note
        )
        return run, truth, [event for event in run.events if isinstance(event, Reading)]

    return live


def fired(readings, since=0, until=float("inf")):
    return [r.sensor for r in readings if r.level is Level.ACTIVE and since < r.time < until]


@pytest.mark.parametrize("has_pet", [False, True])
def test_only_a_pet_moves_in_an_empty_home_and_it_opens_nothing(live, has_pet):
    _, truth, readings = live(4, has_pet=has_pet, goes_out=1, goes_out_at_night=1)
    sensors = {name for span in truth.spans(What.OUT) for name in fired(readings, *span)}
    assert len(truth.spans(What.OUT)) == 8
    assert (len(sensors) > 1) == bool(sensors) == has_pet
    assert all("motion" in name for name in sensors)


def test_a_visitor_uses_the_door_twice_while_the_resident_stays_in(live):
    run, truth, readings = live(has_visitor=1)
    assert len(run.when("A visitor arrives")) == len(run.when("A visitor leaves")) == 2
    assert fired(readings).count("front door") == 4
    assert not truth.spans(What.OUT)


def test_an_outage_is_announced_is_silent_and_ends_with_the_state(live):
    _, truth, readings = live(drops_out=5)
    outages = [span for span in truth.spans(What.OFFLINE, "fridge") if span[1] < readings[-1].time]
    assert len(outages) > 3
    for start, end in outages:
        first, last = [r for r in readings if r.sensor == "fridge" and start <= r.time <= end]
        assert (first.level, last.time) == (Level.UNAVAILABLE, end)
        assert last.level in (Level.ACTIVE, Level.INACTIVE)
        assert not truth.worked("fridge", end - 1, end + 1)


def test_every_lost_message_is_in_the_truth(live, plan):
    (_, truth, few), (_, _, every) = live(loses_messages=0.2), live()
    lost = sum(len(truth.times(What.MESSAGE_LOST, name)) for name in plan.home.sensors)
    assert len(every) - len(few) == lost > 0.15 * len(every)


def test_the_bed_is_pressed_by_night_and_not_by_day(live):
    run, _, readings = live(1)
    bed = [r for r in readings if r.sensor == "bed"]
    lying = [(a.time, b.time) for a, b in pairwise(bed) if a.level is Level.ACTIVE]
    assert bed[-1].level is Level.ACTIVE
    assert lying[0][1] == run.when("gets up")[0]
    assert not fired(bed, run.start + 2 * HOUR, run.start + 15 * HOUR)


def test_unaided_slips_are_in_the_truth(live):
    run, truth, _ = live(3, doses_again=1, stalls=1, abandons=1, mislays_pills=0)
    assert len(truth.times(What.DOSE, "evening pills")) == 3
    assert len(truth.times(What.UNPROMPTED_SECOND_DOSE, "evening pills")) == 3
    assert not truth.times(What.PROMPTED_SECOND_DOSE, "evening pills")
    assert [end for _, end in truth.spans(What.STALLED)] == run.when("gives up on the pasta") != []
    assert not truth.times(What.PASTA_FINISHED)


def test_a_span_holds_from_its_beginning_to_its_end():
    truth = Truth()
    for fact in Fact(5, What.OUT, ends=True), Fact(10, What.OUT), Fact(20, What.OUT, ends=True):
        truth.note(fact)
    assert [truth.holds(What.OUT, time) for time in (5, 10, 20, 21)] == [False, True, True, False]

import random

import pytest

from assist_nodes.events.inputs import BatteryReport, Level, Reading
from assist_nodes.hubs.throttle import BURST, RATE, Throttle

OPEN, SHUT = Reading(0, "box", Level.ACTIVE), Reading(0, "box", Level.INACTIVE)


def outcome(timed):
    """The times of the openings, and the state, reach and battery at the end."""
    openings, active, reachable, low = [], False, True, None
    for now, event in timed:
        if isinstance(event, BatteryReport):
            low = event.low
            continue
        reachable = event.level is not Level.UNAVAILABLE
        openings += [now] * (event == OPEN and not active)
        active = {Level.ACTIVE: True, Level.INACTIVE: False}.get(event.level, active)
    return openings, (active, reachable, low)


@pytest.mark.parametrize("seed", range(100))
def test_a_flood_is_thinned_but_keeps_its_openings_and_its_end(seed):
    rng, throttle = random.Random(seed), Throttle()
    kinds = [Reading(0, "box", level, snapshot) for level in Level for snapshot in (False, True)]
    kinds += [BatteryReport(0, "box", low) for low in (False, True)]
    weights, gap = [rng.random() ** 4 for _ in kinds], rng.choice([0.001, 0.02, 0.1])
    given = [(step * gap, event) for step, event in enumerate(rng.choices(kinds, weights, k=500))]
    passed = [
        (now, out) for now, one in given for out in throttle.offer(one, now) + throttle.due(now)
    ]
    end = 500 * gap + 1.3
    passed += [(end, event) for event in throttle.due(end)]
    (openings, last), (shown, last_shown) = outcome(given), outcome(passed)
    assert last_shown == last
    assert len(shown) <= len(openings)
    assert all(any(0 <= at - opened <= 2.7 for at in shown) for opened in openings)
    assert len(passed) <= BURST + RATE * end + 4


def test_an_ordinary_sensor_is_not_delayed_by_a_flood_beside_it():
    throttle, door = Throttle(), Reading(0, "door", Level.ACTIVE)
    for step in range(1000):
        throttle.offer((OPEN, SHUT)[step % 2], step / 1000)
    assert throttle.offer(door, 1.0) == [door]
    assert throttle.drain()[-1] == SHUT


def test_a_flood_of_repeats_does_not_delay_the_opening():
    throttle = Throttle()
    passed = [event for step in range(10_000) for event in throttle.offer(SHUT, step / 1000)]
    assert 10 <= len(passed) <= 21
    assert throttle.offer(OPEN, 10.0) == [OPEN]

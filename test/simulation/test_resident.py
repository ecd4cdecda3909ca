import math
from itertools import pairwise
from random import Random

import pytest

from assist_nodes.events.base import DAY, HOUR, MINUTE
from assist_nodes.events.decisions import Concern
from assist_nodes.events.inputs import Level, Reading
from assist_nodes.events.prompts import Delivery, Voice
from assist_nodes.events.talk import Heard
from assist_nodes.library.names import recognised_activities
from assist_nodes.simulation.sensors import Sensors


@pytest.fixture(scope="module")
def week(simulate):
    rows, poses = [], []

    def watch(home):
        advance = home.advance

        def advance_and_look(now, may_say):
            inputs = advance(now, may_say)
            poses.append((now, home.person_pose))
            return inputs

        home.advance, home.record = advance_and_look, lambda *row: rows.append(row)

    run = simulate(7 * DAY, helped=False, rig=watch, seed=1)
    run.rows, run.poses = rows, poses
    return run


def test_the_same_seed_gives_the_same_day(simulate):
    first, again, other = (simulate(seed=seed) for seed in (5, 5, 6))
    assert (first.events, first.told) == (again.events, again.told)
    assert first.told != other.told


def test_help_does_not_change_which_slips_happen(simulate, steady):
    traits = steady(forgets_dose=1, forgets_meal=0.5)
    helped, alone = (
        simulate(3 * DAY, helped=helped, traits=traits).when("forgets lunch")
        for helped in (True, False)
    )
    assert 0 < len(alone) < 3
    assert helped == pytest.approx(alone, abs=HOUR, rel=0)


def test_it_starts_with_one_snapshot_of_each_sensor(week, plan):
    snapshots = [e for e in week.events if isinstance(e, Reading) and e.snapshot]
    assert snapshots == [Reading(week.start, s, Level.INACTIVE, True) for s in plan.home.sensors]


def test_a_week_has_every_activity_and_trips_every_sensor(week, plan):
    assert {activity for _, activity in week.rows} - {""} == set(recognised_activities())
    active = {e.sensor for e in week.events if isinstance(e, Reading) and e.level is Level.ACTIVE}
    assert active == set(plan.home.sensors)
    assert all(a.time <= b.time for a, b in pairwise(week.events))


def test_the_resident_walks_on_free_floor_at_a_walking_pace(week):
    for (then, before), (now, after) in pairwise(week.poses):
        if before and after:
            assert week.home.grid.fits(after.point, 0.1)
            assert math.dist(before.point, after.point) <= 0.6 * (now - then) + 1e-4


def test_nothing_moves_while_the_resident_is_out(week):
    out = [report.value for report, activity in week.rows if activity == "out"]
    assert out
    assert set(out) <= {"off", "closed"}


def test_the_hob_cycles_in_watts(week):
    watts = [float(report.value) for report, _ in week.rows if report.sensor == "stove"]
    assert sum(each > 1000 for each in watts) > 5 * len(week.when("cook pasta")) > 0
    assert all(min(pair) < 1 for pair in pairwise(watts))


def test_a_pir_holds_is_retriggered_and_sometimes_misses(plan):
    sensors, holds = Sensors(plan.home, 0, Random(0), 75), []
    sensors.collect(0)
    for now in range(0, 200_000, 1000):
        sensors.movement("hall", now)
        if sensors.collect(now):
            sensors.movement("hall", now + 30)
            assert sensors.collect(now + 30) == []
            holds.append(round(sensors.next_wake() - now))
            assert [report.value for report in sensors.collect(now + 500)] == ["off"]
    assert 160 < len(holds) < 195
    assert 60 <= min(holds) == max(holds) - 30 <= 90


def test_a_steady_resident_takes_every_dose_and_nobody_is_called(simulate, steady):
    run = simulate(2 * DAY, traits=steady())
    for rule in ("morning pills", "evening pills"):
        assert [e.status for e in run.decided(rule) if e.status] == ["taken"] * 2
    assert not [e for e in run.events if getattr(e, "to", "")]


def test_a_hint_ends_a_stall(simulate, steady):
    options = {"seconds": 14 * HOUR, "helped": False, "traits": steady(stalls=1), "seed": 1}
    alone = simulate(**options)
    hinted_at = alone.when("loses track")[0] + MINUTE
    hint = Delivery(
        time=hinted_at,
        id="1",
        voice=Voice.SPEAKER,
        concern=Concern.ACTIVITY,
        rule="pasta",
        episode="step",
        text="Get the pasta.",
        room="kitchen",
        expires=hinted_at + MINUTE,
    )
    hinted = simulate(**options, rig=lambda home: home.hear(hint))
    assert hinted.when("carries on")[0] < hinted_at + 10 < alone.when("carries on")[0]
    assert [e.text for e in hinted.events if isinstance(e, Heard)] == ["yes"]


@pytest.mark.parametrize("hours", [-5, 6.5, 17.9])
def test_it_can_start_at_any_hour(simulate, steady, week, hours):
    run = simulate(helped=False, traits=steady(), start=week.start + hours * HOUR)
    assert len(run.when("gets up")) == len(run.when("takes the morning pills")) == 1
    assert min(event.time for event in run.events) == run.start

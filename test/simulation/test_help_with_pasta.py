"""The real stages and the simulated resident, in a flat of door, motion and power sensors."""

from assist_nodes.events.base import HOUR
from assist_nodes.events.tasks import TaskProgress


def supper(simulate, steady, stalls, **options):
    return simulate(14 * HOUR, traits=steady(stalls=stalls), seed=1, **options)


def test_a_stall_gets_a_hint_and_the_pasta_gets_made(simulate, steady, plan):
    kitchen = {one.type for one in plan.home.sensors.values() if one.room == "kitchen"}
    assert kitchen == {"contact", "motion", "power"}
    run, alone = supper(simulate, steady, 1), supper(simulate, steady, 1, helped=False)
    (stalled,), (resumed,) = run.when("loses track"), run.when("carries on cooking")
    assert run.said("pasta")
    assert stalled < run.said("pasta")[0].time < resumed
    assert resumed - stalled < alone.when("carries on cooking")[0] - alone.when("loses track")[0]
    progress = [e for e in run.events if isinstance(e, TaskProgress) and e.activity == "pasta"]
    done = next(one for one in progress if one.status == "done")
    assert resumed < done.time < resumed + HOUR / 2


def test_a_supper_with_no_stall_passes_in_silence(simulate, steady):
    run = supper(simulate, steady, 0)
    assert run.when("cook pasta")
    assert run.said("pasta") == []

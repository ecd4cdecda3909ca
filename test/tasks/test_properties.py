from random import Random

import pytest

from assist_nodes.careplan.loader import load_plan
from assist_nodes.events.base import DAY
from assist_nodes.events.inputs import Reply
from assist_nodes.events.prompts import Hint
from assist_nodes.events.tasks import Finding, TaskProgress
from assist_nodes.library.names import guided_activities
from assist_nodes.pipeline.drive import drive
from assist_nodes.pipeline.loop import Loop
from assist_nodes.resources import CONFIG
from assist_nodes.simulation.world import SimulatedHome, default_start


def muddle(home, seed, steps, *, ticks=1):
    rng, sensors = Random(seed), list(home.plan.home.sensors)
    for _ in range(steps):
        sensor, roll = rng.choice(sensors), rng.random()
        if roll < 0.6:
            home.use(sensor)
        elif roll < 0.75:
            home.read(sensor, rng.choice(["active", "active", "inactive", "unavailable"]))
        elif roll < 0.85 and home.all(Hint):
            home.answer(rng.choice(list(Reply)))
        else:
            until = home.now + 60 * rng.choice([1, 1, 3, 10, 40, 600])
            for _ in range(ticks - 1):
                home.wait((until - home.now) / 120)
            home.now = until
            home.give()
    return sorted(home.made, key=lambda event: (event.time, repr(event)))


@pytest.mark.parametrize("seed", range(3))
def test_neither_restarts_nor_ticks_change_a_decision(flat, seed):
    everything = {"activities": list(guided_activities())}
    plain = muddle(flat(**everything), seed, 200)
    assert any(isinstance(event, TaskProgress) for event in plain)
    assert muddle(flat(restarting=True, **everything), seed, 200) == plain
    assert muddle(flat(**everything), seed, 200, ticks=4) == plain


def test_a_long_muddle_leaves_little_state_and_no_word_of_medicine(flat):
    home = flat(activities=list(guided_activities()))
    muddle(home, 7, 4000)
    for _ in range(300):
        home.use("stove", "kettle")
    assert all(len(home.saved(name)) < 40_000 for name in home.runners)
    assert home.hints()
    assert {text for text in home.hints() if "pill" in text} <= {"Please close the pillbox."}
    assert all(0 <= one.probability <= 1 for one in home.all(TaskProgress))


def test_an_edited_home_carries_on_from_the_old_state(flat):
    home = flat(activities=["pasta"])
    home.put_pasta_on()
    home.use("pantry", "fridge", "bedroom motion")
    home.plan = flat(without=["stove", "tap", "bedroom motion"]).plan
    for runner in home.runners.values():
        runner.stage = runner.stage.replanned(home.plan, home.now)
    home.use("kettle")
    home.wait(3000)
    assert (home.progress("pasta")[-1].status, home.hints()) == ("withdrawn", [])


def test_ordinary_life_gives_no_stream_of_findings():
    plan = load_plan(CONFIG / "care.yaml")
    start = default_start(plan)
    home = SimulatedHome(plan, seed=3, start=start)
    events = list(drive(Loop(plan), home, start=start, until=start + 14 * DAY))
    assert sum(isinstance(event, TaskProgress) for event in events) > 14
    assert sum(isinstance(event, Finding) for event in events) <= 7

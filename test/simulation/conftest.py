from dataclasses import dataclass, field, replace

import pytest

from assist_nodes.careplan.loader import load_plan
from assist_nodes.events.base import DAY, NEVER
from assist_nodes.events.decisions import Decision
from assist_nodes.pipeline.drive import drive
from assist_nodes.pipeline.loop import Loop
from assist_nodes.resources import CONFIG
from assist_nodes.simulation.story import STORY_TRAITS
from assist_nodes.simulation.world import SimulatedHome, default_start


class Nobody:
    """No assistant, to see what the resident does unaided."""

    def step(self, now, inputs):
        return []

    def next_wake(self):
        return NEVER

    def may_say(self, delivery_id):
        return True


@dataclass
class Run:
    start: float
    home: SimulatedHome = None
    told: list = field(default_factory=list)
    events: list = field(default_factory=list)
    wakes: int = 0

    def when(self, words):
        return [time for time, sentence in self.told if words in sentence]

    def decided(self, rule):
        return [e for e in self.events if isinstance(e, Decision) and e.rule == rule]

    def said(self, rule):
        return [each for each in self.home.spoken if each.delivery.rule == rule]


@pytest.fixture(scope="session")
def plan():
    return load_plan(CONFIG / "care.yaml")


@pytest.fixture(scope="session")
def steady():
    """Traits with no slips but the ones given."""
    none = dict.fromkeys(
        ["forgets_dose", "forgets_meal", "stalls", "leaves_stove_on", "goes_out"], 0
    )
    return lambda **slips: replace(STORY_TRAITS, **{**none, "goes_out_at_night": 0, **slips})


@pytest.fixture(scope="session")
def simulate(plan):
    def simulate(seconds=DAY, *, plan=plan, helped=True, rig=None, seed=0, start=None, **options):
        """`rig` may change the home before it runs."""
        run = Run(start or default_start(plan))
        run.home = SimulatedHome(
            plan, seed=seed, start=run.start, narrate=lambda *told: run.told.append(told), **options
        )
        if rig:
            rig(run.home)
        assistant = Loop(plan) if helped else Nobody()
        step = assistant.step

        def counted(now, inputs):
            run.wakes += 1
            return step(now, inputs)

        assistant.step = counted
        run.events += drive(assistant, run.home, start=run.start, until=run.start + seconds)
        return run

    return simulate

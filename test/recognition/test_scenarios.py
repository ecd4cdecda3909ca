from itertools import pairwise
from random import Random

import pytest

from assist_nodes.library.loader import load_library
from assist_nodes.library.matching import Fittings
from assist_nodes.recognition.coldstart.agenda import MINUTES_A_DAY, invent_days
from assist_nodes.recognition.coldstart.scenarios import legal_order
from test.recognition.homes import plan_of

LIBRARY = load_library()


@pytest.mark.parametrize("task", LIBRARY.tasks.values(), ids=LIBRARY.tasks)
def test_a_scenario_keeps_the_tasks_order_and_exclusions(task):
    for seed in range(10):
        names = [step.name for _, step in legal_order(task, Random(seed))]
        for place, name in enumerate(names):
            assert set(task.steps[name].after).isdisjoint(names[place:])
        ways = [[step for part in way for step in part.steps] for way in task.ways()]
        assert any(
            {s.name for s in way if not s.optional} <= set(names) <= {s.name for s in way}
            for way in ways
        )


def test_invented_days_have_no_gap_and_hold_every_activity():
    episodes = list(invent_days(Fittings(LIBRARY, plan_of().home), 10, Random(0)))
    assert (episodes[0].start, episodes[-1].end) == (0, 10 * MINUTES_A_DAY)
    assert all(old.start < old.end == new.start for old, new in pairwise(episodes))
    assert {episode.activity for episode in episodes} == {*LIBRARY.everyday, "other"}

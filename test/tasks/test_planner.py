import pytest

from assist_nodes.library.loader import load_library
from assist_nodes.planning.planner import Planner

LIBRARY = load_library()


def plan_for(task, steps, active=frozenset()):
    actions, active = Planner(LIBRARY).plan(LIBRARY.tasks[task], steps, active)
    return [action.name for action in actions], active


def test_pasta_has_the_actions_of_the_papers_figure_6():
    """The paper shuts some things a step or two later, at no less cost."""
    assert plan_for("pasta", LIBRARY.tasks["pasta"].steps)[0] == [
        *("open the pantry", "take the pot", "close the pantry"),
        *("turn on the tap", "fill the pot", "turn off the tap"),
        *("put the pot on the stove", "turn on the stove", "wait for the pasta to boil"),
        *("open the pantry", "take a bowl", "close the pantry"),
        *("open the fridge", "take the sauce", "close the fridge"),
        *("open the sauce", "pour the sauce"),
        *("open the fridge", "put the sauce back", "close the fridge", "put the bowl down"),
        *("open the cupboard", "take the strainer", "close the cupboard"),
        *("turn on the tap", "rinse the pasta", "turn off the tap"),
        *("put the strainer down", "turn off the stove"),
    ]


@pytest.mark.parametrize("name", LIBRARY.tasks)
def test_every_way_of_every_task_is_planned_in_order_and_leaves_nothing_on(name):
    for way in LIBRARY.tasks[name].ways():
        steps = {step.name: step for part in way for step in part.steps}
        actions, active = plan_for(name, steps)
        for step in steps.values():
            earlier = actions[: actions.index(step.name)]
            assert all(one in earlier for one in step.after if one in steps)
        assert all(LIBRARY.things[thing].stops_itself for thing in active)


def test_what_is_open_already_is_not_opened():
    assert plan_for("tea", ["take a cup"], frozenset({"cupboard"})) == (
        ["take a cup", "close the cupboard"],
        frozenset(),
    )

import math
from dataclasses import dataclass

import numpy as np
import pytest
from scipy.optimize import linprog

from assist_nodes.solvers.mdp import Choice, value_iteration


@dataclass
class Table:
    rows: dict

    def is_goal(self, state):
        return state == "goal"

    def choices(self, state):
        return [Choice(*row) for row in self.rows.get(state, ())]


@pytest.mark.parametrize(("sure", "action", "value"), [(5, "try", 4), (3, "pay", 3), (4, "try", 4)])
def test_a_step_that_can_fail_costs_its_expected_tries(sure, action, value):
    rows = [("try", 1, [("goal", 0.25), (0, 0.75)]), ("pay", sure, [("goal", 1)])]
    solution = value_iteration(Table({0: rows}), 0)
    assert (solution.policy[0].action, solution.values[0]) == (action, pytest.approx(value))


def test_a_risk_of_a_dead_end_is_avoided_at_any_cost():
    rows = {
        0: [("dare", 1, [(1, 1)]), ("walk", 1000, [("goal", 1)])],
        1: [("leap", 1, [("goal", 0.99), ("pit", 0.01)])],
        "pit": [("climb", 1, [("pit", 1)])],
    }
    solution = value_iteration(Table(rows), 0)
    assert solution.values == {0: 1000, 1: math.inf, "pit": math.inf, "goal": 0}
    assert list(solution.policy) == [0]


def test_a_free_action_is_refused():
    with pytest.raises(ValueError, match="idle"):
        value_iteration(Table({0: [("idle", 0, [(0, 1)])]}), 0)


@pytest.mark.parametrize("seed", range(5))
def test_values_match_the_linear_programme(seed):
    rng, size = np.random.default_rng(seed), 8
    chances, costs = rng.dirichlet(np.ones(size + 1), (size, 3)), rng.uniform(1, 9, (size, 3))
    targets = [*range(size), "goal"]
    rows = {
        s: [(a, costs[s, a], list(zip(targets, chances[s, a], strict=True))) for a in range(3)]
        for s in range(size)
    }
    bounds = (np.eye(size)[:, None] - chances[:, :, :size]).reshape(-1, size)
    exact = linprog(-np.ones(size), A_ub=bounds, b_ub=costs.ravel()).x
    values = value_iteration(Table(rows), 0).values
    assert [values[state] for state in range(size)] == pytest.approx(exact)

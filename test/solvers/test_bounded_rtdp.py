from random import Random

import pytest

from assist_nodes.solvers.bounded_rtdp import BoundedRtdp
from assist_nodes.solvers.mdp import Choice, value_iteration


class Tangle:
    """A random MDP with cycles, in which each state's first choice may end it."""

    def __init__(self, rng, size=15):
        def choice(name):
            ends = [0 if name == 0 else rng.randrange(size), rng.randrange(size)]
            share = rng.uniform(0.2, 0.8)
            return Choice(name, rng.uniform(1, 5), [(ends[0], share), (ends[1], 1 - share)])

        self.table = {state: [choice(name) for name in range(3)] for state in range(1, size)}

    def is_goal(self, state):
        return state == 0

    def choices(self, state):
        return self.table[state]

    def bounds(self, state):
        return 1.0, 5 / 0.2


@pytest.mark.parametrize("seed", range(30))
def test_it_brackets_the_value_that_value_iteration_finds(seed):
    mdp = Tangle(Random(seed))
    exact, solver = value_iteration(mdp, 1).values, BoundedRtdp(mdp, Random(0), tolerance=0.01)
    choice = solver.choose(1)
    lower, upper = solver.bounds(1)
    assert lower - 1e-6 <= exact[1] <= upper + 1e-6
    assert upper - lower <= 0.01
    assert choice.cost + sum(p * exact[to] for to, p in choice.outcomes) <= exact[1] + 0.011


def test_a_solved_state_and_a_goal_cost_no_backups():
    solver = BoundedRtdp(Tangle(Random(0)), Random(0), tolerance=0.01)
    first, backups = solver.choose(1), solver.backups
    assert (solver.choose(1), solver.choose(0), solver.backups) == (first, None, backups)


def test_the_budget_cuts_it_short_with_a_choice_in_hand():
    solver = BoundedRtdp(Tangle(Random(0)), Random(0), tolerance=0.0, budget=5)
    assert solver.choose(1)
    assert solver.backups < 60


def test_a_dead_end_is_avoided_and_has_no_choice():
    mdp = Tangle(Random(0))
    mdp.table = {1: [Choice("trap", 1, [(2, 1.0)]), Choice("out", 9, [(0, 1.0)])], 2: []}
    solver = BoundedRtdp(mdp, Random(0), tolerance=0.01)
    assert (solver.choose(1).action, solver.choose(2)) == ("out", None)

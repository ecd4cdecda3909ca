"""A walker on a line, who must visit some marks."""

from random import Random

import pytest

from assist_nodes.solvers.abstract_mdp import AbstractMdp, Hierarchy
from assist_nodes.solvers.mdp import Choice


class Walk(AbstractMdp):
    def __init__(self, mark):
        self.mark = mark

    def project(self, ground):
        return ground[0]

    def is_goal(self, state):
        return state == self.mark

    def choices(self, state):
        return [Choice(step, 1, [(state + step, 1.0)]) for step in (-1, 1)]

    def bounds(self, state):
        return abs(state - self.mark), 100


class Visit(AbstractMdp):
    def __init__(self, pre_empts=False):
        self.pre_empts, self.built = pre_empts, []

    def project(self, ground):
        return ground

    def is_goal(self, state):
        return not state[1]

    def choices(self, state):
        here, marks = state
        return [Choice(m, abs(m - here), [((m, marks - {m}), 1.0)]) for m in sorted(marks)]

    def bounds(self, state):
        return 1, 1000

    def subtask(self, action, ground):
        self.built.append(action)
        return Walk(action)


def visit(root, marks, later=()):
    """`later` marks appear after the first step."""
    hierarchy, here, marks, order = Hierarchy(root, Random(0), tolerance=0.5), 0, set(marks), []
    while step := hierarchy.act((here, frozenset(marks))):
        here, marks, later = here + step, marks | set(later), ()
        order += [here] * (here in marks)
        marks.discard(here)
    return order


def test_the_top_plans_ahead_and_only_chosen_subtasks_are_built():
    root = Visit()
    assert visit(root, [2, -3, 20]) == [-3, 2, 20]
    assert root.built == [-3, 2, 20]


@pytest.mark.parametrize(("pre_empts", "order"), [(False, [9, -1]), (True, [-1, 9])])
def test_a_subtask_runs_to_its_end_unless_the_level_above_pre_empts(pre_empts, order):
    assert visit(Visit(pre_empts), [9], later=[-1]) == order

"""A*, weighted A* and XES: one queue, and a different order for each."""

import math
from collections.abc import Callable

from assist_nodes.solvers.search.beliefs import OneStepErrors, normal_below
from assist_nodes.solvers.search.problem import Path, Problem, Search, State
from assist_nodes.solvers.search.tree import TINY, Node, Queue, Tree

LEAST_CHANCE = 1e-12  # a chance that rounds to zero must not prune


def a_star(
    problem: Problem[State], start: State, *, weight: float = 1.0, bound: float = math.inf
) -> Search[Path[State]]:
    """A path within `weight` times the best, and of cost at most `bound`. h must be consistent."""

    def order(node: Node[State]) -> tuple[float, float]:
        return round(node.g + weight * node.estimate.h, 9), -node.g

    # The factor holds without reopening. But a bound could prune the only way that is left.
    return _best_first(problem, Tree(problem, start, reopen=bound < math.inf), order, bound)


def xes(problem: Problem[State], start: State, *, bound: float) -> Search[Path[State]]:
    """Any path of cost at most `bound`, by least expected effort (Fickert, Gu and Ruml, 2021)."""
    errors = OneStepErrors()

    def expected_effort(node: Node[State]) -> tuple[float, float]:
        errors.refresh()
        mean, spread, _ = errors.about(node.f, node.estimate)
        impossible = normal_below(node.f - mean, spread) if spread else 0.0
        chance = (normal_below(bound + TINY - mean, spread) - impossible) / (1 - impossible)
        return errors.d_hat(node.estimate) / max(chance, LEAST_CHANCE), node.f

    tree = Tree(problem, start, observe=errors.observe)
    return _best_first(problem, tree, expected_effort, bound)


def _best_first(
    problem: Problem[State],
    tree: Tree[State],
    order: Callable[[Node[State]], tuple[float, ...]],
    bound: float,
) -> Search[Path[State]]:
    queue, fresh = Queue(order), [tree.root]
    while True:
        for child in fresh:
            if child.f <= bound + TINY:
                queue.push(child)
        node = queue.head()
        if node is None:
            return None
        if problem.is_goal(node.state):
            return node.path()
        yield
        fresh = tree.expand(node)

"""Round-robin DXES (Fickert, Gu and Ruml, AAAI 2022): a path within a factor of the best."""

import math
from itertools import cycle
from typing import Generic

from assist_nodes.solvers.search.beliefs import OneStepErrors, normal_below
from assist_nodes.solvers.search.best_first import LEAST_CHANCE
from assist_nodes.solvers.search.problem import Path, Problem, Search, State
from assist_nodes.solvers.search.tree import TINY, Node, Queue, Tree, by_f


def dxes(problem: Problem[State], start: State, *, factor: float) -> Search[Path[State]]:
    """Three queues take turns. None offers a node with f above `factor` times the lowest f."""
    if factor < 1:
        raise ValueError("no path is better than the best: the factor must be at least 1")
    errors = OneStepErrors()
    tree, best_cost = Tree(problem, start, observe=errors.observe), _BestCost[State](errors)

    def expected_effort(node: Node[State]) -> tuple[float, float]:
        mean, spread, _ = errors.about(node.f, node.estimate)
        doubt = math.sqrt(spread**2 + best_cost.variance)
        chance = normal_below(factor * best_cost.mean - mean, doubt)
        return errors.d_hat(node.estimate) / max(chance, LEAST_CHANCE), node.f

    everything, outside = Queue[State](by_f), Queue[State](by_f)
    focal, promising = Queue(expected_effort), Queue(best_cost.by_f_hat)
    turns, fresh, lower_bound = cycle((focal, promising, everything)), [tree.root], 0.0
    while True:
        for child in fresh:
            for queue in everything, outside, best_cost.open:
                queue.push(child)
        if (lowest := everything.head()) is None:
            return None
        best_cost.update()
        lower_bound = max(lower_bound, lowest.f)
        while (admitted := outside.head()) and admitted.f <= factor * lower_bound + 2 * TINY:
            outside.drop_head()
            focal.push(admitted)
            promising.push(admitted)
        node = next(turns).head() or lowest
        if problem.is_goal(node.state):
            return node.path()
        yield
        fresh = tree.expand(node)
        errors.refresh()


class _BestCost(Generic[State]):
    """A belief about the best cost: the lowest f-hat now, with the variance of its history."""

    def __init__(self, errors: OneStepErrors) -> None:
        self.open = Queue(self.by_f_hat)
        self.mean = self.variance = 0.0
        self._errors = errors
        self._count, self._average = 0, 0.0

    def by_f_hat(self, node: Node[State]) -> tuple[float, float]:
        return node.f + self._errors.excess(node.estimate), -node.g

    def update(self) -> None:
        if head := self.open.head():
            self.mean = self.by_f_hat(head)[0]
            self._count += 1
            surprise = self.mean - self._average  # Welford's method
            self._average += surprise / self._count
            self.variance += (surprise * (self.mean - self._average) - self.variance) / self._count

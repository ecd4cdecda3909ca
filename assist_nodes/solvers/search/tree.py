"""The search tree that every graph search here grows."""

import heapq
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import count
from typing import Generic, NamedTuple

from assist_nodes.solvers.search.problem import Path, Problem, State

TINY = 1e-9  # costs that differ by less are equal


class Estimate(NamedTuple):
    h: float
    d: float
    # After learning, only the far end of the way is still a guess. These are its h and d.
    guessed_h: float
    guessed_d: float


@dataclass(slots=True, eq=False)
class Node(Generic[State]):
    state: State
    estimate: Estimate
    g: float
    f: float
    parent: "Node[State] | None"
    born: int  # the expansions before it was generated
    open: bool = True

    def lineage(self) -> "list[Node[State]]":
        """From the root to this node."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]

    def path(self) -> Path[State]:
        return Path(tuple(node.state for node in self.lineage()), self.g)


class Queue(Generic[State]):
    """Open nodes, lowest key first. One that is expanded or superseded drops out by itself."""

    def __init__(self, key: Callable[[Node[State]], tuple[float, ...]]) -> None:
        self._key = key
        self._heap: list[tuple[tuple[float, ...], int, Node[State]]] = []
        self._order = count()

    def push(self, node: Node[State]) -> None:
        heapq.heappush(self._heap, (self._key(node), next(self._order), node))

    def head(self) -> Node[State] | None:
        heap = self._heap
        while heap and not heap[0][2].open:
            heapq.heappop(heap)
        return heap[0][2] if heap else None

    def drop_head(self) -> None:
        heapq.heappop(self._heap)


def by_f(node: Node[State]) -> tuple[float, float]:
    return round(node.f, 9), -node.g


class Tree(Generic[State]):
    """`observe` hears each expansion's one-step errors of h and d (Thayer, Dionne and Ruml)."""

    def __init__(
        self,
        problem: Problem[State],
        start: State,
        *,
        observe: Callable[[float, float], None] | None = None,
        learned: Mapping[State, Estimate] | None = None,
        reopen: bool = True,
    ) -> None:
        self._problem, self._observe, self._reopen = problem, observe, reopen
        self._learned = learned or {}
        estimate = self.estimate(start)
        self.root = Node(start, estimate, 0.0, estimate.h, None, 0)
        self.nodes = {start: self.root}
        self.moves: dict[State, list[tuple[State, float]]] = {}  # out of each expanded state
        self.expansions = 0

    def estimate(self, state: State) -> Estimate:
        if known := self._learned.get(state):
            return known
        h, d = self._problem.estimate(state)
        return Estimate(h, d, h, d)

    def expand(self, node: Node[State]) -> list[Node[State]]:
        """Close the node, and return the children that are new or more cheaply reached."""
        node.open = False
        self.expansions += 1
        moves = self.moves[node.state] = list(self._problem.successors(node.state))
        children, nodes = [], self.nodes
        best, best_f = None, math.inf
        for state, cost in moves:
            g, old = node.g + cost, nodes.get(state)
            estimate = old.estimate if old else self.estimate(state)
            f = g + estimate.h
            if f < best_f and (old is None or old is not node.parent):
                best, best_f = estimate, f
            if old:
                if old.g <= g + TINY or not (old.open or self._reopen):
                    continue
                old.open = False
            child = nodes[state] = Node(state, estimate, g, f, node, self.expansions)
            children.append(child)
        if self._observe and best:
            self._observe(best_f - node.f, 1 + best.d - node.estimate.d)
        return children

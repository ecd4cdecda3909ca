"""Real-time search: look ahead a fixed number of expansions, learn, and commit to a move."""

import heapq
from collections import defaultdict
from itertools import count
from typing import Generic

from assist_nodes.solvers.search.problem import Problem, State
from assist_nodes.solvers.search.tree import Estimate, Node, Queue, Tree, by_f


class LssLrtaStar(Generic[State]):
    """LSS-LRTA* (Koenig and Sun, 2009). One agent serves one problem, since it learns its h."""

    def __init__(self, problem: Problem[State], *, lookahead: int) -> None:
        if lookahead < 1:
            raise ValueError("the lookahead must be at least 1")
        self._problem, self._lookahead = problem, lookahead
        self._learned: dict[State, Estimate] = {}

    def decide(self, state: State) -> list[State] | None:
        """The states from here to the best target, of which the caller takes one or more.

        None means that no goal can be reached, which is seen only if the lookahead runs dry.
        """
        tree, queue = Tree(self._problem, state, learned=self._learned), Queue[State](by_f)
        queue.push(tree.root)
        while (node := queue.head()) and not self._stops_at(node, tree):
            for child in tree.expand(node):
                queue.push(child)
        self._learn(tree)
        return list(node.path().states[1:]) if node else None

    def _stops_at(self, node: Node[State], tree: Tree[State]) -> bool:
        return tree.expansions >= self._lookahead or self._problem.is_goal(node.state)

    def _h_hat(self, estimate: Estimate) -> float:
        return estimate.h

    def _learn(self, tree: Tree[State]) -> None:
        """Dijkstra's algorithm from the frontier inwards. A state takes its best child's doubt."""
        into: defaultdict[State, list[tuple[State, float]]] = defaultdict(list)
        unsettled = {state for state in tree.moves if not tree.nodes[state].open}
        for state, moves in tree.moves.items():
            for child, cost in moves:
                into[child].append((state, cost))
        order = count()
        heap = [
            (self._h_hat(node.estimate), next(order), node.state, node.estimate)
            for node in tree.nodes.values()
            if node.open
        ]
        heapq.heapify(heap)
        offers: dict[State, float] = {}
        while heap and unsettled:
            h_hat, _, state, estimate = heapq.heappop(heap)
            if state in unsettled:
                unsettled.remove(state)
                self._learned[state] = estimate
            elif state in offers:
                continue
            h, d, guessed_h, guessed_d = estimate
            for parent, cost in into[state]:
                offer = h_hat + cost
                if parent in unsettled and (parent not in offers or offer < offers[parent]):
                    offers[parent] = offer
                    inherited = Estimate(h + cost, d + 1, guessed_h, guessed_d)
                    heapq.heappush(heap, (offer, next(order), parent, inherited))

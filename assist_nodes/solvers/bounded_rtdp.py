"""Bounded real-time dynamic programming (McMahan, Likhachev and Gordon, ICML 2005)."""

import math
from random import Random
from typing import Generic, Protocol

from assist_nodes.solvers.mdp import ActionT, Choice, Mdp, StateT

_TAU = 10.0  # a trial ends where the gap ahead is this many times less than the start's
_DEEPEST = 1000


class BoundedMdp(Mdp[StateT, ActionT], Protocol[StateT, ActionT]):
    def bounds(self, state: StateT) -> tuple[float, float]:
        """Finite costs below and above that of the best policy from a state that is no goal."""


class BoundedRtdp(Generic[StateT, ActionT]):
    """Keeps its bounds between calls, so that following a plan costs no more backups."""

    def __init__(
        self,
        mdp: BoundedMdp[StateT, ActionT],
        rng: Random,
        *,
        tolerance: float,
        budget: float = math.inf,
    ) -> None:
        """Each `choose` ends once the bounds are within `tolerance`, or past `budget` backups."""
        self.backups = 0
        self._mdp, self._rng, self._tolerance, self._budget = mdp, rng, tolerance, budget
        self._bounds: dict[StateT, tuple[float, float]] = {}
        self._choices: dict[StateT, list[Choice[StateT, ActionT]]] = {}

    def choose(self, state: StateT) -> Choice[StateT, ActionT] | None:
        """The choice with the best upper bound. A goal or a dead end has none."""
        limit = self.backups + self._budget
        while self._gap(state) > self._tolerance and self.backups < limit:
            self._trial(state)
        if self._mdp.is_goal(state):
            return None
        return min(self._options(state), key=lambda one: self._expected(one)[::-1], default=None)

    def bounds(self, state: StateT) -> tuple[float, float]:
        if (known := self._bounds.get(state)) is None:
            known = (0.0, 0.0) if self._mdp.is_goal(state) else self._mdp.bounds(state)
            self._bounds[state] = known
        return known

    def _trial(self, start: StateT) -> None:
        state, trail = start, list[StateT]()
        while len(trail) < _DEEPEST and (hopeful := self._back_up(state)):
            trail.append(state)
            weights = [chance * self._gap(to) for to, chance in hopeful.outcomes]
            if sum(weights) <= self._gap(start) / _TAU:
                break
            state = self._rng.choices(hopeful.outcomes, weights)[0][0]
        for state in reversed(trail):
            self._back_up(state)

    def _back_up(self, state: StateT) -> Choice[StateT, ActionT] | None:
        """One Bellman backup of both bounds. Returns the choice with the best lower bound."""
        self.backups += 1
        lower, upper = self.bounds(state)
        hopeful, least = None, math.inf
        for choice in self._options(state):
            low, high = self._expected(choice)
            upper = min(upper, high)
            if low < least:
                hopeful, least = choice, low
        self._bounds[state] = min(max(lower, least), upper), upper
        return hopeful

    def _expected(self, choice: Choice[StateT, ActionT]) -> tuple[float, float]:
        low = high = choice.cost
        for state, chance in choice.outcomes:
            lower, upper = self.bounds(state)
            low, high = low + chance * lower, high + chance * upper
        return low, high

    def _gap(self, state: StateT) -> float:
        lower, upper = self.bounds(state)
        return upper - lower

    def _options(self, state: StateT) -> list[Choice[StateT, ActionT]]:
        if state not in self._choices:
            self._choices[state] = list(self._mdp.choices(state))
        return self._choices[state]

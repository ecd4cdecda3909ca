"""Stochastic shortest-path MDPs, solved by value iteration (Bellman 1957; Puterman 1994, ch. 7)."""

import math
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

StateT = TypeVar("StateT", bound=Hashable)
ActionT = TypeVar("ActionT")

_TIE = 1e-6


@dataclass(frozen=True, slots=True)
class Choice(Generic[StateT, ActionT]):
    """An action, its positive cost, and the states that it leads to with their probabilities."""

    action: ActionT
    cost: float
    outcomes: Sequence[tuple[StateT, float]]


class Mdp(Protocol[StateT, ActionT]):
    def is_goal(self, state: StateT) -> bool: ...

    def choices(self, state: StateT) -> Iterable[Choice[StateT, ActionT]]:
        """Of two that are equally good, the policy takes the first."""


@dataclass(frozen=True, slots=True)
class Solution(Generic[StateT, ActionT]):
    """A state from which no policy is sure to reach a goal has an infinite value and no choice."""

    values: dict[StateT, float]
    policy: dict[StateT, Choice[StateT, ActionT]]


def value_iteration(
    mdp: Mdp[StateT, ActionT], start: StateT, *, tolerance: float = 1e-9
) -> Solution[StateT, ActionT]:
    """Iterate V(s) = min_a [c(s, a) + sum_s' P(s' | s, a) V(s')] over what `start` can reach."""
    choices, goals = _explore(mdp, start)
    safe = _safe_choices(choices, goals)
    values = dict.fromkeys(choices, math.inf) | dict.fromkeys([*safe, *goals], 0.0)

    def expected(choice: Choice[StateT, ActionT]) -> float:
        return choice.cost + sum([chance * values[state] for state, chance in choice.outcomes])

    residual = math.inf
    while residual > tolerance:
        residual = 0.0
        for state, options in safe.items():
            value = min(map(expected, options))
            residual = max(residual, abs(value - values[state]) / value)
            values[state] = value
    policy = {
        state: next(one for one in options if expected(one) <= values[state] * (1 + _TIE))
        for state, options in safe.items()
    }
    return Solution(values, policy)


def _explore(
    mdp: Mdp[StateT, ActionT], start: StateT
) -> tuple[dict[StateT, list[Choice[StateT, ActionT]]], list[StateT]]:
    choices, goals = {}, []
    found, queue = {start}, [start]
    for state in queue:
        if mdp.is_goal(state):
            goals.append(state)
            continue
        choices[state] = list(mdp.choices(state))
        for choice in choices[state]:
            if choice.cost <= 0:
                raise ValueError(f"{choice.action!r} must cost more than nothing")
            for outcome, _ in choice.outcomes:
                if outcome not in found:
                    found.add(outcome)
                    queue.append(outcome)
    return choices, goals


def _safe_choices(
    choices: dict[StateT, list[Choice[StateT, ActionT]]], goals: list[StateT]
) -> dict[StateT, list[Choice[StateT, ActionT]]]:
    """Drop the choices that risk a dead end, where the values would grow for ever.

    The states come out nearest to a goal first, which is the quickest order to sweep them in.
    """
    while True:
        sources: dict[StateT, list[StateT]] = {}
        for state, options in choices.items():
            for choice in options:
                for outcome, _ in choice.outcomes:
                    sources.setdefault(outcome, []).append(state)
        alive, queue = set(goals), list(goals)
        for state in queue:
            for source in sources.get(state, ()):
                if source not in alive:
                    alive.add(source)
                    queue.append(source)
        safe = {
            state: [one for one in choices[state] if all(to in alive for to, _ in one.outcomes)]
            for state in queue[len(goals) :]
        }
        if len(safe) == len(choices):
            return safe
        choices = safe

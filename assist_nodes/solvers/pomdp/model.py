"""A POMDP with named states, actions and observations (Kaelbling, Littman and Cassandra, 1998)."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from assist_nodes.solvers.pomdp.arrays import Floats, Ints, offsets, runs, shares, totals
from assist_nodes.solvers.pomdp.dynamics import Dynamics, Outcomes

_ROUNDING = 1e-6


class Transitions(NamedTuple):
    """One entry for each non-zero T(s, a, s'), sorted by origin."""

    origin: Ints  # action * states + state
    target: Ints
    chance: Floats


@dataclass(frozen=True, eq=False, kw_only=True)
class Pomdp:
    states: tuple[str, ...]
    actions: tuple[str, ...]
    observations: tuple[str, ...]
    transitions: Transitions
    emission: Floats  # [action, next state, observation]
    reward: Floats  # [action, state]
    start: Floats
    discount: float

    @classmethod
    def from_arrays(
        cls,
        *,
        states: Sequence[str],
        actions: Sequence[str],
        observations: Sequence[str],
        transition: ArrayLike,
        emission: ArrayLike,
        reward: ArrayLike,
        discount: float,
        start: ArrayLike | None = None,
    ) -> "Pomdp":
        """From transition[a, s, s'], emission[a, s', z] and reward[a, s]. The start is uniform
        unless given. Raises ValueError, naming the row, if these are not a POMDP."""
        dense = np.asarray(transition, float)
        _check_shape("transition", dense, len(actions), len(states), len(states))
        rows = dense.reshape(-1, len(states))
        origin, target = np.nonzero(rows)
        return cls(
            states=tuple(states),
            actions=tuple(actions),
            observations=tuple(observations),
            transitions=Transitions(origin, target, rows[origin, target]),
            emission=np.array(emission, float),
            reward=np.array(reward, float),
            start=shares(np.ones(len(states))) if start is None else np.array(start, float),
            discount=discount,
        )

    def __post_init__(self) -> None:
        for names in (self.states, self.actions, self.observations):
            if not names or len(set(names)) < len(names):
                raise ValueError("states, actions and observations each need distinct names")
        size = len(self.actions), len(self.states)
        _check_shape("emission", self.emission, *size, len(self.observations))
        _check_shape("reward", self.reward, *size)
        _check_shape("start", self.start, len(self.states))
        origin, _, chance = self.transitions
        if not all((each >= 0).all() for each in (chance, self.emission, self.start)):
            raise ValueError("a probability is negative, or not a number")
        self._check_sums("transition", totals(origin, chance, self.reward.size))
        self._check_sums("emission", self.emission.sum(axis=2).ravel())
        if abs(self.start.sum() - 1) > _ROUNDING:
            raise ValueError(f"the start sums to {self.start.sum():g}, not 1")
        if not (np.isfinite(self.reward).all() and 0 <= self.discount <= 1):
            raise ValueError("rewards must be finite, and the discount from 0 to 1")

    def _check_sums(self, table: str, sums: Floats) -> None:
        for row in np.flatnonzero(abs(sums - 1) > _ROUNDING)[:1]:
            action, state = divmod(int(row), len(self.states))
            place = f"{self.actions[action]!r} and {self.states[state]!r}"
            raise ValueError(f"the {table} row of {place} sums to {sums[row]:g}, not 1")

    def moves(self, action: int) -> Transitions:
        """One action's transitions, with the state alone as origin."""
        first = action * len(self.states)
        origin, target, chance = self.transitions
        part = slice(*np.searchsorted(origin, [first, first + len(self.states)]))
        return Transitions(origin[part] - first, target[part], chance[part])

    @cached_property
    def dynamics(self) -> Dynamics:
        outcomes = join(self.transitions, self.emission)
        return Dynamics(outcomes, self.reward, self.start, self.discount, len(self.observations))

    @cached_property
    def fingerprint(self) -> str:
        """Changes with any name or number, so that it can key a cache of policies."""
        names = self.states, self.actions, self.observations, float(self.discount)
        digest = hashlib.sha256(repr(names).encode())
        for array in (*self.transitions, self.emission, self.reward, self.start):
            digest.update((array.astype("<f8").round(10) + 0.0).tobytes())
        return digest.hexdigest()


def join(transitions: Transitions, emission: Floats) -> Outcomes:
    """P(s', z | s, a) = T(s, a, s') O(s', a, z), with the rounding of each row taken out."""
    actions, states, observations = emission.shape
    rows = emission.reshape(-1, observations)
    arrival, observation = np.nonzero(rows)
    origin, target, chance = transitions
    move, entry = runs(offsets(arrival, len(rows)), origin - origin % states + target)
    joint = chance[move] * rows[arrival, observation][entry]
    joint /= totals(origin[move], joint, actions * states)[origin[move]]
    return Outcomes(origin[move], observation[entry], target[move], joint)


def _check_shape(name: str, array: Floats, *shape: int) -> None:
    if array.shape != shape:
        raise ValueError(f"{name} has the shape {array.shape}, not {shape}")

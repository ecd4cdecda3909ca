"""Beliefs about the true cost to a goal: assumed normal, or learned from solved examples."""

import math
from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import ArrayLike

from assist_nodes.solvers.search.tree import Estimate

_MOST_D_ERROR = 0.9  # at 1, the goal would never come nearer
_ROOT_2, _ROOT_TAU = math.sqrt(2), math.sqrt(math.tau)


def normal_below(value: float, spread: float) -> float:
    """The chance that a normal variable with mean 0 is at most `value`."""
    return 0.5 * math.erfc(-value / (spread * _ROOT_2)) if spread else float(value >= 0)


class Belief(NamedTuple):
    """The cost is `mean` plus `scale` times a draw from `shape`, or from a standard normal."""

    mean: float
    scale: float
    shape: Sequence[float] = ()  # equally likely values, in order, with mean 0

    def narrowed(self, share: float) -> "Belief":
        return Belief(self.mean, self.scale * (1 - share), self.shape)

    def regret(self, other: "Belief") -> float:
        """E[max(0, this - other)], for independent beliefs of one kind."""
        lead = self.mean - other.mean
        if not self.shape:
            spread = math.hypot(self.scale, other.scale)
            if not spread:
                return max(lead, 0.0)
            density = math.exp(-0.5 * (lead / spread) ** 2) / _ROOT_TAU
            return lead * normal_below(lead, spread) + spread * density
        theirs, size = other.shape, len(other.shape)
        total, below, their_sum = 0.0, 0, 0.0
        for value in self.shape:
            mine = lead + self.scale * value
            while below < size and other.scale * theirs[below] < mine:
                their_sum += other.scale * theirs[below]
                below += 1
            total += below * mine - their_sum
        return total / (size * len(self.shape))


class Beliefs(Protocol):
    def excess(self, estimate: Estimate) -> float:
        """By how much the true cost is expected to exceed h, so h-hat minus h."""

    def about(self, f: float, estimate: Estimate) -> Belief:
        """The cost of the best solution through a node."""

    def observe(self, h_error: float, d_error: float) -> None: ...

    def refresh(self) -> None:
        """Take in what was observed. Until then nothing changes, so queues stay in order."""


class OneStepErrors:
    """Normal beliefs, from the mean errors of h and d over single steps of this very search.

    `trust` is the number of errors of zero to begin with. A d error counts as at most one step.
    """

    def __init__(self, *, trust: int = 100) -> None:
        self._samples = trust
        self._h_sum = self._d_sum = 0.0
        self._h_error, self._stretch = 0.0, 1.0

    def observe(self, h_error: float, d_error: float) -> None:
        self._samples += 1
        self._h_sum += max(h_error, 0.0)
        self._d_sum += min(max(d_error, 0.0), 1.0)

    def refresh(self) -> None:
        self._h_error = self._h_sum / self._samples
        self._stretch = 1 / (1 - min(self._d_sum / self._samples, _MOST_D_ERROR))

    def d_hat(self, estimate: Estimate) -> float:
        return estimate.guessed_d * self._stretch

    def excess(self, estimate: Estimate) -> float:
        return self._h_error * estimate.guessed_d * self._stretch

    def about(self, f: float, estimate: Estimate) -> Belief:
        excess = self.excess(estimate)
        return Belief(f + excess, excess / 2)


class LearnedBeliefs:
    """For each band of h, the true costs seen in examples (Fickert et al., AAAI 2020).

    A band with no example borrows from the nearest lower one. A goal has no doubt.
    """

    def __init__(
        self, h: ArrayLike, true_costs: ArrayLike, *, band: float, points: int = 8
    ) -> None:
        self._band = band
        excesses = np.subtract(true_costs, h)
        bands = np.ceil(np.divide(h, band))
        self._table: list[tuple[float, list[float]]] = [(0.0, [0.0])]
        for number in range(1, int(bands.max(initial=0)) + 1):
            seen = np.sort(excesses[bands == number])
            if seen.size:
                # Each point is the mean of an equal share, which keeps the weight of a long tail.
                values = np.repeat(seen, points).reshape(points, -1).mean(axis=1)
                self._table.append((float(seen.mean()), (values - seen.mean()).tolist()))
            else:
                self._table.append(self._table[-1])

    def excess(self, estimate: Estimate) -> float:
        return self._row(estimate)[0]

    def about(self, f: float, estimate: Estimate) -> Belief:
        excess, shape = self._row(estimate)
        return Belief(f + excess, 1.0, shape)

    def observe(self, h_error: float, d_error: float) -> None:
        """All was learned beforehand."""

    def refresh(self) -> None:
        """All was learned beforehand."""

    def _row(self, estimate: Estimate) -> tuple[float, list[float]]:
        return self._table[min(math.ceil(estimate.guessed_h / self._band), len(self._table) - 1)]

"""A hidden Markov model whose states are the steps of activities, and its forward filter."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from assist_nodes.recognition.arrays import Floats, Ints, shares

HALF_HOURS = 48

_STEP_PRIOR = 0.1
_TOWARDS_ACTIVITY, _TOWARDS_ALL = 10.0, 5.0  # observations' worth of smoothing


@dataclass(frozen=True, slots=True)
class Hmm:
    """State `a * steps + s` is step `s` of activity `a`.

    An observation is a few symbols, which are independent given the state.
    """

    start: Floats
    transition: Floats  # [from, to]
    emission: Floats  # [symbol, state]

    def forward(self, belief: Floats | None, symbols: Sequence[int]) -> Floats:
        """Equation 20 of Rabiner's tutorial (1989), normalised. There is no belief at first."""
        return self.weigh(self.start if belief is None else belief @ self.transition, symbols)

    def weigh(self, predicted: Floats, symbols: Sequence[int]) -> Floats:
        for symbol in symbols:
            predicted = predicted * self.emission[symbol]
        return shares(predicted)


def episode_numbers(labels: Ints) -> Ints:
    return np.cumsum(np.diff(labels, prepend=labels[:1]) != 0)


def spread_over_steps(labels: Ints, steps: int) -> Floats:
    """How much each observation belongs to each step, by how far it is through its episode."""
    episode = episode_numbers(labels)
    lengths = np.bincount(episode)
    first = np.cumsum(lengths) - lengths
    through = (np.arange(len(labels)) - first[episode] + 0.5) / lengths[episode]
    return shares(np.exp(-((through[:, None] * steps - np.arange(steps) - 0.5) ** 2)))


def count_transitions(labels: Ints, weights: Floats, activities: int) -> Floats:
    """[from, to], where a move that was never seen keeps a small chance."""
    steps = weights.shape[1]
    pair = labels[:-1] * activities + labels[1:]
    counts = np.empty((activities, steps, activities, steps))
    for old, new in np.ndindex(steps, steps):
        both = weights[:-1, old] * weights[1:, new]
        counts[:, old, :, new] = np.bincount(pair, both, activities**2).reshape(activities, -1)
    own = np.eye(activities)[:, None, :, None]
    counts += _STEP_PRIOR * (own + 1 / (activities * steps))
    return shares(counts.reshape(activities * steps, -1))


def count_emissions(
    symbols: Ints, kinds: int, labels: Ints, weights: Floats, activities: int
) -> Floats:
    """A step's counts lean on its activity's, and those on the whole log's."""
    cell = symbols * activities + labels
    by_step = [np.bincount(cell, column, kinds * activities) for column in weights.T]
    counts = np.stack(by_step, -1).reshape(kinds, activities, -1)
    overall = shares(counts.sum((1, 2), keepdims=True) + 0.5, 0)
    by_activity = shares(counts.sum(2, keepdims=True) + _TOWARDS_ALL * overall, 0)
    return shares(counts + _TOWARDS_ACTIVITY * by_activity, 0).reshape(kinds, -1)


def count_hours(hours: Floats, labels: Ints, weights: Floats, activities: int) -> Floats:
    """[half hour, activity]: when each activity happens, blurred by an hour or so."""
    cell = (2 * hours).astype(int) * activities + labels
    counts = np.bincount(cell, weights, HALF_HOURS * activities).reshape(HALF_HOURS, -1)
    blur = np.exp(-(np.fft.fftfreq(HALF_HOURS, 1 / HALF_HOURS) ** 2) / 8)
    blurs = np.array([np.roll(shares(blur), shift) for shift in range(HALF_HOURS)])
    return shares(blurs @ counts + 0.3 / HALF_HOURS, 0)

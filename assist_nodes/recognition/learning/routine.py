"""Learns the routine HMM by counting, and the choice of the next activity by regression."""

from collections.abc import Sequence
from math import exp

import numpy as np
from scipy.optimize import minimize

from assist_nodes.events.base import HOUR
from assist_nodes.recognition import hmm
from assist_nodes.recognition.arrays import Floats, Ints, shares, softmax
from assist_nodes.recognition.changes import Change
from assist_nodes.recognition.routine import GAP_EDGES, REMEMBERED_FOR, Routine

_STEPS = 7
# Successive changes are far from independent, so each one's evidence is discounted.
_ACTIVE_POWER, _INACTIVE_POWER, _GAP_POWER, _HOUR_POWER = 0.8, 0.35, 0.5, 0.1
_NEVER_ITSELF = -30.0
_PENALTY = 0.25


def learn_routine(
    changes: Sequence[Change], gaps: Floats, labels: Ints, *, channels: int, activities: int
) -> Routine:
    """`gaps` are the seconds since the change before, and infinite where a log starts."""
    weights = hmm.spread_over_steps(labels, _STEPS)
    blocks = np.eye(activities).repeat(_STEPS, 0).repeat(_STEPS, 1)
    transition = hmm.count_transitions(labels, weights, activities)
    leave = (transition * (1 - blocks)).sum(1)
    switch = np.flatnonzero((np.diff(labels, prepend=-1) != 0) | np.isinf(gaps))
    entries = np.full((activities, _STEPS), 0.1)
    np.add.at(entries, labels[switch], weights[switch])

    def counted(symbols: Ints, kinds: int) -> Floats:
        return hmm.count_emissions(symbols, kinds, labels, weights, activities)

    episode = hmm.episode_numbers(labels)
    hours = np.array([change.hour for change in changes])
    by_hour = hmm.count_hours(hours, labels, 1 / np.bincount(episode)[episode], activities)
    by_hour = shares(by_hour + by_hour.mean(1, keepdims=True) / 4, 0)
    by_change = counted(np.array([change.symbol for change in changes]), 2 * channels)
    emission = np.vstack(
        [
            by_change ** np.tile([_INACTIVE_POWER, _ACTIVE_POWER], channels)[:, None],
            counted(np.digitize(gaps, GAP_EDGES), len(GAP_EDGES) + 1) ** _GAP_POWER,
            by_hour.repeat(_STEPS, 1) ** _HOUR_POWER,
        ]
    )

    episodes = np.bincount(labels[switch], minlength=activities) + 1
    stride = 1 - np.exp(-episodes / (np.bincount(labels, minlength=activities) + 1))
    follows, by_done = _succession(labels, gaps, switch, stride, np.log(by_hour), hours)
    inner = (shares(entries.ravel()), transition * blocks, emission)
    chain = hmm.Hmm(*(part.astype(np.float32) for part in inner))
    rest = (leave.reshape(-1, _STEPS), shares(entries), follows, np.log(by_hour), by_done)
    return Routine(chain, *(part.astype(np.float32) for part in (*rest, np.diag(stride))))


def _succession(
    labels: Ints, gaps: Floats, switch: Ints, stride: Floats, by_hour: Floats, hours: Floats
) -> tuple[Floats, Floats]:
    """Multinomial regression of the next activity on how much of each has been done."""
    size = len(stride)
    done, seen = np.zeros(size), np.empty((len(switch), size))
    for row, (first, end) in enumerate(zip(switch, [*switch[1:], len(labels)], strict=True)):
        done *= np.isfinite(gaps[first])
        seen[row], own = done, labels[first]
        done *= exp(-np.minimum(gaps[first:end], 30 * HOUR).sum() / REMEMBERED_FOR)
        done[own] = 1 - (1 - done[own]) * (1 - stride[own]) ** (end - first)
    inside = np.isfinite(gaps[switch]) & (switch > 0)
    seen, old, new = seen[inside], labels[switch[inside] - 1], labels[switch[inside]]

    eye = np.eye(size)
    counts = np.zeros((size, size))
    np.add.at(counts, (old, new), 1)
    follows = np.log(shares(counts + size / 2 * shares(counts.sum(0) + 0.5))) + _NEVER_ITSELF * eye
    offset = follows[old] + by_hour[(2 * hours[switch[inside]]).astype(int)]

    def unpack(flat: Floats) -> tuple[Floats, Floats]:
        # The last weight is common to all: what is done is seldom taken up again.
        return flat[:size], flat[size:-1].reshape(size, size) + flat[-1] * eye

    def loss(flat: Floats) -> tuple[float, Floats]:
        bias, by_done = unpack(flat)
        chances = softmax(offset + bias + seen @ by_done)
        error, penalty = chances - eye[new], _PENALTY * np.r_[flat[:-1], flat[-1] / 20]
        slope = seen.T @ error
        value = penalty @ flat / 2 - np.log(chances[np.arange(len(new)), new]).sum()
        return value, np.r_[error.sum(0), slope.ravel(), np.trace(slope)] + penalty

    start = np.zeros(size * (size + 1) + 1)
    bias, by_done = unpack(minimize(loss, start, jac=True, method="L-BFGS-B", tol=1e-5).x)
    return follows + bias, by_done

"""Sets how the experts are joined, from their answers on changes that they did not learn from."""

import numpy as np
from scipy.optimize import minimize

from assist_nodes.recognition.arrays import Floats, Ints, softmax
from assist_nodes.recognition.model import choose

_USUAL_WEIGHTS = np.array([0.35, 0.5, 0.15])
_PULL = 0.3  # towards the usual weights
_FAVOUR = 0.25
_SWITCHES = 1.2  # for each true one; on later days it may be a fifth more
_WIDEST_MARGIN = 4.0


def fit_weights(scores: Floats, labels: Ints) -> Floats:
    """The least log loss. `scores` are log chances, by [change, activity, expert]."""
    every = len(labels) // 20_000 + 1
    scores, truth = scores[::every], np.eye(scores.shape[1])[labels[::every]]

    def loss(weights: Floats) -> tuple[float, Floats]:
        chances, off = softmax(scores @ weights), weights - _USUAL_WEIGHTS
        slope = np.tensordot(chances - truth, scores) / len(truth)
        value = -np.log(chances[truth > 0]).mean() + _PULL * off @ off / 2
        return value, slope + _PULL * off

    weights: Floats = minimize(loss, _USUAL_WEIGHTS, jac=True, bounds=[(0, 1)] * 3).x
    return weights


def favour_rare(labels: Ints, activities: int) -> Floats:
    """A short activity matters as much as a long one, though it makes fewer changes."""
    counts: Floats = np.bincount(labels, minlength=activities) + 20.0
    return -_FAVOUR * np.log(counts)


def choices(scores: Floats, margin: float) -> Ints:
    current: int | None = None
    return np.array([current := choose(row, current, margin) for row in scores])


def fit_margin(scores: Floats, labels: Ints) -> float:
    """The narrowest margin at which the answers switch little more often than the labels."""
    allowed = _SWITCHES * np.count_nonzero(np.diff(labels))
    low, high = 0.0, _WIDEST_MARGIN
    for _ in range(7):
        middle = (low + high) / 2
        if np.count_nonzero(np.diff(choices(scores, middle))) > allowed:
            low = middle
        else:
            high = middle
    return high

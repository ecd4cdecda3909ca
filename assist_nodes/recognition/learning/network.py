"""Trains the network with AdamW. Homes give few episodes, so noise and decay are strong."""

from collections.abc import Sequence

import numpy as np

from assist_nodes.recognition.arrays import Floats, Ints, shares, softmax
from assist_nodes.recognition.classifiers import Network

_UNITS, _BATCH, _MOST_STEPS, _LEAST_STEPS = 96, 128, 1500, 300
_RATE, _DECAY = 3e-3, 0.7
_INPUT_DROPOUT, _UNIT_DROPOUT, _NOISE = 0.25, 0.2, 0.5
_FACTORS = 64
_BALANCE = 0.3  # rare activities are drawn more often, and the bias is put right afterwards
_DRAWS = 2048  # rows of noise, drawn once and reused, since drawing costs more than learning


def learn_network(
    features: Floats, labels: Ints, rows: Ints, activities: int, rng: np.random.Generator
) -> Network:
    sample = features[rng.choice(rows, 5000)].astype(np.float32)
    mean, spread = sample.mean(0), sample.std(0) + 0.15
    counts = np.bincount(labels[rows], minlength=activities) + 0.1
    steps = int(np.clip(len(rows) // 2, _LEAST_STEPS, _MOST_STEPS))
    batches = rng.choice(rows, (steps, _BATCH), p=shares(counts[labels[rows]] ** -_BALANCE))

    def kept(width: int, dropout: float) -> Floats:
        return (rng.random((_DRAWS, width)) > dropout) / np.float32(1 - dropout)

    width = features.shape[1]
    inputs, units = kept(width, _INPUT_DROPOUT) / spread, kept(_UNITS, _UNIT_DROPOUT)
    noise = _NOISE * rng.standard_normal((_DRAWS, width), np.float32) - mean * inputs
    inner = rng.standard_normal((width, _UNITS), np.float32) / width**0.5
    outer = np.zeros((_UNITS, activities), np.float32)
    inner_bias, outer_bias = np.zeros(_UNITS, np.float32), np.zeros(activities, np.float32)
    adam = _AdamW((inner, inner_bias, outer, outer_bias))
    for step, batch in enumerate(batches):
        first = rng.integers(_DRAWS - _BATCH)
        draw = slice(first, first + _BATCH)
        seen = features[batch] * inputs[draw] + noise[draw]
        summed = seen @ inner + inner_bias
        gate = (summed > 0) * units[draw]
        hidden = summed * gate
        error = softmax(hidden @ outer + outer_bias)
        error[np.arange(_BATCH), labels[batch]] -= 1
        back = error @ outer.T * gate
        slopes = seen.T @ back, back.sum(0), hidden.T @ error, error.sum(0)
        adam.descend(slopes, _RATE * min(1, (step + 1) / 50) * (1 - step / steps))
    outer_bias += _BALANCE * np.log(counts)
    return Network(
        inner / spread[:, None],
        np.eye(_UNITS, dtype=np.float32),
        inner_bias - mean / spread @ inner,
        outer,
        outer_bias,
    )


def merge_networks(networks: Sequence[Network], sample: Floats) -> Network:
    """One wide network whose scores are nearly the mean of theirs.

    Its units see only the principal components of their inputs, on this sample of features.
    """
    inner = np.hstack([one.squeeze @ one.inner for one in networks])
    summed = sample @ inner
    mean = summed.mean(0)
    main = np.linalg.svd(summed - mean, full_matrices=False).Vh[:_FACTORS]
    return Network(
        inner @ main.T,
        main,
        np.hstack([one.inner_bias for one in networks]) + mean - mean @ main.T @ main,
        np.vstack([one.outer for one in networks]) / len(networks),
        np.mean([one.outer_bias for one in networks], 0),
    )


class _AdamW:
    """Loshchilov and Hutter, 2019. Biases do not decay."""

    def __init__(self, weights: Sequence[Floats]) -> None:
        self._parts = [(part, np.zeros_like(part), np.zeros_like(part)) for part in weights]

    def descend(self, slopes: Sequence[Floats], rate: float) -> None:
        for (weights, mean, square), slope in zip(self._parts, slopes, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope + 1e-12 - square)
            weights *= 1 - rate * _DECAY * (weights.ndim > 1)
            weights -= rate * mean / (np.sqrt(square) + 1e-4)

"""Learn the observation model from logged dialogues by Baum-Welch (Rabiner, 1989, section III).

The transitions stay fixed, which keeps the meaning of each state. The model's own numbers act as a
Dirichlet prior, so a short log moves them little, and what they rule out stays ruled out.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from assist_nodes.solvers.pomdp.arrays import Floats, Ints, totals
from assist_nodes.solvers.pomdp.belief import predict
from assist_nodes.solvers.pomdp.model import Pomdp

Episode = Sequence[tuple[int, int]]  # (action, observation), turn by turn


@dataclass(frozen=True)
class Learned:
    model: Pomdp
    log_likelihoods: tuple[float, ...]  # of the log, before each iteration
    skipped: int  # episodes that the model rules out


def learn_observations(
    model: Pomdp,
    episodes: Sequence[Episode],
    *,
    starts: Sequence[Floats] | None = None,
    tied: Ints | None = None,
    prior: float = 10.0,
    iterations: int = 30,
    tolerance: float = 1e-5,
) -> Learned:
    """`starts` gives each episode's first belief, and `prior` the model's weight in turns a row.

    Rows with the same label in `tied[action, next state]` share their evidence. By default the
    rows that are equal in `model` do, so mishearing in one room teaches about every room.
    """
    original = model.emission.reshape(-1, len(model.observations))
    labels = original.round(12) if tied is None else tied.reshape(len(original), 1)
    group = np.unique(labels, axis=0, return_inverse=True)[1].ravel()
    history: list[float] = []
    skipped = 0
    for _ in range(iterations):
        counts = np.zeros_like(model.emission)
        scores = [
            _count(model, start, episode, counts)
            for start, episode in zip(
                [model.start] * len(episodes) if starts is None else starts, episodes, strict=True
            )
        ]
        skipped = scores.count(None)
        history.append(sum(score for score in scores if score is not None))
        pooled = np.zeros_like(original)
        np.add.at(pooled, group, counts.reshape(original.shape))
        weights = (pooled[group] + prior * original) * (original > 0)
        sums = weights.sum(axis=1, keepdims=True)
        rows = np.divide(weights, sums, out=original.copy(), where=sums > 0)
        change = abs(rows - model.emission.reshape(rows.shape)).max()
        model = replace(model, emission=rows.reshape(counts.shape))
        if change < tolerance:
            break
    return Learned(model, tuple(history), skipped)


def _count(model: Pomdp, belief: Floats, episode: Episode, counts: Floats) -> float | None:
    """Add one episode's expected counts, by scaled forward and backward passes, and give its
    log-likelihood."""
    forward = []
    for action, observation in episode:
        joint = predict(model, belief, action) * model.emission[action, :, observation]
        if not (scale := joint.sum()) > 0:
            return None
        belief = joint / scale
        forward.append((action, observation, belief, scale))
    backward: Floats = np.ones(len(belief))
    for action, observation, belief, scale in reversed(forward):
        counts[action, :, observation] += belief * backward
        # States that the past rules out are dropped, or their weights could overflow.
        ahead = backward * (belief > 0) * model.emission[action, :, observation] / scale
        origin, target, chance = model.moves(action)
        backward = totals(origin, chance * ahead[target], len(belief))
    return float(sum(np.log(scale) for *_, scale in forward))

"""Belief tracking: b'(s') ∝ O(s', a, z) Σ_s T(s, a, s') b(s)."""

import numpy as np

from assist_nodes.solvers.pomdp.arrays import Floats, shares, totals
from assist_nodes.solvers.pomdp.model import Pomdp


def predict(model: Pomdp, belief: Floats, action: int) -> Floats:
    """The belief after acting, before anything is observed."""
    origin, target, chance = model.moves(action)
    return totals(target, belief[origin] * chance, len(belief))


def update(model: Pomdp, belief: Floats, action: int, observation: int | Floats) -> Floats:
    """The belief after an observation, or after a likelihood for each observation.

    The world may do what the model rules out. The belief then starts again from the observation
    alone or, if no state could give that observation, ignores it.
    """
    emission = model.emission[action]
    likelihood = emission @ observation if np.ndim(observation) else emission[:, int(observation)]
    predicted = predict(model, belief, action)
    options = predicted * likelihood, likelihood, predicted
    return shares(next(each for each in options if each.sum() > 0))

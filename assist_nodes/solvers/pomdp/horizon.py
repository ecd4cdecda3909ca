"""A finite horizon, as an endless problem with the step number in the state."""

from dataclasses import replace

import numpy as np

from assist_nodes.solvers.pomdp.dynamics import Dynamics, Outcomes
from assist_nodes.solvers.pomdp.limits import MOST_CELLS, MOST_NAMES, MOST_STEPS


def longest_horizon(dynamics: Dynamics) -> int:
    actions, observations, states = dynamics.shape
    cells = max(actions * observations * states, len(dynamics.outcomes.chance))
    return max(1, min(MOST_STEPS, MOST_CELLS // cells, MOST_NAMES["states"] // states))


def unroll(dynamics: Dynamics, horizon: int) -> Dynamics:
    """State s at step t becomes t * states + s, and one last state follows the final step.

    The discount drops below 1 and later rewards grow to match, so every return stays the same.
    """
    if not 1 <= horizon <= longest_horizon(dynamics):
        raise ValueError(f"this model's horizon is from 1 to {longest_horizon(dynamics)}")
    actions, _, states = dynamics.shape
    last, step = horizon * states, np.arange(horizon)[:, None]
    origin, observation, target, chance = dynamics.outcomes
    moving = (
        origin // states * (last + 1) + step * states + origin % states,
        np.tile(observation, horizon),
        np.minimum((step + 1) * states + target, last),
        np.tile(chance, horizon),
    )
    each = np.arange(actions)
    resting = each * (last + 1) + last, 0 * each, np.full(actions, last), np.ones(actions)
    outcomes = Outcomes(*(np.append(*pair) for pair in zip(moving, resting, strict=True)))
    discount = horizon / (horizon + 1)
    reward = dynamics.reward[:, None] * (dynamics.discount / discount) ** step
    return replace(
        dynamics,
        outcomes=outcomes.take(np.argsort(outcomes.origin, kind="stable")),
        reward=np.pad(reward.reshape(actions, last), [(0, 0), (0, 1)]),
        start=np.pad(dynamics.start, (0, last + 1 - states)),
        discount=discount,
    )

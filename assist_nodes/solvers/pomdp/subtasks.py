"""The POMDP that one subtask faces, once the subtasks below it are solved."""

from dataclasses import replace

import numpy as np

from assist_nodes.solvers.pomdp.arrays import Floats, Ints, runs, totals
from assist_nodes.solvers.pomdp.dynamics import Dynamics

_HANDING_BACK = 0.2  # the chance a step that a shaped subtask is taken to end


def restrict(flat: Dynamics, primitives: Ints) -> Dynamics:
    """Action k in state s does what `primitives[k, s]` does: R(s, k) = R(s, policy_k(s))."""
    states = np.arange(len(flat.start))
    origin, entries = runs(flat.origin_starts, (primitives * len(states) + states).ravel())
    outcomes = flat.outcomes.take(entries)._replace(origin=origin)
    return replace(flat, outcomes=outcomes, reward=flat.reward[primitives, states])


def is_indifferent(local: Dynamics) -> bool:
    """Whether all its actions earn the same in every state."""
    return len(local.reward) > 1 and bool(np.allclose(local.reward, local.reward[0], 1e-9, 0))


def shape(local: Dynamics, potential: Floats) -> Dynamics:
    """R + discount E[potential(s')] - potential(s), of Ng, Harada and Russell (1999).

    Over an endless run that changes no policy, and so breaks no tie. With a shorter discount, it
    is the subtask handing back control at a random step and being paid the potential there. If the
    potential is the flat MDP's value, an action that is optimal in that MDP stays optimal.
    """
    origin, _, target, chance = local.outcomes
    ahead = totals(origin, chance * potential[target], local.reward.size)
    reward = local.reward + local.discount * ahead.reshape(local.reward.shape) - potential
    return replace(local, reward=reward, discount=local.discount * (1 - _HANDING_BACK))

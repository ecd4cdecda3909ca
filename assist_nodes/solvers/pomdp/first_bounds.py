"""Bounds that need no beliefs (Hauskrecht, 2000), each as values by [action, state].

They are sound wherever the iteration stops: the last change, summed over all later steps, is added
to an upper bound or taken from a lower one (MacQueen, 1966).
"""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

from assist_nodes.solvers.pomdp.arrays import Floats, totals
from assist_nodes.solvers.pomdp.budget import Deadline
from assist_nodes.solvers.pomdp.operators import Operators

_MOST_SWEEPS = 5000
_SETTLED = 1e-5  # of the usual reward


def blind_values(operators: Operators, deadline: Deadline) -> Floats:
    """A lower bound: the value of repeating one action for ever."""
    reward, moves = operators.dynamics.reward, operators.transition.tocoo()
    states = reward.shape[1]
    own = csr_array(
        (moves.data, (moves.row, moves.row - moves.row % states + moves.col)), (reward.size,) * 2
    )
    values, rest = _iterate(operators, lambda q: own @ q.ravel(), np.zeros_like(reward), deadline)
    return values + rest.min(axis=1, keepdims=True)  # type: ignore[no-any-return]


def mdp_values(operators: Operators, deadline: Deadline) -> Floats:
    """An upper bound: the value if the state were seen from the next step on."""
    zeros = np.zeros_like(operators.dynamics.reward)
    values, rest = _iterate(operators, lambda q: operators.transition @ q.max(0), zeros, deadline)
    return values + float(rest.max())


def informed_values(operators: Operators, upper: Floats, deadline: Deadline) -> Floats:
    """The fast informed bound, a tighter one: the state is seen one step late."""
    _, observations, states = operators.dynamics.shape
    origin, observation, target, chance = operators.dynamics.outcomes
    branches, row = np.unique(origin * observations + observation, return_inverse=True)
    matrix = csr_array((chance, (row, target)), (len(branches), states))
    owner = branches // observations

    def ahead(values: Floats) -> Floats:
        return totals(owner, np.maximum.reduce([matrix @ each for each in values]), values.size)

    values, rest = _iterate(operators, ahead, upper, deadline)
    return np.minimum(upper, values + rest.max())  # type: ignore[no-any-return]


def _iterate(
    operators: Operators, ahead: Callable[[Floats], Floats], values: Floats, deadline: Deadline
) -> tuple[Floats, Floats]:
    reward, discount = operators.dynamics.reward, operators.dynamics.discount
    settled = _SETTLED * operators.dynamics.usual_reward
    for _ in range(_MOST_SWEEPS):
        before, values = values, reward + discount * ahead(values).reshape(reward.shape)
        rest = (values - before) * (discount / (1 - discount))
        if rest.max() - rest.min() <= settled or deadline.passed:
            break
    return values, rest

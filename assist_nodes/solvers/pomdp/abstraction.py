"""Shrinks a subtask by merging what its own actions cannot tell apart (Pineau's PolCA+)."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from assist_nodes.solvers.pomdp.arrays import Floats, Ints, totals
from assist_nodes.solvers.pomdp.dynamics import Dynamics, Outcomes


def state_classes(dynamics: Dynamics, *, exact: bool = True) -> Ints:
    """Dean and Givan's model minimisation (1997). Start from classes of equal reward, and split
    them while two members differ in P(class, z | s, a). Unless `exact`, z is left out."""
    origin, observation, target, chance = dynamics.outcomes
    reward = dynamics.reward
    classes = _equal_rows(reward.T / (abs(reward).max() or 1))
    while True:
        # Two distributions are compared by their means of one fixed, patternless function.
        marks = _marks(dynamics.observation_count, int(classes.max()) + 1)
        means = totals(origin, chance * marks[observation * exact, classes[target]], reward.size)
        finer = _equal_rows(np.column_stack([classes, means.reshape(reward.shape).T]))
        if finer.max() == classes.max():
            return classes
        classes = finer


def merge_states(dynamics: Dynamics, classes: Ints) -> Dynamics:
    """Each class behaves as the mean of its members."""
    actions, observations, states = dynamics.shape
    origin, observation, target, chance = dynamics.outcomes
    action, state = np.divmod(origin, states)
    sizes = np.bincount(classes)
    count, source = len(sizes), classes[state]
    outcomes = Outcomes(
        action * count + source, observation, classes[target], chance / sizes[source]
    )
    return Dynamics(
        _summed(outcomes, actions, observations, count),
        project(dynamics.reward, classes) / sizes,
        totals(classes, dynamics.start, count),
        dynamics.discount,
        observations,
    )


def merge_observations(dynamics: Dynamics) -> Dynamics:
    """For each action, drop the observations that cannot happen, and merge those whose likelihoods
    are proportional, since they lead to the same belief."""
    actions, observations, states = dynamics.shape
    origin, observation, target, chance = dynamics.outcomes
    action, state = np.divmod(origin, states)
    branch, count = action * observations + observation, actions * observations
    mass = totals(branch, chance, count).reshape(actions, -1)
    means = [
        totals(branch, chance * left[state] * right[target], count).reshape(actions, -1)
        for left, right in _marks(4, states).reshape(2, 2, states)
    ]
    merged = np.zeros((actions, observations), int)
    for each in range(actions):
        seen = mass[each] > 0
        ratios = [mean[each, seen] / mass[each, seen] for mean in means]
        merged[each, seen] = _equal_rows(np.column_stack(ratios))
    left = int(merged.max()) + 1
    outcomes = Outcomes(origin, merged.ravel()[branch], target, chance)
    return replace(
        dynamics, outcomes=_summed(outcomes, actions, left, states), observation_count=left
    )


def project(rows: Floats, classes: Ints) -> Floats:
    """Sum each row over the members of each class."""
    members = csr_array((np.ones(len(classes)), (classes, np.arange(len(classes)))))
    return np.ascontiguousarray((members @ rows.T).T)


def _summed(outcomes: Outcomes, actions: int, observations: int, states: int) -> Outcomes:
    origin, observation, target, chance = outcomes
    shape = actions * states, observations * states
    table = csr_array((chance, (origin, observation * states + target)), shape).tocoo()
    column = table.col.astype(int)
    return Outcomes(table.row.astype(int), column // states, column % states, table.data)


def _marks(*shape: int) -> Floats:
    return np.random.default_rng(0).random(shape)


def _equal_rows(table: Floats) -> Ints:
    labels: dict[bytes, int] = {}
    rows = np.ascontiguousarray(table.round(10) + 0.0)
    return np.array([labels.setdefault(row.tobytes(), len(labels)) for row in rows])

"""Small POMDPs, and their exact values by brute force."""

import numpy as np

from assist_nodes.solvers.pomdp.model import Pomdp

TIGER_FILE = """\
# The tiger problem
discount: 0.95
values: reward
states: left right
actions: listen open-left open-right
observations: growl-left growl-right
start: uniform
T: listen
identity
T: open-left
uniform
T: open-right
uniform
O: *
uniform
O: listen
0.85 0.15
0.15 0.85
R: listen : * : * : * -1
R: open-left : left : * : * -100
R: open-left : right : * : * 10
R: open-right : left : * : * 10
R: open-right : right : * : * -100
"""
TIGER_VALUE = 19.37137


def rng(seed=0):
    return np.random.default_rng(seed)


def numbered(transition, emission, reward, discount=0.9, start=None):
    actions, states, observations = np.shape(emission)
    return Pomdp.from_arrays(
        states=[f"s{k}" for k in range(states)],
        actions=[f"a{k}" for k in range(actions)],
        observations=[f"z{k}" for k in range(observations)],
        transition=transition,
        emission=emission,
        reward=reward,
        discount=discount,
        start=start,
    )


def tiger(heard=0.85):
    even = np.full((2, 2), 0.5)
    return Pomdp.from_arrays(
        states=["left", "right"],
        actions=["listen", "open-left", "open-right"],
        observations=["growl-left", "growl-right"],
        transition=[np.eye(2), even, even],
        emission=[[[heard, 1 - heard], [1 - heard, heard]], even, even],
        reward=[[-1, -1], [-100, 10], [10, -100]],
        discount=0.95,
    )


def random_model(seed, states=4, actions=3, observations=2, discount=0.9):
    random = rng(seed)

    def rows(*shape):
        weights = random.random(shape) ** 3
        weights *= (random.random(shape) < 0.5) | (weights == weights.max(-1, keepdims=True))
        return weights / weights.sum(-1, keepdims=True)

    tables = rows(actions, states, states), rows(actions, states, observations)
    return numbered(*tables, random.normal(size=(actions, states)), discount, rows(states))


def transition_array(model):
    dense = np.zeros((model.reward.size, len(model.states)))
    dense[model.transitions.origin, model.transitions.target] = model.transitions.chance
    return dense.reshape(len(model.actions), len(model.states), -1)


def exact_value(model, steps):
    """Expectimax over the whole tree of beliefs, a level at a time."""
    joint = np.einsum("ast,atz->sazt", transition_array(model), model.emission)

    def values(beliefs, left):
        worth = beliefs @ model.reward.T
        if left > 1:
            after = np.tensordot(beliefs, joint, 1)
            ahead = values(after.reshape(-1, len(model.states)), left - 1)
            worth += model.discount * ahead.reshape(after.shape[:3]).sum(2)
        return worth.max(1)

    return values(model.start[None], steps)[0]

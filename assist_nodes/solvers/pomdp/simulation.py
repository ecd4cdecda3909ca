"""The return of any policy, measured by running it in the flat model."""

from dataclasses import dataclass
from math import ceil, log
from typing import Protocol

import numpy as np

from assist_nodes.solvers.pomdp.arrays import Floats, Ints, draw
from assist_nodes.solvers.pomdp.model import Pomdp

_NEGLIGIBLE = 1e-4  # the weight of the steps that are left out
_CELLS_AT_ONCE = 1_000_000


class Actor(Protocol):
    def actions(self, beliefs: Floats) -> Ints:
        """An action for each row of `beliefs`."""


@dataclass(frozen=True, eq=False)
class Returns:
    each: Floats  # the discounted return of each episode

    @property
    def mean(self) -> float:
        return float(self.each.mean())

    @property
    def error(self) -> float:
        """The standard error of the mean."""
        return float(self.each.std(ddof=1) / np.sqrt(len(self.each)))


def simulate(
    model: Pomdp,
    policy: Actor,
    *,
    rng: np.random.Generator,
    episodes: int = 1000,
    steps: int | None = None,
    world: Pomdp | None = None,
) -> Returns:
    """Beliefs follow `model`. States, observations and rewards follow `world`, if that differs,
    which must give no observation that `model` rules out.

    Each step earns the reward expected under the world's exact belief. That has the mean of the
    sampled reward and far less variance.
    """
    if steps is None:
        if model.discount == 1:
            raise ValueError("a discount of 1 needs a number of steps")
        steps = ceil(log(_NEGLIGIBLE) / log(max(model.discount, _NEGLIGIBLE)))
    batch = max(1, _CELLS_AT_ONCE // max(len(model.states), 1000))
    sizes = [min(batch, episodes - done) for done in range(0, episodes, batch)]
    parts = [_run(model, world or model, policy, size, steps, rng) for size in sizes]
    return Returns(np.concatenate(parts))


def loss(
    model: Pomdp, best: Actor, other: Actor, *, rng: np.random.Generator, episodes: int = 1000
) -> Returns:
    """How much less `other` earns than `best`, episode by episode on the same random numbers."""
    seed = rng.integers(2**63)
    first, second = (
        simulate(model, policy, rng=np.random.default_rng(seed), episodes=episodes)
        for policy in (best, other)
    )
    return Returns(first.each - second.each)


def _run(
    model: Pomdp, world: Pomdp, policy: Actor, episodes: int, steps: int, rng: np.random.Generator
) -> Floats:
    beliefs, exact = np.tile(model.start, (episodes, 1)), np.tile(world.start, (episodes, 1))
    states = draw(exact, rng)
    returns = np.zeros(episodes)
    for step in range(steps):
        actions = policy.actions(beliefs)
        returns += world.discount**step * np.einsum("ij,ij->i", exact, world.reward[actions])
        states, observations = world.dynamics.sample(states, actions, rng)
        exact = world.dynamics.advance(exact, actions, observations)
        if world is model:
            beliefs = exact
            continue
        with np.errstate(invalid="ignore"):
            beliefs = model.dynamics.advance(beliefs, actions, observations)
        if np.isnan(beliefs).any():
            raise ValueError("the world gave an observation that the model rules out")
    return returns

"""A POMDP as the solvers see it: no names, and the joint P(s', z | s, a) as a sparse table.

An abstract action has no separate transition and observation model, since the primitive behind it
depends on the state that it leaves. The joint form holds both kinds of action exactly.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from assist_nodes.solvers.pomdp.arrays import Floats, Ints, offsets, runs, shares, totals


class Outcomes(NamedTuple):
    """One entry for each non-zero P(s', z | s, a), sorted by origin."""

    origin: Ints  # action * states + state
    observation: Ints
    target: Ints
    chance: Floats

    def take(self, entries: Ints) -> "Outcomes":
        origin, observation, target, chance = self
        return Outcomes(origin[entries], observation[entries], target[entries], chance[entries])


@dataclass(frozen=True, eq=False)
class Dynamics:
    outcomes: Outcomes
    reward: Floats  # [action, state]
    start: Floats
    discount: float
    observation_count: int

    @property
    def shape(self) -> tuple[int, int, int]:
        """The numbers of actions, observations and states."""
        return len(self.reward), self.observation_count, len(self.start)

    @cached_property
    def usual_reward(self) -> float:
        """The unit of tolerances. A low quantile, so that huge penalties do not loosen them."""
        sizes = np.unique(abs(self.reward[self.reward != 0]))
        return float(sizes[len(sizes) // 4]) if len(sizes) else 1.0

    @cached_property
    def origin_starts(self) -> Ints:
        return offsets(self.outcomes.origin, self.reward.size)

    def sample(self, states: Ints, actions: Ints, rng: np.random.Generator) -> tuple[Ints, Ints]:
        """The next state and the observation of each run."""
        origin = actions * len(self.start) + states
        first, end = self.origin_starts[origin], self.origin_starts[origin + 1]
        low, high = self._cumulative[first], self._cumulative[end]
        found = np.searchsorted(self._cumulative, low + rng.random(len(low)) * (high - low))
        entry = np.minimum(np.maximum(found - 1, first), end - 1)
        return self.outcomes.target[entry], self.outcomes.observation[entry]

    def advance(self, beliefs: Floats, actions: Ints, observations: Ints) -> Floats:
        """Bayes' rule for many beliefs at once. Each observation must be possible."""
        starts, outcomes = self._by_observation
        count = len(self.start)
        held = np.flatnonzero(beliefs > 0)
        run, state = np.divmod(held, count)
        branch = actions * self.observation_count + observations
        asker, entry = runs(starts, branch[run] * count + state)
        mass = beliefs.ravel()[held][asker] * outcomes.chance[entry]
        after = totals(run[asker] * count + outcomes.target[entry], mass, beliefs.size)
        return shares(after.reshape(beliefs.shape))

    @cached_property
    def _cumulative(self) -> Floats:
        return np.concatenate([[0], np.cumsum(self.outcomes.chance)])

    @cached_property
    def _by_observation(self) -> tuple[Ints, Outcomes]:
        actions, observations, states = self.shape
        action, state = np.divmod(self.outcomes.origin, states)
        key = (action * observations + self.outcomes.observation) * states + state
        order = np.argsort(key, kind="stable")
        return offsets(key, actions * observations * states), self.outcomes.take(order)

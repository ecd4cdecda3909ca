"""Raises the lower bound along simulated walks, backing up the deepest beliefs first.

Most walkers follow the current policy. The rest act on the true state as the MDP would (Shani,
Brafman and Shimony, 2007), which finds distant rewards, and all sometimes act at random.
"""

from collections import deque
from collections.abc import Iterator
from math import isfinite

import numpy as np
from scipy.sparse import csr_array

from assist_nodes.solvers.pomdp.arrays import Floats, distinct, draw
from assist_nodes.solvers.pomdp.budget import Deadline
from assist_nodes.solvers.pomdp.first_bounds import blind_values, mdp_values
from assist_nodes.solvers.pomdp.lower import LowerBound
from assist_nodes.solvers.pomdp.operators import Operators
from assist_nodes.solvers.pomdp.patches import Sparse

WALKERS = 16
_GUIDED, _RANDOM = 0.25, 0.1
_FAR_SIGHTED = 0.96
_SEEDS_A_ROUND = 256
_MOST_VECTOR_CELLS = 40_000_000


class Explorer:
    def __init__(
        self, operators: Operators, seeds: Floats, rng: np.random.Generator, deadline: Deadline
    ) -> None:
        """The policy is made good at `seeds`, of which the first is the start."""
        self._dynamics, self._seeds, self._rng = operators.dynamics, seeds, rng
        self.lower = LowerBound(operators, blind_values(operators, deadline.share(0.1)))
        self.mdp = mdp_values(operators, deadline.share(0.2))
        self._guide = self.mdp.argmax(axis=0)
        deepest = np.clip(2_000_000 // seeds.shape[1], 30, 1000)  # limited by memory
        self._depth = int(np.clip(round(1.5 / (1 - self._dynamics.discount)), 10, deepest))
        self.rounds = 0
        self._recent: deque[Sparse] = deque()
        self._kept = self.lower.count

    def round(self, deadline: Deadline, hints: Floats | None = None) -> None:
        """One batch of walks. `hints` are more beliefs that are worth a backup."""
        layers = [self._some_seeds(_SEEDS_A_ROUND), *self._walk(deadline.share(0.3))]
        if hints is not None and len(hints):
            layers[1:1] = np.array_split(hints, 1 + len(hints) // (2 * WALKERS))
        cost = 0.0
        for depth, layer in reversed(list(enumerate(layers))):
            left = deadline.left
            if left <= 0:
                return
            if left > depth * cost:  # or else skip ahead, so that the gains reach the start
                self.lower.back_up(layer)
                cost = left - deadline.left if isfinite(left) else 0.0
        visited = np.concatenate(layers)
        if self._dynamics.discount > _FAR_SIGHTED and not deadline.passed:
            self.lower.loop(visited, deadline)
        self.rounds += 1
        self._recent.append(csr_array(visited.astype(np.float32)))
        roomy = self._kept * self._seeds.shape[1] < _MOST_VECTOR_CELLS / 2
        while len(self._recent) > (4 + self.rounds // 3 if roomy else 2):
            self._recent.popleft()
        if self.lower.count > 1.3 * self._kept:
            self._prune(deadline)

    def _walk(self, deadline: Deadline) -> Iterator[Floats]:
        """The distinct beliefs at each step."""
        rng, dynamics = self._rng, self._dynamics
        origins = rng.integers(len(self._seeds), size=WALKERS) * (rng.random(WALKERS) < 0.75)
        beliefs = self._seeds[origins]
        states, guided = draw(beliefs, rng), np.arange(WALKERS) < _GUIDED * WALKERS
        for _ in range(min(self._depth, 30 + 2 * self.rounds**2)):
            if deadline.passed:
                return
            actions = self.lower.choices[self.lower.best(beliefs)[0]]
            actions = np.where(guided, self._guide[states], actions)
            chance = rng.integers(len(dynamics.reward), size=WALKERS)
            actions = np.where(rng.random(WALKERS) < _RANDOM, chance, actions)
            states, observations = dynamics.sample(states, actions, rng)
            beliefs = dynamics.advance(beliefs, actions, observations)
            yield distinct(beliefs)

    def _prune(self, deadline: Deadline) -> None:
        """Keep the vectors that are best at a seed or at a belief of the recent rounds."""
        wanted = [self.lower.best(self._seeds)[0]]
        for beliefs in self._recent:
            if deadline.passed:
                return
            wanted.append(self.lower.best(beliefs)[0])
        self.lower.keep(np.unique(np.concatenate(wanted)))
        self._kept = self.lower.count

    def _some_seeds(self, most: int) -> Floats:
        """The seeds take turns, so that all are backed up within a few rounds."""
        count = len(self._seeds)
        chosen: Floats = self._seeds[
            np.unique([0, *(np.arange(most) + self.rounds * most) % count])
        ]
        return chosen

"""The lower bound: value vectors, improved by point-based backups (Pineau, Gordon and Thrun, 2003).

Vectors are chosen in single precision but built in double. Whatever is chosen, each vector is the
value of a real plan, so rounding can cost quality and never soundness.
"""

from collections.abc import Iterator

import numpy as np

from assist_nodes.solvers.pomdp.arrays import Floats, Ints
from assist_nodes.solvers.pomdp.budget import Deadline
from assist_nodes.solvers.pomdp.operators import Operators
from assist_nodes.solvers.pomdp.patches import Patch, Sparse, patches
from assist_nodes.solvers.pomdp.policy import Policy

_SCORES_AT_ONCE = 250_000  # stays in the cache
_CELLS_AT_ONCE = 4_000_000
_LOOP_WORK = 10_000_000  # multiplications
_FAINT = 1e-15  # smaller shares would be subnormal in single precision, which is slow


class LowerBound:
    def __init__(self, operators: Operators, blind: Floats) -> None:
        self._operators = operators
        self._scale = float(abs(operators.dynamics.reward).max()) or 1.0
        self._store(blind, np.arange(len(blind)), 64)
        self._guess_unseen()

    def policy(self, states: int | None = None) -> Policy:
        """Over all the states, or only the first so many."""
        return Policy(
            self._vectors[: self.count, :states].copy(), self.choices[: self.count].copy()
        )

    def value(self, belief: Floats) -> float:
        return float((self._vectors[: self.count] @ belief).max())

    def best(self, beliefs: Floats | Sparse) -> tuple[Ints, Floats]:
        """The highest vector at each row, or -1 at an empty row, and roughly its value."""
        return self._best(patches(beliefs), beliefs.shape[0])

    def back_up(self, beliefs: Floats) -> None:
        """Add the best one-step plan at each belief, where that raises its value."""
        for part, chosen, follow in self._best_plans(beliefs):
            self._add(part, self._plan_values(self._vectors, chosen, follow), chosen, follow)

    def loop(self, beliefs: Floats, deadline: Deadline) -> None:
        """Join the plans at these beliefs into a controller, and evaluate that (Hansen, 1998).

        A step of this costs far less than a backup, which counts where the discount is near 1.
        """
        dynamics = self._operators.dynamics
        nodes, witness = np.unique(self.best(beliefs)[0], return_index=True)
        cost = len(nodes) * len(dynamics.outcomes.chance) / len(dynamics.reward)
        steps = int(min(3 / (1 - dynamics.discount), _LOOP_WORK / cost, 3000))
        if steps < 30:
            return
        parts = zip(*self._best_plans(beliefs[witness]), strict=True)
        held, chosen, follow = (np.concatenate(each) for each in parts)
        vectors = self._vectors[: self.count].copy()
        for _ in range(steps):
            vectors[nodes] = self._plan_values(vectors, chosen, follow)
            if deadline.passed:
                break
        self._add(held, vectors[nodes], chosen, follow)

    def keep(self, wanted: Ints) -> None:
        self._store(self._vectors[wanted], self.choices[wanted], len(wanted))
        self._guess_unseen()

    def _best_plans(self, beliefs: Floats) -> Iterator[tuple[Floats, Ints, Ints]]:
        """Batches of beliefs, their best actions, and the vector to follow by observation."""
        dynamics = self._operators.dynamics
        actions, observations, states = dynamics.shape
        batch = max(1, _CELLS_AT_ONCE // (actions * observations * states))
        for first in range(0, len(beliefs), batch):
            part = beliefs[first : first + batch]
            part = part * (part > _FAINT)
            follow, ahead = self.best(self._operators.rough_successors(part))
            future = ahead.reshape(-1, actions, observations).sum(axis=2)
            chosen = (part @ dynamics.reward.T + dynamics.discount * future).argmax(axis=1)
            follow = follow.reshape(-1, actions, observations)[np.arange(len(part)), chosen]
            yield part, chosen, np.where(follow < 0, self._unseen[chosen], follow)

    def _plan_values(self, vectors: Floats, chosen: Ints, follow: Ints) -> Floats:
        plans = np.empty((len(chosen), vectors.shape[1]))
        for action in set(chosen.tolist()):
            own = chosen == action
            plans[own] = self._operators.plan_values(action, vectors, follow[own])
        return plans

    def _add(self, beliefs: Floats, plans: Floats, chosen: Ints, follow: Ints) -> None:
        gains = np.einsum("ij,ij->i", plans - self._vectors[self.best(beliefs)[0]], beliefs)
        better = np.flatnonzero(gains > 1e-7 * self._operators.dynamics.usual_reward)
        new = list({(chosen[each], follow[each].tobytes()): each for each in better}.values())
        if self.count + len(new) > len(self.choices):
            room = self.count // 2 + len(new)
            self._store(self._vectors[: self.count], self.choices[: self.count], room)
        self._append(plans[new], chosen[new])

    def _best(self, parts: list[Patch], count: int) -> tuple[Ints, Floats]:
        index, value = np.full(count, -1), np.zeros(count)
        step = max(64, _SCORES_AT_ONCE // self.count)
        for rows, columns, block in parts:
            vectors = self._rough[columns, : self.count]
            for first in range(0, len(rows), step):
                scores = block[first : first + step].astype(np.float32, copy=False) @ vectors
                own = rows[first : first + step]
                index[own] = top = scores.argmax(axis=1)
                value[own] = scores[np.arange(len(own)), top]
        return index, value * self._scale

    def _guess_unseen(self) -> None:
        """What to follow after an observation that a belief rules out, but another may not."""
        actions, observations, states = self._operators.dynamics.shape
        rows = self._operators.rough_successors(np.full((1, states), 1 / states))
        self._unseen = np.maximum(self.best(rows)[0], 0).reshape(actions, observations)

    def _store(self, vectors: Floats, choices: Ints, room: int) -> None:
        size, states = len(vectors) + room, vectors.shape[1]
        self.count = 0
        self.choices = np.empty(size, int)
        self._vectors = np.empty((size, states))
        self._rough = np.empty((states, size), np.float32)
        self._append(vectors, choices)

    def _append(self, vectors: Floats, choices: Ints) -> None:
        new = slice(self.count, self.count + len(vectors))
        self._vectors[new], self.choices[new] = vectors, choices
        self._rough[:, new] = vectors.T / self._scale
        self.count = new.stop

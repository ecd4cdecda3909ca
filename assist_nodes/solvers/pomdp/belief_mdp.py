"""A finite MDP on beliefs whose values bound the POMDP's from above, as in GapMin (Poupart, Kim
and Kim, 2011).

Each successor of a point is a mixture of the corners and one linked point. The values are upper
bounds after every sweep, whatever the links, so links need mending only where they matter.
"""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array, identity, vstack

from assist_nodes.solvers.pomdp.arrays import Floats, Ints, offsets, prints, runs, shares, totals
from assist_nodes.solvers.pomdp.budget import Deadline
from assist_nodes.solvers.pomdp.operators import Operators
from assist_nodes.solvers.pomdp.patches import Sparse
from assist_nodes.solvers.pomdp.sawtooth import best_links


class BeliefMdp:
    def __init__(self, operators: Operators, informed: Floats) -> None:
        """Point s is the corner of state s. The next one, `root`, is the start."""
        self._operators, self._informed, self._dynamics = operators, informed, operators.dynamics
        self.root = states = informed.shape[1]
        self.points, self.values = csr_array((0, states)), np.zeros(0)
        self._reward = np.zeros((0, len(informed)))
        # A row is one successor, scaled by its chance. Its owner is point * actions + action.
        self.rows, self._owner = csr_array((0, states)), np.zeros(0, int)
        self._cap, self._link, self._ratio = np.zeros(0), np.zeros(0, int), np.zeros(0)
        self._add(_stack(identity(states), csr_array(self._dynamics.start[None])))

    def promote(self, rows: Ints) -> None:
        """Make these successors points of their own, and link them there for good."""
        cells = self.rows[rows].toarray()
        beliefs = shares(cells)
        _, first, own = np.unique(prints(beliefs), return_index=True, return_inverse=True)
        known, count = self.row_values(rows)() / cells.sum(axis=1), len(self.values)
        self._add(csr_array(beliefs[first]))
        self.values[count:] = np.minimum(self.values[count:], known[first])
        points = beliefs[first][own]
        ratios = np.divide(cells, points, out=np.full_like(cells, np.inf), where=points > 1e-300)
        self._link[rows], self._ratio[rows] = count + own, ratios.min(axis=1)

    def unlinked_mass(self) -> Floats:
        """How much of each row is left to the corners: 0 if the row is a point."""
        left = self.rows @ np.full(self.root, 1 - 1e-9) - self._ratio
        return np.where((left > 0) & (np.diff(self.rows.indptr) > 1), left, 0)

    def _add(self, points: Sparse) -> None:
        rows = self._operators.successors(points)
        used = np.flatnonzero(np.diff(rows.indptr))
        rows = rows[used]
        owner = self._reward.size + used // self._dynamics.observation_count
        self.points, self.rows = _stack(self.points, points), _stack(self.rows, rows)
        self.values = np.append(self.values, self._informed_at(points))
        self._reward = np.vstack([self._reward, points @ self._dynamics.reward.T])
        self._owner = np.append(self._owner, owner)
        self._cap = np.append(self._cap, self._informed_at(rows))
        self._link = np.append(self._link, np.zeros(len(used), int))
        self._ratio = np.append(self._ratio, np.zeros(len(used)))

    def relink(self, rows: Ints, first: int, deadline: Deadline) -> None:
        """Link each row to a point from number `first` on, if that lowers it further."""
        drops = self._drops() + 1e-12  # so that a point as high as the corners still links
        link, ratio = best_links(self.rows[rows], self.points[first:], drops[first:], deadline)
        link = link + first * (ratio > 0)
        better = ratio * drops[link] > self._ratio[rows] * drops[self._link[rows]]
        self._link[rows[better]], self._ratio[rows[better]] = link[better], ratio[better]

    def row_values(self, rows: Ints) -> Callable[[], Floats]:
        """Selects the rows once, for as many evaluations as are wanted."""
        matrix, cap = self.rows[rows], self._cap[rows]
        link, ratio = self._link[rows], self._ratio[rows]
        return lambda: np.minimum(
            cap, matrix @ self.values[: self.root] - ratio * self._drops()[link]
        )

    def sweep(self, points: Ints, times: int, deadline: Deadline) -> Floats:
        """Bellman backups at the points. Returns their last values by [point, action]."""
        actions, reward = len(self._informed), self._reward[points]
        asker, rows = runs(offsets(self._owner // actions, len(self.values)), points)
        owner, row_values = asker * actions + self._owner[rows] % actions, self.row_values(rows)
        for _ in range(times):
            ahead = totals(owner, row_values(), reward.size).reshape(reward.shape)
            worth = reward + self._dynamics.discount * ahead
            self.values[points] = np.minimum(self.values[points], worth.max(axis=1))
            if deadline.passed:
                break
        return worth

    def occupancy(self, steps: int, deadline: Deadline) -> tuple[Floats, Floats]:
        """The greedy policy's discounted visits to each point, and to the owner of each row."""
        count, actions = self._reward.shape
        greedy = self.sweep(np.arange(count), 1, deadline).argmax(axis=1)
        point, action = np.divmod(self._owner, actions)
        rows = np.flatnonzero(greedy[point] == action)
        spread, linked = self.rows[rows].T, self.points.T
        source, link, ratio = point[rows], self._link[rows], self._ratio[rows]
        visits, weight = np.zeros(count), np.zeros(len(point))
        now: Floats = (np.arange(count) == self.root).astype(float)
        for _ in range(steps):
            visits += now
            flow = now[source] * self._dynamics.discount
            now = totals(link, flow * ratio, count)
            now[: self.root] += np.maximum(spread @ flow - linked @ now, 0)
            if deadline.passed:
                break
        weight[rows] = visits[source]
        return visits, weight

    def _drops(self) -> Floats:
        drops: Floats = self.points @ self.values[: self.root] - self.values
        return drops

    def _informed_at(self, rows: Sparse) -> Floats:
        highest: Floats = np.maximum.reduce([rows @ vector for vector in self._informed])
        return highest


def _stack(above: Sparse, below: Sparse) -> Sparse:
    return csr_array(vstack([above, below], "csr"))

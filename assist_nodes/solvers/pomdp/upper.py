"""Lowers the upper bound by adding points where the optimistic policy spends its time and the two
bounds are far apart."""

import numpy as np

from assist_nodes.solvers.pomdp.arrays import Floats, Ints
from assist_nodes.solvers.pomdp.belief_mdp import BeliefMdp
from assist_nodes.solvers.pomdp.budget import Deadline
from assist_nodes.solvers.pomdp.limits import MOST_CELLS
from assist_nodes.solvers.pomdp.lower import LowerBound
from assist_nodes.solvers.pomdp.operators import Operators

_HINTS = 128
_CELLS_A_STEP = 4_000_000


class UpperBound:
    def __init__(self, operators: Operators, informed: Floats, lower: LowerBound) -> None:
        self._mdp, self._lower = BeliefMdp(operators, informed), lower
        dynamics = operators.dynamics
        self._sweeps = int(np.clip(1 / (1 - dynamics.discount), 25, 500))
        self._most_new = int(np.clip(_CELLS_A_STEP // len(dynamics.outcomes.chance), 1, 256))

    @property
    def value(self) -> float:
        return float(self._mdp.values[self._mdp.root])

    def step(self, deadline: Deadline) -> Floats:
        """Add points and sweep. Returns beliefs where the lower bound lags most, worst first."""
        mdp = self._mdp
        room = min(max(16, (len(mdp.values) - mdp.root) // 8), self._most_new)
        visits, weight = mdp.occupancy(2 * self._sweeps, deadline)
        if deadline.passed:
            return np.zeros((0, mdp.root))
        wanted = self._worst_rows(weight, room, deadline)
        if len(wanted) and mdp.rows.nnz < 2 * MOST_CELLS and not deadline.passed:
            points, rows = len(mdp.values), len(weight)
            mdp.promote(wanted)
            mdp.relink(np.arange(rows, mdp.rows.shape[0]), mdp.root, deadline)
            mdp.sweep(np.arange(points, len(mdp.values)), 1, deadline)
            mdp.relink(np.flatnonzero(weight * mdp.unlinked_mass()[:rows]), points, deadline)
        new = np.arange(len(visits), len(mdp.values))
        mdp.sweep(np.concatenate([np.flatnonzero(visits), new]), self._sweeps, deadline)
        busy = _top(visits, 8 * _HINTS)
        gaps = mdp.values[busy] - self._lower.best(mdp.points[busy])[1]
        hints: Floats = mdp.points[busy[_top(visits[busy] * gaps, _HINTS)]].toarray()
        return hints

    def _worst_rows(self, weight: Floats, count: int, deadline: Deadline) -> Ints:
        """The successors that are not points yet, and that hold the most of the start's gap."""
        mdp = self._mdp
        rows = _top(weight * mdp.unlinked_mass(), 6 * count)
        if not len(rows):
            return rows
        mdp.relink(rows, mdp.root, deadline)
        gaps = mdp.row_values(rows)() - self._lower.best(mdp.rows[rows])[1]
        return rows[_top(weight[rows] * gaps * (mdp.unlinked_mass()[rows] > 0), count)]


def _top(scores: Floats, most: int) -> Ints:
    """The places of the highest scores above zero."""
    places = np.flatnonzero(scores > 0)
    return places[np.argsort(-scores[places], kind="stable")[:most]]

"""The model as the sparse matrices that a Bellman backup multiplies by."""

from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from assist_nodes.solvers.pomdp.arrays import Floats, Ints
from assist_nodes.solvers.pomdp.dynamics import Dynamics
from assist_nodes.solvers.pomdp.patches import Sparse

_DENSE_CELLS = 10_000  # up to this many successor cells a belief, sparse bookkeeping costs more


class Operators:
    def __init__(self, dynamics: Dynamics) -> None:
        self.dynamics = dynamics
        actions, observations, states = dynamics.shape
        origin, observation, target, chance = dynamics.outcomes
        action, state = np.divmod(origin, states)
        cells = actions * observations * states
        column = (action * observations + observation) * states + target
        self._forward = csr_array((chance, (state, column)), shape=(states, cells))
        self.transition = csr_array((chance, (origin, target)), shape=(actions * states, states))
        self._dense = cells <= _DENSE_CELLS or len(np.unique(column)) > cells / 4 > states**2 / 10
        self._reverse = self._forward.T.tocsr().astype(np.float32) if self._dense else None

    def successors(self, beliefs: Floats | Sparse) -> Sparse:
        """P(s', z | b, a), with a row for each (belief, action, observation) in that order."""
        wide = csr_array(beliefs) @ self._forward
        wide.sort_indices()
        actions, observations, states = self.dynamics.shape
        count, branches = wide.shape[0], actions * observations
        branch, target = np.divmod(wide.indices, states)
        row = np.repeat(np.arange(count) * branches, np.diff(wide.indptr)) + branch
        starts = np.searchsorted(row, np.arange(count * branches + 1)).astype(target.dtype)
        return csr_array((wide.data, target, starts), shape=(count * branches, states))

    def rough_successors(self, beliefs: Floats) -> Floats | Sparse:
        """The same in single precision and the quicker layout: enough to choose vectors by."""
        if self._reverse is None:
            return self.successors(beliefs).astype(np.float32)
        return (self._reverse @ beliefs.T.astype(np.float32)).T.reshape(-1, beliefs.shape[1])

    def plan_values(self, action: int, vectors: Floats, follow: Ints) -> Floats:
        """The value in each state of acting, then following vector `follow[plan, z]`:
        alpha(s) = R(s, a) + discount Σ P(s', z | s, a) alpha_z(s')."""
        matrix, observation, target = self._backward[action]
        ahead = vectors.ravel()[follow.T[observation] * vectors.shape[1] + target[:, None]]
        values: Floats = self.dynamics.reward[action] + self.dynamics.discount * (matrix @ ahead).T
        return values

    @cached_property
    def _backward(self) -> list[tuple[Sparse, Ints, Ints]]:
        actions, _, states = self.dynamics.shape
        _, observation, target, chance = self.dynamics.outcomes
        tables = []
        for action in range(actions):
            starts = self.dynamics.origin_starts[action * states : (action + 1) * states + 1]
            part = slice(starts[0], starts[-1])
            used, column = np.unique(observation[part] * states + target[part], return_inverse=True)
            matrix = csr_array((chance[part], column, starts - starts[0]), (states, len(used)))
            tables.append((matrix, used // states, used % states))
        return tables

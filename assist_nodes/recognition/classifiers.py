"""A small neural network and a forest, as plain arrays that answer for one event at a time."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from assist_nodes.recognition.arrays import Floats, Ints, shares, softmax

TREE_DEPTH = 15


@dataclass(frozen=True, slots=True)
class Network:
    """One hidden layer of rectified units."""

    squeeze: Floats  # [feature, factor]: with `inner`, small enough to stay in the CPU's cache
    inner: Floats  # [factor, unit]
    inner_bias: Floats
    outer: Floats  # [unit, activity]
    outer_bias: Floats

    def chances(self, features: Floats) -> Floats:
        hidden = np.maximum(features @ self.squeeze @ self.inner + self.inner_bias, 0)
        return softmax(hidden @ self.outer + self.outer_bias)


@dataclass(frozen=True)
class Forest:
    """The nodes of all trees, which are walked together, level by level.

    A node's children are neighbours. A leaf is its own first child, and is never left.
    """

    roots: Ints
    feature: Ints
    threshold: Floats
    first_child: Ints
    leaf: Ints  # each leaf's row of `votes`
    votes: Ints  # [leaf, activity], out of 255

    @cached_property
    def _side_by_side(self) -> tuple[Ints, Floats, Ints]:
        """So that visiting a node costs one miss of the cache, and not three."""
        nodes = np.rec.fromarrays([self.feature, self.threshold, self.first_child], aligned=True)
        return np.asarray(nodes["f0"]), np.asarray(nodes["f1"]), np.asarray(nodes["f2"])

    def chances(self, features: Floats) -> Floats:
        nodes, (feature, threshold, first_child) = self.roots, self._side_by_side
        for _ in range(TREE_DEPTH):
            nodes = first_child[nodes] + (features[feature[nodes]] > threshold[nodes])
        return shares(self.votes.take(self.leaf[nodes], 0).sum(0, dtype=np.float32))

"""Sawtooth interpolation (Hauskrecht, 2000).

A belief b is ratio x point + a remainder on the corners, for any ratio up to min b(s) / point(s).
The optimal value is convex, so the same mixture of upper bounds is an upper bound at b.
"""

import numpy as np

from assist_nodes.solvers.pomdp.arrays import Floats, Ints
from assist_nodes.solvers.pomdp.budget import Deadline
from assist_nodes.solvers.pomdp.patches import Sparse, patches

_PAIRS_AT_ONCE = 30_000  # stays in the cache
_TINY = 1e-300


def best_links(
    rows: Sparse, points: Sparse, drops: Floats, deadline: Deadline
) -> tuple[Ints, Floats]:
    """For each row, the point that lowers it most, and the ratio, which is 0 if none does.

    `drops` tells how far each point's value lies below the plane through the corners.
    """
    link, ratio = np.zeros(rows.shape[0], int), np.zeros(rows.shape[0])
    useful = np.flatnonzero(drops > 0)
    points = points[useful]
    sizes, by_state = np.diff(points.indptr), points.T.tocsr()
    for own, columns, block in patches(rows):
        part = by_state[columns]
        inside = np.flatnonzero(np.bincount(part.indices, minlength=len(useful)) == sizes)
        if not len(inside):
            continue
        dense, candidates = part[:, inside].toarray(), useful[inside]
        step = max(1, _PAIRS_AT_ONCE // len(inside))
        for first in range(0, len(own), step):
            if deadline.passed:
                return link, ratio
            ratios = _ratios(block[first : first + step], dense)
            top, some = (ratios * drops[candidates]).argmax(axis=1), own[first : first + step]
            link[some], ratio[some] = candidates[top], ratios[np.arange(len(top)), top]
    return link, ratio


def _ratios(beliefs: Floats, points: Floats) -> Floats:
    """By [belief, point], for points given by [state, point]."""
    inverse = 1 / np.maximum(beliefs, _TINY)
    most = np.zeros((len(beliefs), points.shape[1]))
    scratch = np.empty_like(most)
    for state, shares in enumerate(points):
        np.maximum(most, np.multiply(inverse[:, state, None], shares, out=scratch), out=most)
    return np.where(most < 1e100, 1 / most, 0)

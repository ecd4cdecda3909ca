"""Finds doorways from the shape of the map alone: short gaps that open out."""

import math

import numpy as np
from scipy.ndimage import label, shift

from assist_nodes.robot.grid import Grid
from assist_nodes.robot.ways import AXES, Mask

_WIDTHS = (0.5, 1.3)  # metres
_DEPTH = 0.4  # metres to either side at which the width is measured again
_OPENS_OUT = 0.5
_RAGGED = 0.1


def doorways(grid: Grid) -> Mask:
    """The cells on a line across a doorway, or across a like gap between furniture."""
    found = np.zeros_like(grid.free)
    for up, on in AXES:
        line = np.zeros((3, 3), bool)
        line[1, 1] = line[1 + up, 1 + on] = line[1 - up, 1 - on] = True
        runs, step = label(grid.free, line)[0], math.hypot(up, on) * grid.resolution
        width = np.bincount(runs.ravel())[runs] * step * grid.free
        depth = round(_DEPTH / step)
        one, other = (shift(width, (way * on, -way * up), order=0) for way in (depth, -depth))
        found |= (
            (_WIDTHS[0] <= width)
            & (width <= _WIDTHS[1])
            & (np.minimum(one, other) >= width - _RAGGED)
            & (np.maximum(one, other) >= width + _OPENS_OUT)
        )
    return found

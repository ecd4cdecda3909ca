"""Many lines of sight at once."""

import numpy as np
from numpy.typing import NDArray

from assist_nodes.robot.geometry import Point
from assist_nodes.robot.grid import Grid

Cells = tuple[NDArray[np.intp], NDArray[np.intp]]


def rays(grid: Grid, eye: Point, ends: NDArray[np.float64]) -> tuple[Cells, NDArray[np.bool_]]:
    """The cells along the line to each end, a line a row, and whether sight gets as far as each."""
    start, last = np.array(grid.in_cells(eye)), grid.locate(ends)
    longest = np.abs(last - start).max(initial=0.0)
    shares = np.linspace(0, 1, int(2 * longest) + 2)
    rows, columns = (
        (start[axis] + (last[:, axis, None] - start[axis]) * shares)
        .astype(np.intp)
        .clip(0, size - 1)
        for axis, size in enumerate(grid.free.shape)
    )
    return (rows, columns), np.logical_and.accumulate(grid.free[rows, columns], axis=1)


def in_sight(
    grid: Grid, eye: Point, points: NDArray[np.float64], reach: float
) -> NDArray[np.bool_]:
    seen = np.asarray(np.linalg.norm(points - eye, axis=1) <= reach)
    seen[seen.copy()] = rays(grid, eye, points[seen])[1][:, -1]
    return seen

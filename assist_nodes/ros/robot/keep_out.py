"""The home's keep-out zones, as a mask for Nav2's KeepoutFilter."""

from collections.abc import Iterable

import numpy as np

from assist_nodes.robot.grid import FREE, OCCUPIED, Grid, Zone


def keep_out_mask(grid: Grid, areas: Iterable[Zone], margin: float) -> Grid:
    """Nav2 does not inflate what a filter marks, so each zone is grown by `margin` metres."""
    points = grid.centres(*np.indices(grid.cells.shape).reshape(2, -1))
    cells = np.full(len(points), FREE, np.int8)
    for area in areas:
        gaps = np.linalg.norm(points - points.clip(area[:2], area[2:]), axis=1)
        cells[gaps <= margin + grid.resolution / 2] = OCCUPIED
    return Grid(cells.reshape(grid.cells.shape), grid.resolution, grid.origin)

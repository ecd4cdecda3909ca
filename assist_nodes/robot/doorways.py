"""Finds doorways from the shape of the map alone: short gaps that open out."""

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import distance_transform_edt, map_coordinates

from assist_nodes.robot.grid import Grid
from assist_nodes.robot.ways import Mask

_WIDTHS = (0.5, 1.4)  # metres
_DEPTH = 0.45  # metres to either side at which the gap is measured again
_OPENS_OUT = 0.4
_RAGGED = 0.1


def doorways(grid: Grid) -> Mask:
    """The cells on a line across a doorway, or across a like gap between furniture."""
    metre = 1 / grid.resolution
    radii, nearest = distance_transform_edt(grid.free, return_indices=True)
    narrow = (_WIDTHS[0] * metre <= 2 * radii) & (2 * radii <= _WIDTHS[1] * metre)
    middle, radius = np.argwhere(narrow).T, radii[narrow]
    across = (middle - nearest[:, narrow]) / radius
    through = _DEPTH * metre * np.array([across[1], -across[0]])

    def room_at(points: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.asarray(map_coordinates(radii, points, order=0))

    def opens_out(side: NDArray[np.float64], way: int) -> Mask:
        beyond = np.arange(_OPENS_OUT * metre)
        room = [room_at(side + way * across * (radius + cells)) for cells in beyond]
        return np.asarray(np.all(room, axis=0))

    sides = middle + through, middle - through
    gaps = (
        (room_at(middle + across * radius) <= 1.5)  # an obstacle straight across from the nearest
        & (np.minimum(*map(room_at, sides)) >= radius - _RAGGED * metre)
        & np.any([opens_out(side, way) for side in sides for way in (1, -1)], axis=0)
    )
    found = np.zeros_like(grid.free)
    for share in np.linspace(-1, 1, int(_WIDTHS[1] * metre) + 1):
        cells = np.rint(middle + share * across * radius)[:, gaps].astype(np.intp)
        found.put(np.ravel_multi_index(tuple(cells), found.shape, "clip"), True)
    return np.asarray(found & grid.free)

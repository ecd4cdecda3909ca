"""Turns a map into boxes: what is occupied is solid, and so is the unknown around free space."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from scipy.ndimage import binary_dilation, binary_fill_holes

from assist_nodes.robot.grid import OCCUPIED, Grid

HEIGHT = 0.6  # metres: above any TurtleBot's lidar, and low enough to look over
_THICKNESS = 0.2  # of the outer walls


class Box(NamedTuple):
    """Metres from the map's origin, along its own axes."""

    x0: float
    y0: float
    x1: float
    y1: float


def boxes(grid: Grid) -> list[Box]:
    """Each run of solid cells in a row joins the same run in the row below."""
    rim = max(round(_THICKNESS / grid.resolution), 1)
    free = np.pad(grid.free, rim)  # the map's edge is a wall too
    solid = binary_fill_holes(binary_dilation(free, np.ones((3, 3)), iterations=rim)) & ~free
    solid |= np.pad(grid.cells == OCCUPIED, rim)
    found: list[Box] = []
    growing: dict[tuple[int, int], int] = {}
    for row, cells in enumerate(np.pad(solid, ((0, 1), (1, 1)))):
        runs = [(left, right) for left, right in np.flatnonzero(np.diff(cells)).reshape(-1, 2)]
        for left, right in sorted(growing.keys() - runs):
            corners = left, growing.pop((left, right)), right, row
            found.append(Box(*(float((edge - rim) * grid.resolution) for edge in corners)))
        growing = dict.fromkeys(runs, row) | growing
    return found


def as_mesh(walls: Iterable[Box]) -> str:
    """Wavefront OBJ. One mesh draws far faster than a thousand boxes."""
    normals = ["vn 0 -1 0", "vn 1 0 0", "vn 0 1 0", "vn -1 0 0", "vn 0 0 1"]
    lines = [line for number, box in enumerate(walls) for line in _faces(box, 8 * number + 1)]
    return "\n".join(["o walls", *normals, *lines, ""])


def _faces(box: Box, first: int) -> Iterator[str]:
    corners = (box.x0, box.y0), (box.x1, box.y0), (box.x1, box.y1), (box.x0, box.y1)
    yield from (f"v {x:.4f} {y:.4f} {z}" for z in (0, HEIGHT) for x, y in corners)
    quads = (0, 1, 5, 4), (1, 2, 6, 5), (2, 3, 7, 6), (3, 0, 4, 7), (4, 5, 6, 7)
    for normal, quad in enumerate(quads, 1):
        yield "f " + " ".join(f"{first + corner}//{normal}" for corner in quad)

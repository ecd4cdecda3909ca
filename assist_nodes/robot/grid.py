"""An occupancy grid, laid out as in nav_msgs/OccupancyGrid."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.ndimage import distance_transform_edt

from assist_nodes.robot.geometry import Point, Pose

FREE, OCCUPIED, UNKNOWN = 0, 100, -1


@dataclass(frozen=True, eq=False)
class Grid:
    """Row 0 is the bottom, and `origin` is its outer left corner. Only FREE cells are open."""

    cells: NDArray[np.int8]
    resolution: float
    origin: Pose

    @cached_property
    def free(self) -> NDArray[np.bool_]:
        return np.asarray(self.cells == FREE)

    @cached_property
    def clearance(self) -> NDArray[np.float64]:
        """Metres that every point of a cell has, at the least, to an obstacle or the map's edge."""
        centres = distance_transform_edt(np.pad(self.free, 1))[1:-1, 1:-1]
        return np.asarray((centres - math.sqrt(2)) * self.resolution)

    def centres(self, rows: ArrayLike, columns: ArrayLike) -> NDArray[np.float64]:
        """The map points of these cells, one a row."""
        across = (np.asarray(columns) + 0.5) * self.resolution
        up = (np.asarray(rows) + 0.5) * self.resolution
        x, y, heading = self.origin
        cos, sin = math.cos(heading), math.sin(heading)
        return np.column_stack((x + cos * across - sin * up, y + sin * across + cos * up))

    def in_cells(self, point: Point) -> Point:
        """The row and the column of a map point, with their fractions."""
        x, y, heading = self.origin
        dx, dy = (point[0] - x) / self.resolution, (point[1] - y) / self.resolution
        cos, sin = math.cos(heading), math.sin(heading)
        return cos * dy - sin * dx, cos * dx + sin * dy

    def contains(self, point: Point) -> bool:
        row, column = self.in_cells(point)
        return bool(0 <= row < self.cells.shape[0] and 0 <= column < self.cells.shape[1])

    def sees(self, start: Point, end: Point) -> bool:
        return self.line_within(self.free, start, end)

    def line_within(self, mask: NDArray[np.bool_], start: Point, end: Point) -> bool:
        """Whether a straight line keeps to the cells of `mask`, tried four times a cell."""
        if not (self.contains(start) and self.contains(end)):
            return False
        (row, column), (last_row, last_column) = self.in_cells(start), self.in_cells(end)
        samples = int(4 * math.dist(start, end) / self.resolution) + 1
        shares = np.arange(samples + 1) / samples
        rows = (row + shares * (last_row - row)).astype(np.intp)
        columns = (column + shares * (last_column - column)).astype(np.intp)
        return bool(mask[rows, columns].all())

    def fits(self, point: Point, radius: float) -> bool:
        """Whether a disc touches nothing but free cells."""
        if not self.contains(point):
            return False
        row, column = self.in_cells(point)
        if self.clearance[int(row), int(column)] > radius:
            return True
        reach = radius / self.resolution
        height, width = self.cells.shape
        if min(row, column, height - row, width - column) <= reach:
            return False
        low, left = int(row - reach), int(column - reach)
        near = self.free[low : int(row + reach) + 1, left : int(column + reach) + 1]
        gaps = np.abs(np.argwhere(~near) + 0.5 - (row - low, column - left)) - 0.5
        return bool((np.linalg.norm(gaps.clip(min=0), axis=1) > reach).all())

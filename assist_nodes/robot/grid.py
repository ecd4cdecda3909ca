"""An occupancy grid, laid out as in nav_msgs/OccupancyGrid."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.ndimage import binary_dilation, distance_transform_edt
from scipy.spatial import KDTree

from assist_nodes.robot.geometry import Point, Pose

FREE, OCCUPIED, UNKNOWN = 0, 100, -1

Zone = tuple[float, float, float, float]  # x0, y0, x1, y1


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

    def locate(self, points: ArrayLike) -> NDArray[np.float64]:
        """`in_cells` for many points, one a row."""
        x, y, heading = self.origin
        cos, sin = math.cos(heading), math.sin(heading)
        offsets = np.reshape(points, (-1, 2)) - np.array((x, y))
        return np.asarray(offsets @ np.array([[-sin, cos], [cos, sin]]) / self.resolution)

    def without(self, zones: Iterable[Zone]) -> "Grid":
        """The same map, with every cell that reaches into a zone occupied."""
        if not (zones := list(zones)):
            return self
        cells, (rows, columns) = self.cells.copy(), np.nonzero(self.free)
        points, heading = self.centres(rows, columns), self.origin.heading
        half = self.resolution / 2 * (abs(math.cos(heading)) + abs(math.sin(heading))) - 1e-9
        for zone in zones:
            low, high = np.sort(np.reshape(zone, (2, 2)), axis=0)
            inside = ((low - half < points) & (points < high + half)).all(axis=1)
            cells[rows[inside], columns[inside]] = OCCUPIED
        return replace(self, cells=cells)

    def gaps(self, points: ArrayLike) -> NDArray[np.float64]:
        """Metres from each point to the nearest cell that is not free, or to the map's edge."""
        places = self.locate(points)
        nearest = self._rim.data[self._rim.query(places, k=3)[1]]
        apart = (np.abs(nearest - places[:, None]) - 0.5).clip(min=0)
        gaps = np.hypot(apart[..., 0], apart[..., 1]).min(axis=1) * self.resolution
        return np.asarray(gaps * self._look_up(self.free, places))

    @cached_property
    def _rim(self) -> KDTree:
        free = np.pad(self.free, 1)
        return KDTree(np.argwhere(binary_dilation(free, np.ones((3, 3))) & ~free) - 0.5)

    @staticmethod
    def _look_up(mask: NDArray[np.bool_], places: NDArray[np.float64]) -> NDArray[np.bool_]:
        """The mask at these rows and columns, and False off the map."""
        rows, columns = places[..., 0], places[..., 1]
        height, width = mask.shape
        on_map = (rows >= 0) & (rows < height) & (columns >= 0) & (columns < width)
        cells = rows.astype(np.intp) * width + columns.astype(np.intp)
        return np.asarray(mask.take(cells, mode="clip") & on_map)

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

    def lines_within(
        self, mask: NDArray[np.bool_], start: Point, ends: ArrayLike
    ) -> NDArray[np.bool_]:
        """`line_within` for many ends at once, tried at least twice a cell."""
        first = np.array(self.in_cells(start))
        spans = self.locate(ends) - first
        samples = int(2 * np.hypot(*spans.T).max(initial=0)) + 1
        shares = np.arange(samples + 1) / samples
        places = first[:, None, None] + spans.T[:, :, None] * shares
        return np.asarray(self._look_up(mask, np.moveaxis(places, 0, -1)).all(axis=1))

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

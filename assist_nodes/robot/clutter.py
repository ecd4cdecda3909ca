"""What the lidar sees and the map lacks, such as a shut door or a moved chair."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.ndimage import minimum_filter1d
from scipy.spatial import KDTree

from assist_nodes.robot.geometry import Point
from assist_nodes.robot.grid import Grid

RANGE = 3.0  # metres within which hits count; every TurtleBot's lidar reaches further
_MAPPED = 0.12  # metres: a hit so near a mapped obstacle is that obstacle, seen from a wrong pose
_BODY = 0.35  # metres around the person in which hits are the person
_BEYOND = 0.1  # metres that beams must pass a mark by to erase it
_SECTORS, _SECTORS_TO_ERASE = 360, 5
_MOST_MARKS = 4000


class Clutter:
    """A mark for each cell that was hit. It stays until the lidar sees past it, or it expires."""

    def __init__(self, grid: Grid) -> None:
        self.marks: NDArray[np.float64] = np.empty((0, 2))
        self.changes = 0  # counts the times that the marked cells changed
        self._grid = grid
        self._times: NDArray[np.float64] = np.empty(0)
        self._cells: NDArray[np.intp] = np.empty(0, np.intp)
        self._index: KDTree | None = None

    def scan(
        self,
        now: float,
        origin: Point,
        hits: NDArray[np.float64],
        person: Point | None,
        near: float,
    ) -> None:
        """Take one whole turn of the lidar. Hits within `near` count even on a mapped obstacle."""
        sectors, ranges = _polar(origin, hits)
        seen_to = np.full(_SECTORS, RANGE + _BEYOND)
        np.minimum.at(seen_to, sectors, ranges)
        seen_to = minimum_filter1d(seen_to, _SECTORS_TO_ERASE, mode="wrap")
        mark_sectors, mark_ranges = _polar(origin, self.marks)
        kept = seen_to[mark_sectors] < mark_ranges + _BEYOND
        gaps = self._grid.gaps(hits)
        new = (ranges < RANGE) & (gaps > np.where(ranges < near, 0.0, _MAPPED))
        if person:
            new &= _polar(person, hits)[1] > _BODY
        times = np.r_[np.full(new.sum(), now), self._times[kept]]
        self._keep(np.vstack((hits[new], self.marks[kept]))[:_MOST_MARKS], times[:_MOST_MARKS])

    def forget(self, *, before: float) -> None:
        if self._times.size and self._times[-1] < before:
            kept = self._times >= before
            self._keep(self.marks[kept], self._times[kept])

    def gaps(self, points: ArrayLike) -> NDArray[np.float64]:
        """Metres from each point to the nearest mark."""
        if self._index is None:
            return np.full(np.shape(points)[0], np.inf)
        return np.asarray(self._index.query(points)[0])

    def _keep(self, marks: NDArray[np.float64], times: NDArray[np.float64]) -> None:
        """The marks come newest first, and stay so. The newest in each cell is kept."""
        rows, columns = self._grid.locate(marks).astype(np.intp).T
        cells, firsts = np.unique(rows * self._grid.cells.shape[1] + columns, return_index=True)
        firsts.sort()
        self.changes += not np.array_equal(cells, self._cells)
        self.marks, self._times, self._cells = marks[firsts], times[firsts], cells
        self._index = KDTree(self.marks) if cells.size else None


def _polar(
    origin: Point, points: NDArray[np.float64]
) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    dx, dy = (points - origin).T
    sectors = np.rint(np.arctan2(dy, dx) * _SECTORS / math.tau).astype(np.intp) % _SECTORS
    return sectors, np.hypot(dx, dy)

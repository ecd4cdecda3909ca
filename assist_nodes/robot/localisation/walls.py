"""Fits scans to the map's likelihood field (Thrun, Burgard and Fox, Probabilistic Robotics 6.4)."""

import math

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import distance_transform_edt, map_coordinates

from assist_nodes.robot.geometry import Pose
from assist_nodes.robot.grid import Grid
from assist_nodes.robot.localisation.frames import Points, apart, inverse, placed

EXPLAINED = 0.12  # metres from a wall within which the map explains a hit
_SCALES = (0.3, 0.2, 0.1, 0.1, 0.05, 0.05)  # metres of error still trusted, step by step
_PRIOR = 2.0  # the guess weighs as much as so many hits, which holds it along a bare corridor
_SURE = 0.75  # the share of hits that a search's winner must explain...
_LEAD = 0.08  # ...and by which it must beat any other place
_MOST_PLACES, _HEADINGS, _BEAMS, _FINALISTS = 6000, 60, 40, 24


class Walls:
    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        free = np.pad(grid.free, 1)
        cells = np.where(
            free, distance_transform_edt(free) - 0.5, 0.5 - distance_transform_edt(~free)
        )
        self._field = (cells * grid.resolution).astype(np.float32)

    def distance(self, points: Points, order: int = 1) -> NDArray[np.float64]:
        """Metres from each map point to the edge of free space: negative inside a wall."""
        cells = placed(inverse(self._grid.origin), points) / self._grid.resolution + 0.5
        return np.asarray(map_coordinates(self._field, cells.T[::-1], order=order, cval=-1.0))

    def fit(self, pose: Pose, hits: Points) -> float:
        """The share of the hits, in the robot's frame, that the map explains."""
        return float(np.mean(np.abs(self.distance(placed(pose, hits))) < EXPLAINED))

    def refine(self, guess: Pose, hits: Points) -> Pose:
        """Gauss-Newton with Geman-McClure weights, so that people and clutter do not pull."""
        pose, step = guess, self._grid.resolution / 2
        for scale in _SCALES:
            points = placed(pose, hits)
            rays, errors = points - pose.point, self.distance(points)
            across, up = (
                (self.distance(points + shift) - self.distance(points - shift)) / (2 * step)
                for shift in np.eye(2) * step
            )
            facing = across * rays[:, 0] + up * rays[:, 1] < 0  # no lidar sees a wall's back
            slopes = np.column_stack((across, up, up * rays[:, 0] - across * rays[:, 1]))
            weighted = slopes.T * (facing / (1 + (errors / scale) ** 2) ** 2)
            change = np.linalg.solve(
                weighted @ slopes + _PRIOR * np.eye(3),
                weighted @ errors + _PRIOR * np.subtract(pose, guess),
            )
            pose = Pose(*(pose - change).tolist())
        return pose

    def search(self, hits: Points) -> Pose | None:
        """The one pose on the whole map that fits, or None if there is none, or several."""
        refined = [self.refine(self.refine(pose, hits), hits) for pose in self._likely_poses(hits)]
        ranked = sorted(((self.fit(pose, hits), pose) for pose in refined), reverse=True)
        if not ranked or ranked[0][0] < _SURE:
            return None
        best, pose = ranked[0]
        rivals = (fit for fit, other in ranked if apart(pose, other) > 0.5)
        return pose if best - next(rivals, 0.0) >= _LEAD else None

    def _likely_poses(self, hits: Points) -> list[Pose]:
        room = self._grid.clearance > 0
        stride = max(0.15 / self._grid.resolution, math.sqrt(room.sum() / _MOST_PLACES))
        cells = np.argwhere(room[:: math.ceil(stride), :: math.ceil(stride)]) * math.ceil(stride)
        places, beams = self._grid.centres(*cells.T), hits[:: len(hits) // _BEAMS + 1]
        headings = np.linspace(-math.pi, math.pi, _HEADINGS, endpoint=False).tolist()
        costs = np.empty((len(headings), len(places)))
        for row, heading in enumerate(headings):
            points = places[:, None] + placed(Pose(0.0, 0.0, heading), beams)
            errors = np.abs(self.distance(points.reshape(-1, 2), order=0)).clip(max=0.4)
            costs[row] = errors.reshape(len(places), len(beams)).sum(axis=1)
        finalists: list[Pose] = []
        for index in np.argsort(costs, axis=None)[: 50 * _FINALISTS].tolist():
            row, column = divmod(index, len(places))
            x, y = places[column].tolist()
            if all(apart(Pose(x, y, headings[row]), other) > 0.5 for other in finalists):
                finalists.append(Pose(x, y, headings[row]))
            if len(finalists) == _FINALISTS:
                break
        return finalists

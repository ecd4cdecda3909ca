"""A flat lidar with a beam every two degrees, and no noise."""

import math

import numpy as np
from numpy.typing import NDArray

from assist_nodes.robot.geometry import Point
from assist_nodes.robot.grid import Grid

_ANGLES = np.arange(180) * math.tau / 180
_BEAMS = (
    np.column_stack((np.cos(_ANGLES), np.sin(_ANGLES)))[:, None]
    * np.arange(0.1, 3.5, 0.03)[:, None]
)


def scan(truth: Grid, origin: Point) -> NDArray[np.float64]:
    """The hits of one whole turn, in the map's frame."""
    points = _BEAMS + origin
    rows, columns = truth.locate(points).astype(int).T
    free = truth.free.take(rows * truth.cells.shape[1] + columns, mode="clip")
    hit = ~free.reshape(points.shape[:2])
    return np.asarray(points[np.arange(len(points)), hit.argmax(axis=1)][hit.any(axis=1)])

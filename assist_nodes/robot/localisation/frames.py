"""Rigid motions in the plane. A pose is also the frame that stands at it."""

import math

import numpy as np
from numpy.typing import NDArray

from assist_nodes.robot.geometry import Pose

Points = NDArray[np.float64]  # one x, y a row


def placed(frame: Pose, points: Points) -> Points:
    """Points that are given in `frame`, in the frame that holds it."""
    cos, sin = math.cos(frame.heading), math.sin(frame.heading)
    return np.asarray(points @ np.array([[cos, sin], [-sin, cos]]) + frame.point)


def compose(frame: Pose, pose: Pose) -> Pose:
    x, y = placed(frame, np.array([pose.point]))[0].tolist()
    return Pose(x, y, math.remainder(frame.heading + pose.heading, math.tau))


def inverse(pose: Pose) -> Pose:
    return compose(Pose(0.0, 0.0, -pose.heading), Pose(-pose.x, -pose.y, 0.0))


def apart(one: Pose, other: Pose) -> float:
    """Metres and radians added: about how far a wall one metre off seems to shift."""
    return math.dist(one.point, other.point) + abs(one.turn_to(other.heading))

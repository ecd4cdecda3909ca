"""The robot's physics: a differential drive that moves only by speed commands."""

import math

from assist_nodes.robot.chassis import Chassis, Speeds
from assist_nodes.robot.geometry import Pose
from assist_nodes.robot.grid import Grid


class Wheels:
    def __init__(self, grid: Grid, chassis: Chassis, pose: Pose) -> None:
        self.pose = pose
        self.bumps = 0
        self.grid, self._chassis = grid, chassis

    def roll(self, command: Speeds, seconds: float) -> None:
        """One midpoint step of the unicycle model. An obstacle stops it, and counts a bump."""
        forward, turn = self._chassis.limit(command)
        x, y, heading = self.pose
        course = heading + turn * seconds / 2
        point = x + forward * seconds * math.cos(course), y + forward * seconds * math.sin(course)
        if self.grid.fits(point, self._chassis.radius):
            self.pose = Pose(*point, math.remainder(heading + turn * seconds, math.tau))
        else:
            self.bumps += 1

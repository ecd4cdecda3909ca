"""What the robot makes of its lidar and odometry."""

import math
from collections import deque
from typing import Any

import numpy as np
from geometry_msgs.msg import PoseWithCovarianceStamped
from nav_msgs.msg import Odometry
from rclpy.qos import QoSProfile, ReliabilityPolicy
from sensor_msgs.msg import LaserScan

from assist_nodes.robot.geometry import Point, Pose
from assist_nodes.robot.grid import Grid
from assist_nodes.robot.localisation.frames import Points, placed
from assist_nodes.robot.localisation.localiser import SEARCHES, Localiser
from assist_nodes.robot.localisation.people import People
from assist_nodes.robot.localisation.walls import EXPLAINED, Walls
from assist_nodes.robot.pilot import HALT
from assist_nodes.robot.profiles import Profile
from assist_nodes.ros.base import AssistNode
from assist_nodes.ros.convert import from_time
from assist_nodes.ros.robot.messages import MAP, from_pose, from_scan

# Best effort matches any publisher, and an old sample is of no use.
NEWEST = QoSProfile(depth=1, reliability=ReliabilityPolicy.BEST_EFFORT)
_STALE = 1.0  # seconds
_LAG = 0.7


def seconds(node: AssistNode) -> float:
    return float(node.get_clock().now().nanoseconds / 1e9)


class Senses:
    """Subscribes to `scan`, `odom` and `initialpose`."""

    def __init__(self, node: AssistNode, profile: Profile, grid: Grid, guess: Pose) -> None:
        self._node, self._profile = node, profile
        self._walls = Walls(grid)
        self.localiser = Localiser(self._walls, guess)
        self.people = People()
        self.hits: Points = np.empty((0, 2))  # the newest scan, in the robot's frame
        self.sweep: tuple[Points, Point] | None = None  # on the map, and where it was taken
        self._unread: deque[tuple[float, Points]] = deque(maxlen=10)
        self._scanned = -math.inf
        node.create_subscription(LaserScan, "scan", self._hear_scan, NEWEST)
        node.create_subscription(Odometry, "odom", self._hear_odometry, NEWEST)
        node.create_subscription(PoseWithCovarianceStamped, "initialpose", self._hear_guess, 1)

    @property
    def now(self) -> float:
        return seconds(self._node)

    @property
    def pose(self) -> Pose:
        return self.localiser.pose

    @property
    def nearest(self) -> Point | None:
        return self.people.nearest(self.now, self.pose.point)

    def person_ahead(self) -> bool:
        """Within the stopping distance, and what the robot covers before a cancellation bites."""
        nearest, pose = self.nearest, self.pose
        if nearest is None or math.dist(nearest, pose.point) > HALT + _LAG * self._profile.speed:
            return False
        return abs(pose.bearing(nearest)) < math.pi / 3

    def lacks(self) -> str:
        """Why the robot must not drive just now, if it must not."""
        return self.silent() or "it does not know where it is" * (not self.localiser.located)

    def silent(self) -> str:
        if self.now - self.localiser.time > _STALE:
            return "its odometry is silent, or its clock is wrong"
        return "its lidar is silent" * (self.now - self._scanned > _STALE)

    def problem(self) -> str:
        lost = self.localiser.failed_searches >= SEARCHES
        return "The robot does not know where it is. Put it on its dock." * lost

    def _hear_scan(self, scan: Any) -> None:
        hits = placed(Pose(*self._profile.lidar), from_scan(scan))
        midway = from_time(scan.header.stamp) + scan.time_increment * len(scan.ranges) / 2
        self._unread.append((midway, hits[np.linalg.norm(hits, axis=1) > self._profile.radius]))
        self._read()

    def _hear_odometry(self, odometry: Any) -> None:
        if all(map(math.isfinite, pose := from_pose(odometry.pose.pose))):
            self.localiser.move(from_time(odometry.header.stamp), pose)
            self._read()

    def _hear_guess(self, guess: Any) -> None:
        pose = from_pose(guess.pose.pose)
        if guess.header.frame_id == MAP and all(map(math.isfinite, pose)):
            self.localiser.suggest(pose, math.inf)

    def _read(self) -> None:
        """A scan waits for the odometry of its moment."""
        while self._unread and self._unread[0][0] <= self.localiser.time:
            self._scanned, self.hits = self._unread.popleft()
            if pose := self.localiser.correct(self._scanned, self.hits):
                points = placed(pose, self.hits)
                self.sweep = points, pose.point
                strangers = points[self._walls.distance(points) > EXPLAINED]
                self.people.see(self._scanned, pose.point, strangers)

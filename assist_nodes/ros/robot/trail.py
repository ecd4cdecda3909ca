"""Tells whoever watches where the robot is, and where it is going."""

from collections.abc import Sequence

from geometry_msgs.msg import PoseStamped
from nav_msgs.msg import Path

from assist_nodes.robot.geometry import Point, Pose
from assist_nodes.ros import topics
from assist_nodes.ros.base import AssistNode
from assist_nodes.ros.robot.messages import to_path, to_stamped

ROBOT_POSE = topics.ROBOT_POSE
ROBOT_PATH = topics.Topic("robot_path", topics.STATE)


class Trail:
    def __init__(self, node: AssistNode) -> None:
        self._poses = node.create_publisher(PoseStamped, *ROBOT_POSE)
        self._paths = node.create_publisher(Path, *ROBOT_PATH)
        self._pose: Pose | None = None
        self._route: list[Point] = []

    def show(self, now: float, pose: Pose, route: Sequence[Point] = ()) -> None:
        """Only changes are published."""
        if pose != self._pose:
            self._pose = pose
            self._poses.publish(to_stamped(now, pose))
        if list(route) != self._route:
            self._route = list(route)
            self._paths.publish(to_path(now, [pose.point, *route] if route else []))

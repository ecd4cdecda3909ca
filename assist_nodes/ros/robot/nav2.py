"""Drives through Nav2."""

import math
from typing import Any

from geometry_msgs.msg import PoseWithCovarianceStamped
from nav_msgs.msg import OccupancyGrid, Path

from assist_nodes.events.base import MINUTE
from assist_nodes.robot.geometry import Point, Pose, direction
from assist_nodes.robot.grid import Grid
from assist_nodes.robot.localisation.frames import apart
from assist_nodes.robot.planner import Planner
from assist_nodes.ros import topics
from assist_nodes.ros.base import AssistNode
from assist_nodes.ros.convert import from_time
from assist_nodes.ros.robot.actions import Action, interface
from assist_nodes.ros.robot.messages import from_pose, header, to_grid, to_pose, to_stamped
from assist_nodes.ros.robot.nav2_parameters import FILTER_INFO
from assist_nodes.ros.robot.scripts import Script
from assist_nodes.ros.robot.senses import Senses

_START_WITHIN = 45.0  # seconds: Nav2 may become active only once the lidar has
_END_WITHIN = 5 * MINUTE
_NO_POSE = "Nav2 does not know where it is"
_SEED_EVERY = 2.0
_AGREED = 0.6  # as `apart` measures it
_SEED_VARIANCE = 0.02  # m² and rad²


class Nav2Driver:
    """Uses `navigate_to_pose`, `amcl_pose` and `initialpose`, and publishes the keep-out mask."""

    def __init__(
        self, node: AssistNode, senses: Senses, planner: Planner, mask: Grid, dock: Pose
    ) -> None:
        self._senses, self._planner, self._dock = senses, planner, dock
        self._navigate = Action(node, "nav2_msgs/action/NavigateToPose", "navigate_to_pose")
        self._seeds = node.create_publisher(PoseWithCovarianceStamped, "initialpose", 1)
        node.create_subscription(PoseWithCovarianceStamped, "amcl_pose", self._hear, topics.STATE)
        node.create_subscription(Path, "plan", self._hear_plan, 1)
        self._route: list[Point] = []
        self._agreed = False
        self._seeded = -math.inf
        self._jumps = senses.localiser.jumps
        self._node = node
        masks = node.create_publisher(OccupancyGrid, "keepout_filter_mask", topics.STATE)
        masks.publish(to_grid(mask))
        kind = interface("nav2_msgs/msg/CostmapFilterInfo")
        info = kind(header=header(0.0), filter_mask_topic=masks.topic_name, multiplier=1.0)
        node.create_publisher(kind, FILTER_INFO, topics.STATE).publish(info)

    def tick(self) -> None:
        """Tells AMCL where the robot is, until AMCL says the same."""
        senses = self._senses
        amcl_is_up = self._node.count_publishers(self._node.resolve_topic_name("amcl_pose"))
        if self._jumps != senses.localiser.jumps or not amcl_is_up:
            self._jumps, self._agreed = senses.localiser.jumps, False
        if not (self._agreed or senses.lacks()) and senses.now >= self._seeded + _SEED_EVERY:
            self._seeded = senses.now
            seed = PoseWithCovarianceStamped(header=header(senses.now))
            seed.pose.pose = to_pose(senses.pose)
            seed.pose.covariance[[0, 7, 35]] = _SEED_VARIANCE
            self._seeds.publish(seed)

    def obstacle(self) -> str:
        return "someone is in the way" * self._senses.person_ahead() if self._agreed else _NO_POSE

    def fault(self) -> str:
        return "Nav2 takes no goal" * self._navigate.refused if self._agreed else _NO_POSE

    def route(self) -> list[Point]:
        return self._route

    def approach(self, goal: Point, within: float) -> Script:
        """The goal may be the person, so Nav2 is sent to where the robot should stand."""
        path = self._planner.path(self._senses.pose.point, goal, within=within)
        if not path:
            return "there is no way"
        facing = direction(path[-1], goal) if within else direction(*path[-2:])
        return (yield from self.arrive(Pose(*path[-1], facing)))

    def arrive(self, pose: Pose) -> Script:
        self._route = []
        goal = self._navigate.type.Goal(pose=to_stamped(self._senses.now, pose))
        return self._navigate.run(goal, start_within=_START_WITHIN, end_within=_END_WITHIN)

    def park(self) -> Script:
        return self.arrive(self._dock)

    def _hear_plan(self, plan: Any) -> None:
        self._route = [from_pose(each.pose).point for each in plan.poses[::4]]

    def _hear(self, estimate: Any) -> None:
        localiser, pose = self._senses.localiser, from_pose(estimate.pose.pose)
        time = from_time(estimate.header.stamp)
        if localiser.located:
            self._agreed = apart(pose, localiser.pose_at(time)) < _AGREED
        elif all(map(math.isfinite, pose)):
            localiser.suggest(pose, time)

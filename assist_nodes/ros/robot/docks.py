"""Each kind of charging dock, and its actions."""

import math
from typing import Any, Protocol

from rclpy.qos import qos_profile_sensor_data

from assist_nodes.robot.geometry import Pose
from assist_nodes.robot.profiles import Docking
from assist_nodes.ros.base import AssistNode
from assist_nodes.ros.robot.actions import Action, interface
from assist_nodes.ros.robot.messages import to_stamped
from assist_nodes.ros.robot.scripts import Script
from assist_nodes.ros.robot.senses import Senses

AT_THE_DOCK = 0.35  # metres; Nav2 counts 0.25 as there
_START_WITHIN, _UNDOCK_WITHIN, _DOCK_WITHIN = 10.0, 40.0, 90.0  # seconds


class Dock(Protocol):
    @property
    def docked(self) -> bool: ...

    def dock(self) -> Script:
        """From just in front of the dock."""

    def undock(self) -> Script: ...


class Create3Dock:
    """Uses `dock`, `undock` and `dock_status`. Each action fails if it has nothing to do."""

    def __init__(self, node: AssistNode, senses: Senses, place: Pose) -> None:
        self._senses, self._place = senses, place
        self._dock = Action(node, "irobot_create_msgs/action/Dock", "dock")
        self._undock = Action(node, "irobot_create_msgs/action/Undock", "undock")
        self._docked: bool | None = None
        status = interface("irobot_create_msgs/msg/DockStatus")
        node.create_subscription(status, "dock_status", self._hear, qos_profile_sensor_data)

    @property
    def docked(self) -> bool:
        """Not every TurtleBot 4 relays `dock_status`, so the pose and the results count too."""
        return _is_near(self._senses, self._place) if self._docked is None else self._docked

    def dock(self) -> Script:
        return self._run(self._dock, _DOCK_WITHIN, docked=True)

    def undock(self) -> Script:
        return self._run(self._undock, _UNDOCK_WITHIN, docked=False)

    def _run(self, action: Action, seconds: float, *, docked: bool) -> Script:
        def worked(result: Any) -> bool:
            return bool(result.is_docked == docked)

        if self._docked is not docked:
            goal = action.type.Goal()
            why = yield from action.run(
                goal, start_within=_START_WITHIN, end_within=seconds, worked=worked
            )
            if why and self._docked is not docked:
                return why
        self._docked = docked
        return ""

    def _hear(self, status: Any) -> None:
        localiser, arrived = self._senses.localiser, status.is_docked and not self._docked
        if arrived and not (localiser.located and _is_near(self._senses, self._place)):
            localiser.suggest(self._place, math.inf)  # it was carried there, with its lidar off
            localiser.failed_searches = 0
        self._docked = status.is_docked


class Nav2Dock:
    """Uses `dock_robot` and `undock_robot`. The server's parameters name one dock plugin."""

    def __init__(self, node: AssistNode, senses: Senses, place: Pose) -> None:
        self._senses, self._place = senses, place
        self._dock = Action(node, "nav2_msgs/action/DockRobot", "dock_robot")
        self._undock = Action(node, "nav2_msgs/action/UndockRobot", "undock_robot")
        self._docked: bool | None = None

    @property
    def docked(self) -> bool:
        return self._docked is not False and _is_near(self._senses, self._place)

    def dock(self) -> Script:
        pose = to_stamped(self._senses.now, self._place)
        goal = self._dock.type.Goal(use_dock_id=False, dock_pose=pose, max_staging_time=30.0)
        return self._run(self._dock, goal, _DOCK_WITHIN, docked=True)

    def undock(self) -> Script:
        return self._run(self._undock, self._undock.type.Goal(), _UNDOCK_WITHIN, docked=False)

    def _run(self, action: Action, goal: Any, seconds: float, *, docked: bool) -> Script:
        why = yield from action.run(
            goal, start_within=_START_WITHIN, end_within=seconds, worked=lambda r: r.success
        )
        self._docked = self._docked if why else docked
        return why


def make_dock(kind: Docking, node: AssistNode, senses: Senses, place: Pose) -> Dock | None:
    if kind is Docking.NONE:
        return None
    return (Create3Dock if kind is Docking.CREATE3 else Nav2Dock)(node, senses, place)


def _is_near(senses: Senses, place: Pose) -> bool:
    return math.dist(senses.pose.point, place.point) < AT_THE_DOCK

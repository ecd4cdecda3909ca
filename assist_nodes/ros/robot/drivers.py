"""What turns a goal into motion. The built-in driver is here, and Nav2's in `nav2`."""

from typing import Any, Protocol

import numpy as np
from geometry_msgs.msg import Twist, TwistStamped, Vector3

from assist_nodes.robot.chassis import STILL, Speeds
from assist_nodes.robot.geometry import Point, Pose
from assist_nodes.robot.navigator import Progress
from assist_nodes.robot.pilot import Pilot
from assist_nodes.robot.profiles import Profile
from assist_nodes.ros.base import AssistNode
from assist_nodes.ros.robot.messages import header
from assist_nodes.ros.robot.scripts import Script
from assist_nodes.ros.robot.senses import Senses

_BRAKING = 0.35  # seconds of driving for which the way must be clear of anything at all
_NOISE = 0.02  # metres


class Driver(Protocol):
    def tick(self) -> None: ...

    def obstacle(self) -> str:
        """Why it must not drive just now, if it must not."""

    def fault(self) -> str:
        """After a failure: what is broken, as against a shut door."""

    def route(self) -> list[Point]:
        """The way ahead, as far as it is known."""

    def approach(self, goal: Point, within: float) -> Script: ...

    def arrive(self, pose: Pose) -> Script: ...

    def park(self) -> Script:
        """At the dock's own place."""


def to_velocity(now: float, speeds: Speeds, *, stamped: bool) -> Any:
    twist = Twist(linear=Vector3(x=float(speeds.forward)), angular=Vector3(z=float(speeds.turn)))
    return TwistStamped(header=header(now, "base_link"), twist=twist) if stamped else twist


class PilotDriver:
    """Publishes `cmd_vel` while it drives."""

    def __init__(self, node: AssistNode, profile: Profile, senses: Senses, pilot: Pilot) -> None:
        self._profile, self._senses, self._pilot = profile, senses, pilot
        kind = TwistStamped if profile.stamped_velocity else Twist
        self._wheels = node.create_publisher(kind, "cmd_vel", 1)

    def tick(self) -> None:
        senses, pilot = self._senses, self._pilot
        sweep, senses.sweep = senses.sweep, None
        if pilot.progress is not Progress.MOVING:
            pilot.steer(senses.now, senses.pose, None)  # so that it forgets old clutter
        elif sweep:
            pilot.sense(*sweep)

    def obstacle(self) -> str:
        return ""

    def fault(self) -> str:
        return ""

    def route(self) -> list[Point]:
        return self._pilot.route

    def approach(self, goal: Point, within: float) -> Script:
        self._pilot.go_to(goal, within=within)
        return (yield from self._steer())

    def arrive(self, pose: Pose) -> Script:
        if why := (yield from self.approach(pose.point, 0.0)):
            return why
        try:
            while abs(error := self._senses.pose.turn_to(pose.heading)) > 0.05:
                self._send(Speeds(turn=2 * error))
                yield
        finally:
            self._send(STILL)
        return ""

    def park(self) -> Script:
        self._pilot.dock()
        return (yield from self._steer())

    def _steer(self) -> Script:
        senses, pilot = self._senses, self._pilot
        try:
            while pilot.progress is Progress.MOVING:
                self._send(pilot.steer(senses.now, senses.pose, senses.nearest))
                yield
            return "there is no way" * (pilot.progress is Progress.FAILED)
        finally:
            pilot.stop()
            self._send(STILL)

    def _send(self, speeds: Speeds) -> None:
        forward, turn = self._profile.chassis.limit(speeds)
        speeds = Speeds(0.0 if self._would_touch(forward) else forward, turn)
        stamped = self._profile.stamped_velocity
        self._wheels.publish(to_velocity(self._senses.now, speeds, stamped=stamped))

    def _would_touch(self, forward: float) -> bool:
        """The last defence, on the raw scan: it trusts neither the map nor the pose."""
        gaps = np.linalg.norm(self._senses.hits - (_BRAKING * forward, 0), axis=1)
        return bool(np.count_nonzero(gaps < self._profile.radius - _NOISE) > 1)

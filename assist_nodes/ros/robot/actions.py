"""A ROS action as a script."""

import importlib
from collections.abc import Callable
from typing import Any

from action_msgs.msg import GoalStatus
from rclpy.action import ActionClient

from assist_nodes.errors import InputError
from assist_nodes.ros.base import AssistNode
from assist_nodes.ros.robot.scripts import Script, limited, wait
from assist_nodes.ros.robot.senses import seconds

_ASK_AGAIN_AFTER = 2.0  # seconds
_WINDING_DOWN = 3.0


def interface(path: str) -> Any:
    """A type such as `nav2_msgs/action/DockRobot`, from a package that only some robots need."""
    package, kind, name = path.split("/")
    try:
        return getattr(importlib.import_module(f"{package}.{kind}"), name)
    except ImportError:
        debian = f"ros-jazzy-{package.replace('_', '-')}"
        raise InputError(f"this robot needs the ROS package {package}; install {debian}") from None


class Action:
    def __init__(self, node: AssistNode, kind: str, name: str) -> None:
        self.type = interface(kind)
        self.refused = False  # the last goal
        self._client = ActionClient(node, self.type, name)
        self._name, self._clock = name, lambda: seconds(node)
        self._goal: _Goal | None = None

    def run(
        self,
        goal: Any,
        *,
        start_within: float,
        end_within: float,
        worked: Callable[[Any], bool] = lambda result: True,
    ) -> Script:
        """Judged by the goal's status first: a failed result may carry no sign of failure."""
        # Nav2 ends a waiting goal along with a cancelled one, so the last must be over.
        yield from wait(self._clock, _WINDING_DOWN, self._busy)
        try:
            self.refused = bool((yield from limited(self._clock, start_within, self._send(goal))))
            if self.refused:
                return f"{self._name} takes no goal"
            if (yield from wait(self._clock, end_within, self._busy)):
                return f"{self._name} ran out of time"
            assert self._goal
            status, result = self._goal.ending.status, self._goal.ending.result
            if status == GoalStatus.STATUS_SUCCEEDED and worked(result):
                return ""
            code = getattr(result, "error_code", 0)
            return f"{self._name} failed{f' with code {code}' * bool(code)}"
        finally:
            if self._goal:
                self._goal.cancel()

    def _send(self, request: Any) -> Script:
        """A server that is not active yet rejects goals, so it is asked until it takes one."""
        while True:
            if self._client.server_is_ready():
                goal = self._goal = _Goal(self._client, request)
                while goal.accepted is None:
                    yield
                if goal.accepted:
                    return ""
            yield from wait(self._clock, _ASK_AGAIN_AFTER, lambda: "it is too soon")

    def _busy(self) -> str:
        goal = self._goal
        return "busy" if goal and goal.accepted is not False and goal.ending is None else ""


class _Goal:
    def __init__(self, client: Any, request: Any) -> None:
        self.accepted: bool | None = None
        self.ending: Any = None
        self._handle: Any = None
        self._unwanted = False
        client.send_goal_async(request).add_done_callback(self._answered)

    def cancel(self) -> None:
        """Also holds for a goal that is accepted only later."""
        self._unwanted = True
        if self._handle and self.ending is None:
            self._handle.cancel_goal_async()

    def _answered(self, answer: Any) -> None:
        self.accepted = answer.result().accepted
        if self.accepted:
            self._handle = answer.result()
            self._handle.get_result_async().add_done_callback(self._ended)
            if self._unwanted:
                self.cancel()

    def _ended(self, answer: Any) -> None:
        self.ending = answer.result()

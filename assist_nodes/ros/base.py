"""What every node of the assistant has: its plan, steady timers and /diagnostics."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus, KeyValue
from rcl_interfaces.msg import ParameterDescriptor
from rclpy.clock import Clock, ClockType
from rclpy.exceptions import InvalidHandle
from rclpy.node import Node

from assist_nodes.errors import InputError
from assist_nodes.events.base import Event
from assist_nodes.pipeline.inbox import Inbox
from assist_nodes.ros.convert import from_message, message_type
from assist_nodes.ros.topics import Topic

DIAGNOSTICS = "/diagnostics"
_EAGER_REPORTS = 20  # while the others are still finding it
_REPORT_EVERY = 3  # seconds; waking is most of what an idle node costs

ResultT = TypeVar("ResultT")


class AssistNode(Node):  # type: ignore[misc]
    """Takes rclpy's own keyword arguments, such as `namespace` and `parameter_overrides`."""

    def __init__(self, name: str, **options: Any) -> None:
        super().__init__(name, **options)
        self.rehearsal: bool = self.get_parameter("use_sim_time").value
        self.identity = f"elder_assist{' rehearsal' * self.rehearsal} {self.get_namespace()}"
        self._steady = Clock(clock_type=ClockType.STEADY_TIME)
        self._diagnostics = self.create_publisher(DiagnosticArray, DIAGNOSTICS, 10)
        self._reporting, self._reports = self.every(0.5, self._diagnose), 0
        self._inbox = Inbox()
        self._bell = self.create_guard_condition(self._inbox.work_off)

    def setting(self, name: str, default: Any, meaning: str) -> Any:
        descriptor = ParameterDescriptor(description=meaning, read_only=True)
        return self.declare_parameter(name, default, descriptor).value

    def plan_file(self) -> Path:
        if not (path := self.setting("care_plan", "", "Path of the care plan.")):
            raise InputError("the parameter care_plan must give the path of a care plan")
        return Path(path).expanduser()

    def every(self, seconds: float, callback: Callable[[], None]) -> Any:
        """On the steady clock, which neither jumps nor stops with a simulation."""
        return self.create_timer(seconds, callback, clock=self._steady)

    def soon(self, work: Callable[[], ResultT]) -> Future[ResultT]:
        """For other threads: have the node's own thread do this."""
        result = self._inbox.put(work)
        with suppress(InvalidHandle):  # the node is stopping
            self._bell.trigger()
        return result

    def listen(self, kind: type, topic: Topic, callback: Callable[[Any], None]) -> None:
        def receive(message: Any) -> None:
            try:
                event: Event = from_message(message)
            except (ValueError, KeyError, AttributeError, StopIteration) as error:
                self.warn(f"a message on {topic.name} is ignored: {error}")
            else:
                callback(event)

        self.create_subscription(message_type(kind), topic.name, receive, topic.qos)

    def warn(self, text: str) -> None:
        """At most one line in ten seconds, however fast bad messages come."""
        self.get_logger().warning(
            text, throttle_duration_sec=10, throttle_time_source_type=self._steady
        )

    def problems(self) -> dict[str, str]:
        """What is wrong just now, by the name of the part."""
        return {}

    def _diagnose(self) -> None:
        self._reports += 1
        if self._reports == _EAGER_REPORTS:
            self._reporting.timer_period_ns = _REPORT_EVERY * 10**9
        problems = {part: problem for part, problem in self.problems().items() if problem}
        status = DiagnosticStatus(
            level=DiagnosticStatus.ERROR if problems else DiagnosticStatus.OK,
            name=self.get_fully_qualified_name(),
            hardware_id=self.identity,
            message="; ".join(problems.values()) or "OK",
            values=[KeyValue(key=part, value=problem) for part, problem in problems.items()],
        )
        report = DiagnosticArray(status=[status])
        report.header.stamp = self.get_clock().now().to_msg()
        self._diagnostics.publish(report)

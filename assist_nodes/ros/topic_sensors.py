"""Sensors that report on ROS topics: each on its own, or by name on `readings`."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import std_msgs.msg
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy

from assist_nodes.careplan.model import Home, Sensor
from assist_nodes.careplan.names import fold
from assist_nodes.events.base import Event
from assist_nodes.events.inputs import Level, Reading
from assist_nodes.hubs.connect import source
from assist_nodes.hubs.throttle import Throttle
from assist_nodes.logs.values import decode, is_press
from assist_nodes.ros.base import AssistNode

_GREETING = 1.0  # what comes so soon after a publisher appears is its state, and no change


@dataclass
class _Feed:
    sensor: Sensor
    subscription: Any = None
    since: float = 0.0
    missing: bool = False


class TopicSensors:
    """A topic may be any `std_msgs` type with one `data` value. With no publisher it is offline."""

    def __init__(self, node: AssistNode, take: Callable[[Sequence[Event]], None]) -> None:
        self._node, self._take = node, take
        self._throttle = Throttle()
        self._names: dict[str, str] = {}
        self._feeds: dict[str, _Feed] = {}

    def use(self, home: Home) -> None:
        for feed in self._feeds.values():
            self._drop(feed)
        self._names = {fold(name): name for name in home.sensors}
        sensors = home.sensors.items()
        self._feeds = {n: _Feed(sensor) for n, sensor in sensors if source(sensor, home) == "ros"}

    def read(self, reading: Reading) -> None:
        if name := self._names.get(fold(reading.sensor)):
            # The throttle's allowance is in real seconds, which a simulation outruns.
            free = self._node.rehearsal
            reading = replace(reading, time=0.0, sensor=name)
            self._pass_on([reading] if free else self._throttle.offer(reading, time.monotonic()))
        else:
            self._node.warn(f"a reading is ignored: the home has no sensor {reading.sensor[:80]!r}")

    def poll(self) -> None:
        self._pass_on(self._throttle.due(time.monotonic()))
        for name, feed in self._feeds.items():
            publishers = self._node.get_publishers_info_by_topic(feed.sensor.ros)
            usable = [one for one in publishers if _message_type(one.topic_type)]
            if usable and not feed.subscription:
                feed.since = time.monotonic()
                feed.subscription = self._node.create_subscription(
                    _message_type(usable[0].topic_type),
                    feed.sensor.ros,
                    partial(self._hear, name, feed),
                    _matching([one.qos_profile for one in usable]),
                )
            elif not usable:
                self._drop(feed)
            if feed.missing == bool(usable):
                feed.missing = not usable
                self.read(Reading(0.0, name, Level.AVAILABLE if usable else Level.UNAVAILABLE))

    def _hear(self, name: str, feed: _Feed, message: Any) -> None:
        try:
            level = decode(message.data, feed.sensor)
        except ValueError as error:
            self._node.warn(f"{name}: a message is ignored: {error}")
            return
        pressed = is_press(message.data, feed.sensor)
        snapshot = time.monotonic() - feed.since < _GREETING and not pressed
        for each in (level, Level.INACTIVE) if pressed else (level,):
            self.read(Reading(0.0, name, each, snapshot))

    def _drop(self, feed: _Feed) -> None:
        if feed.subscription:
            self._node.destroy_subscription(feed.subscription)
            feed.subscription = None

    def _pass_on(self, events: Sequence[Event]) -> None:
        if events:
            self._take(events)


def _message_type(name: str) -> Any:
    package, _, kind = name.rpartition("/")
    found = getattr(std_msgs.msg, kind, None) if package == "std_msgs/msg" else None
    return found if found and list(found.get_fields_and_field_types()) == ["data"] else None


def _matching(offered: list[QoSProfile]) -> QoSProfile:
    """The most that every publisher offers."""
    reliable = all(qos.reliability == ReliabilityPolicy.RELIABLE for qos in offered)
    latched = all(qos.durability == DurabilityPolicy.TRANSIENT_LOCAL for qos in offered)
    return QoSProfile(
        depth=100,
        reliability=ReliabilityPolicy.RELIABLE if reliable else ReliabilityPolicy.BEST_EFFORT,
        durability=DurabilityPolicy.TRANSIENT_LOCAL if latched else DurabilityPolicy.VOLATILE,
    )

"""Which sensors an MQTT message concerns, and what it says of each."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from assist_nodes.careplan.model import Sensor
from assist_nodes.events.inputs import Level
from assist_nodes.logs import payloads
from assist_nodes.logs.reports import BRIDGE, DEVICE, MESSAGE, Report


def device_topic(topic: str) -> str:
    """The device that a topic is about, or "" for the bridge's own topics and for commands."""
    if "/bridge/" in topic or {"set", "get"} & {*topic.split("/")[2:]}:
        return ""
    return topic.removesuffix("/availability")


class Topics:
    def __init__(self, sensors: Mapping[str, Sensor]) -> None:
        self._listeners: dict[str, list[tuple[str, str, Callable[[Any], str]]]] = defaultdict(list)
        for name, sensor in sensors.items():
            if not sensor.mqtt:
                continue
            levels = sensor.mqtt.split("/")
            for depth in range(1, len(levels)):  # the base topic and the name may both hold a /
                bridge = "/".join([*levels[:depth], "bridge/state"])
                self._listeners[bridge].append((BRIDGE, name, _availability))
            self._listeners[f"{sensor.mqtt}/availability"].append((DEVICE, name, _availability))
            self._listeners[sensor.mqtt].append((MESSAGE, name, payloads.StateReader(sensor).level))

    def __contains__(self, topic: str) -> bool:
        return topic in self._listeners

    def __iter__(self) -> Iterator[str]:
        return iter(self._listeners)

    def read(self, topic: str, payload: str, retained: bool) -> list[Report]:
        """Raises ValueError for a payload that means nothing."""
        content = payloads.load(payload)
        if content == "":  # how a retained message is withdrawn
            return []
        fields = content if isinstance(content, dict) else {}
        low = payloads.battery_low(fields.get("battery"), fields.get("battery_low"))
        bundled = len(fields) - ("linkquality" in fields) > 1
        reports, problem = [], None
        for kind, name, level_in in self._listeners.get(topic, ()):
            try:
                reports.append(
                    Report(kind, name, level_in(content), retained, low, bundled, hash(payload))
                )
            except ValueError as error:
                problem = error  # another sensor on this topic may still be readable
        if problem and not reports:
            raise problem
        return reports


def _availability(content: Any) -> str:
    return Level.AVAILABLE if payloads.reachable(content) else Level.UNAVAILABLE

"""Follows MQTT devices through time, since a bridge speaks for them even when they are gone."""

import math
from collections import defaultdict
from dataclasses import dataclass

from assist_nodes.events.base import Event
from assist_nodes.events.inputs import BatteryReport, Level, Reading
from assist_nodes.logs.reports import BRIDGE, MESSAGE, PRESS, Report

REPUBLISH_TIME = 30.0  # how long after coming up a bridge may still be sending its cache
_LEVELS = {level.value: level for level in Level} | {"": Level.AVAILABLE}
_INACTIVE = Level.INACTIVE
_STATES = (Level.ACTIVE, Level.INACTIVE)


@dataclass(slots=True)
class Device:
    offline: bool = False
    bridge_offline: bool = False
    republish_until: float = -math.inf  # its next message before then is the bridge's cache
    digest: int | None = None
    level: str = ""  # the last that it gave
    sends_presses: bool = False
    held: str = ""  # a remembered state that came while it was unreachable

    @property
    def unreachable(self) -> bool:
        return self.offline or self.bridge_offline


class Devices:
    def __init__(self) -> None:
        self.known: dict[str, Device] = defaultdict(Device)

    def events(self, time: float, report: Report) -> list[Event]:
        device = self.known[report.name]
        if report.kind != MESSAGE:
            return self._availability(time, report, device)
        events = self._message(time, report, device)
        if report.battery_low is not None:
            events.append(BatteryReport(time, report.name, report.battery_low))
        return events

    def _availability(self, time: float, report: Report, device: Device) -> list[Event]:
        down = report.level == Level.UNAVAILABLE
        if report.kind == BRIDGE:
            device.bridge_offline = down
            if not down and not report.retained:
                device.republish_until = time + REPUBLISH_TIME
        else:
            device.offline = down
        hearsay = report.retained or report.kind == BRIDGE
        if device.unreachable:
            return [Reading(time, report.name, Level.UNAVAILABLE, hearsay)]
        level, device.held = device.held or Level.AVAILABLE, ""
        return [Reading(time, report.name, Level(level), hearsay or level != Level.AVAILABLE)]

    def _message(self, time: float, report: Report, device: Device) -> list[Event]:
        name, level, retained = report.name, report.level, report.retained
        if level == PRESS and not retained:
            return self._press(time, name, device)
        if level == PRESS or device.sends_presses:
            level = ""  # a cached `sos: true` would look like another press
        repeat = time < device.republish_until or report.digest == device.digest
        cached = retained or (repeat and level in ("", device.level or _INACTIVE))
        device.digest = report.digest
        if not retained:
            device.republish_until = -math.inf
        if level in _STATES:
            device.level = level
        if device.unreachable:
            if cached:
                device.held = level if retained and level else device.held
                return [Reading(time, name, Level.UNAVAILABLE, snapshot=True)]
            device.offline = device.bridge_offline = False
            held, device.held = device.held, ""
            if held and not level:
                return [Reading(time, name, Level(held), snapshot=True)]
        return [Reading(time, name, _LEVELS[level], retained)]

    def _press(self, time: float, name: str, device: Device) -> list[Event]:
        self.known[name] = Device(level=_INACTIVE, sends_presses=True)
        rest = Reading(time, name, _INACTIVE)
        stuck = [rest] if device.level == Level.ACTIVE else []
        return [*stuck, Reading(time, name, Level.ACTIVE), rest]

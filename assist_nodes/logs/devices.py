"""Follows MQTT devices through time, since a bridge speaks for them even when they are gone."""

import math
from collections import defaultdict
from dataclasses import dataclass

from assist_nodes.events.base import Event
from assist_nodes.events.inputs import BatteryReport, Level, Reading
from assist_nodes.logs.reports import BRIDGE, MESSAGE, PRESS, Report

REPUBLISH_TIME = 30.0  # how long after coming up a bridge may still be sending its cache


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
            events.append(BatteryReport(time, report.name, bool(report.battery_low)))
        return events

    def _availability(self, time: float, report: Report, device: Device) -> list[Event]:
        down = report.level == Level.UNAVAILABLE
        if report.kind == BRIDGE:
            device.bridge_offline = down
            if not down and not report.retained:
                device.republish_until = time + REPUBLISH_TIME
        else:
            device.offline = down
        hearsay = bool(report.retained) or report.kind == BRIDGE
        if device.unreachable:
            return [Reading(time, report.name, Level.UNAVAILABLE, hearsay)]
        level, device.held = device.held or Level.AVAILABLE, ""
        return [Reading(time, report.name, Level(level), hearsay or level != Level.AVAILABLE)]

    def _message(self, time: float, report: Report, device: Device) -> list[Event]:
        name, level, retained = report.name, report.level, bool(report.retained)
        if level == PRESS and retained:
            level = ""
        device.sends_presses |= level == PRESS
        if device.sends_presses and level != PRESS:
            level = ""  # a cached `sos: true` would look like another press
        changed = level == PRESS or (level != "" and level != (device.level or Level.INACTIVE))
        republished = time < device.republish_until
        cached = retained or (not changed and (republished or report.digest == device.digest))
        device.digest = report.digest
        if not retained:
            device.republish_until = -math.inf
        if level in (Level.ACTIVE, Level.INACTIVE):
            device.level = level
        if device.unreachable and cached:
            if retained:
                device.held = level or device.held
            return [Reading(time, name, Level.UNAVAILABLE, snapshot=True)]
        events: list[Event] = []
        if device.held and not level:
            events.append(Reading(time, name, Level(device.held), snapshot=True))
        device.offline = device.bridge_offline = False
        device.held = ""
        if level == PRESS:
            rest = Reading(time, name, Level.INACTIVE)
            stuck, device.level = device.level == Level.ACTIVE, Level.INACTIVE
            return [*[rest] * stuck, Reading(time, name, Level.ACTIVE), rest]
        return [*events, Reading(time, name, Level(level or Level.AVAILABLE), retained)]

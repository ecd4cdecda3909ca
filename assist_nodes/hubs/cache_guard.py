"""Tells a hub's cached state from something that has just happened.

A hub repeats a device's last state in every battery report, and after a restart. A repeat of a
state that we know is no change. The trouble is a state that we do not know, or that a stale cache
contradicts: "open" may then be a pill box that has stood open for days.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto

from assist_nodes.careplan.model import ALARM_TYPES, Sensor, SensorType
from assist_nodes.events.base import MINUTE, NEVER
from assist_nodes.events.inputs import Level, Reading

# Longer than the dropout that puts a dose in doubt, so an opening that is never confirmed
# cannot be followed by a prompt for a second dose.
CONFIRM_WITHIN = 2 * MINUTE


class Origin(Enum):
    DIRECT = auto()
    BUNDLED = auto()  # it may have come along with other news of the device
    REPUBLISHED = auto()  # the hub has just started, and is sending all that it remembers


@dataclass(slots=True)
class _Wait:
    until: float
    reachable: bool = True


class CacheGuard:
    """A doubtful "open" leaves its sensor unavailable until it closes, which proves the opening.

    If it stays open, it becomes a snapshot. Alarms and exits do not wait: a call too many is
    better than a missed one. Nor does motion, whose cached "on" lasts only its hold time.
    """

    def __init__(self, sensors: Mapping[str, Sensor]) -> None:
        self._sensors = sensors
        self._known: dict[str, Level] = {}
        self._waits: dict[str, _Wait] = {}

    def remember(self, active: Mapping[str, bool]) -> None:
        self._known = {name: Level.ACTIVE if on else Level.INACTIVE for name, on in active.items()}

    def give_up(self) -> list[Reading]:
        """At a stop, what is still in doubt is at least known to stand open."""
        return self.due(NEVER)

    def check(self, reading: Reading, origin: Origin, now: float) -> list[Reading]:
        name, level = reading.sensor, reading.level
        was, is_state = self._known.get(name), level in (Level.ACTIVE, Level.INACTIVE)
        if is_state:
            self._known[name] = level
        if name in self._waits:
            return self._while_waiting(reading, now)
        sensor = self._sensors[name]
        contact = sensor.type is SensorType.CONTACT
        first = origin is Origin.BUNDLED and is_state and was is None and contact
        if reading.snapshot or not (origin is Origin.REPUBLISHED or (first and not sensor.exit)):
            return [reading]
        if level is Level.ACTIVE and was is not Level.ACTIVE:
            if sensor.type in ALARM_TYPES or (sensor.exit and was is Level.INACTIVE):
                return [reading]
            if contact:
                self._waits[name] = _Wait(now + CONFIRM_WITHIN)
                return [replace(reading, level=Level.UNAVAILABLE)]
        alive = [Reading(0.0, name, Level.AVAILABLE)] if first else []  # the other news is fresh
        return [replace(reading, snapshot=True), *alive]

    def due(self, now: float) -> list[Reading]:
        over = [name for name, wait in self._waits.items() if wait.reachable and wait.until <= now]
        for name in over:
            del self._waits[name]
        return [Reading(0.0, name, Level.ACTIVE, snapshot=True) for name in over]

    def _while_waiting(self, reading: Reading, now: float) -> list[Reading]:
        wait = self._waits[reading.sensor]
        wait.reachable = reading.level is not Level.UNAVAILABLE
        if reading.level is not Level.INACTIVE:
            return []
        del self._waits[reading.sensor]
        opening = Reading(0.0, reading.sensor, Level.ACTIVE)
        return [opening, reading] if now < wait.until else [reading]

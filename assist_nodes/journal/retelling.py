"""Retells what sensing made of a sensor's readings as values that a log can hold.

A log has no word for a snapshot or for downtime. Each is told so that the rules decide the same
where that can be done, and otherwise so that a dose is in doubt rather than taken or prompted.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from assist_nodes.careplan.model import ALARM_TYPES, Sensor, SensorType
from assist_nodes.events.base import NEVER
from assist_nodes.events.home import SensorChange

Told = Iterator[tuple[float, str]]


@dataclass
class Retelling:
    sensor: Sensor
    is_box: bool  # a medication's
    is_watched: bool  # a rule acts when it turns active
    offline: bool = False
    _open_unseen: bool = False  # a snapshot showed the box open
    _active: bool = False  # this and the rest: as a reader of the log has it
    _available: bool = True
    _heard: float = NEVER

    def change(self, change: SensorChange) -> Told:
        sensor, now, active = self.sensor, change.time, change.active
        self._open_unseen = self.is_box and change.snapshot and active
        if change.snapshot and not self._can_show(active):
            return
        if active == self._active:  # a snapshot went untold
            if change.snapshot or (not active and (self.is_watched or not change.life)):
                return
            yield now, self._word(not active)
        # Sensing turns a power sensor off `off_after` late, and will do so again.
        delay = sensor.off_after if sensor.type is SensorType.POWER and not active else 0.0
        yield now - delay, self._word(active)
        self._active = active
        if not delay:
            self._available, self._heard = True, now

    def restate(self, now: float, *, watching: bool, always: bool = False) -> Told:
        available = watching and not self.offline and not self._open_unseen
        if always or available != self._available:
            self._available, self._heard = available, now
            yield now, "available" if available else "unavailable"

    def keep_alive(self, until: float) -> Told:
        """The journal keeps only changes, but a sensor with `silent_after` must be heard from."""
        wait = (self.sensor.silent_after or NEVER) / 2
        while self._available and self._heard + wait < until:
            self._heard += wait
            yield self._heard, "available"

    def _can_show(self, active: bool) -> bool:
        """Whether a plain value does what this snapshot did."""
        kind = self.sensor.type
        if active:
            return kind is SensorType.POWER or kind in ALARM_TYPES - {SensorType.SOS}
        return kind is not SensorType.CONTACT or self.sensor.exit or self.is_watched

    def _word(self, active: bool) -> str:
        return "on" if active != self.sensor.invert else "off"

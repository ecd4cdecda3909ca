"""The sensors as hardware: what they report, and when."""

from dataclasses import dataclass
from random import Random

from assist_nodes.careplan.model import Home, SensorType
from assist_nodes.events.base import NEVER

PIR_MISSES = 0.1  # the share of movements
STANDBY_WATTS = 0.5


@dataclass(frozen=True, slots=True)
class Report:
    time: float
    sensor: str
    value: str  # as a hub would write it
    snapshot: bool = False


@dataclass(frozen=True, slots=True)
class Load:
    """What an appliance draws. With `heats`, a thermostat switches it off and on."""

    watts: float
    heats: tuple[float, float] | None = None  # seconds, least and most
    rests: tuple[float, float] = (20.0, 50.0)


HOB = Load(1500, heats=(40.0, 90.0))
KETTLE = Load(2000)
TELEVISION = Load(70)


class Sensors:
    def __init__(self, home: Home, start: float, rng: Random, holds: float) -> None:
        self._sensors = home.sensors
        self._rng = rng
        self._pirs: dict[str, dict[str, float]] = {room: {} for room in home.rooms}
        self._reports: list[Report] = []
        self._changes: dict[str, float] = {}  # when a PIR clears, or a thermostat switches
        self._loads: dict[str, Load] = {}
        self._resting: set[str] = set()
        for name, sensor in home.sensors.items():
            self._report(name, start, active=False, snapshot=True)
            if sensor.type is SensorType.MOTION:
                self._pirs[sensor.room][name] = rng.uniform(0.8 * holds, 1.2 * holds)

    def next_wake(self) -> float:
        return (
            self._reports[0].time if self._reports else min(self._changes.values(), default=NEVER)
        )

    def collect(self, now: float) -> list[Report]:
        """All that was reported since the last call."""
        for name in [name for name, at in self._changes.items() if at <= now]:
            del self._changes[name]
            if name in self._loads:
                self._resting ^= {name}
                self._report_power(name, now)
            else:
                self._report(name, now, active=False)
        reports, self._reports = self._reports, []
        return reports

    def movement(self, room: str, now: float) -> None:
        for name, hold in self._pirs[room].items():
            if self._rng.random() >= PIR_MISSES:
                if name not in self._changes:
                    self._report(name, now, active=True)
                self._changes[name] = now + hold

    def contact(self, name: str, now: float, *, opened: bool) -> None:
        if name and self._sensors[name].type is not SensorType.MOTION:
            self._report(name, now, active=opened)

    def switch_on(self, name: str, now: float, load: Load) -> None:
        if name and name not in self._loads:
            self._loads[name] = load
            self._report_power(name, now)

    def switch_off(self, name: str, now: float) -> None:
        if self._loads.pop(name, None):
            self._changes.pop(name, None)
            self._resting.discard(name)
            self._report(name, now, active=False)

    def is_on(self, name: str) -> bool:
        return name in self._loads

    def _report_power(self, name: str, now: float) -> None:
        load, resting = self._loads[name], name in self._resting
        self._report(name, now, active=not resting, watts=load.watts)
        if load.heats:
            self._changes[name] = now + self._rng.uniform(*(load.rests if resting else load.heats))

    def _report(
        self, name: str, now: float, *, active: bool, watts: float = 0.0, snapshot: bool = False
    ) -> None:
        sensor = self._sensors[name]
        active ^= sensor.invert
        if sensor.type is SensorType.POWER:
            # An installer sets `on_above` between what the appliance draws when off and on.
            on, off = max(watts, 2 * sensor.on_above + 1), min(STANDBY_WATTS, sensor.on_above / 2)
            value = f"{on * self._rng.uniform(0.95, 1.05) if active else off:.1f}"
        else:
            value = (("closed", "open") if sensor.type is SensorType.CONTACT else ("off", "on"))[
                active
            ]
        self._reports.append(Report(now, name, value, snapshot))

"""Which sensors can be reached."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from assist_nodes.careplan.model import Sensor
from assist_nodes.events.home import Availability
from assist_nodes.events.inputs import Level, Reading


@dataclass
class Reachability:
    offline: list[str] = field(default_factory=list)  # so their hub says
    silent: list[str] = field(default_factory=list)
    silent_at: dict[str, float] = field(default_factory=dict)

    def available(self, sensor: str) -> bool:
        return sensor not in self.offline and sensor not in self.silent

    def hear(self, reading: Reading, sensor: Sensor) -> Iterator[Availability]:
        name, was = reading.sensor, self.available(reading.sensor)
        offline = reading.level is Level.UNAVAILABLE
        _mark(self.offline, name, offline)
        if not offline and not reading.snapshot:  # a hub remembers a dead sensor's state too
            _mark(self.silent, name, False)
            if sensor.silent_after:
                self.silent_at[name] = reading.time + sensor.silent_after
        if self.available(name) != was:
            yield Availability(reading.time, name, not was)

    def expect(self, sensors: Mapping[str, Sensor], now: float) -> None:
        """Start the count for each sensor that must be heard from, and for no other."""
        self.silent_at = {
            name: min(self.silent_at.get(name, now + wait), now + wait)
            for name, sensor in sensors.items()
            if (wait := sensor.silent_after) and name not in self.silent
        }

    def excuse(self, seconds: float) -> None:
        """Nobody was listening for so long."""
        self.silent_at = {name: due + seconds for name, due in self.silent_at.items()}

    def wake(self, now: float) -> Iterator[Availability]:
        for name in [name for name, due in self.silent_at.items() if due <= now]:
            if self.available(name):
                yield Availability(now, name, available=False)
            del self.silent_at[name]
            self.silent.append(name)


def _mark(names: list[str], name: str, present: bool) -> None:
    if present and name not in names:
        names.append(name)
    elif not present and name in names:
        names.remove(name)

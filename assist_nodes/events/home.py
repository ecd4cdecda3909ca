"""What sensing makes of the readings."""

from dataclasses import dataclass

from assist_nodes.events.base import Event


@dataclass(frozen=True, slots=True)
class SensorChange(Event):
    """A sensor changed state. A snapshot only sets the state, and may repeat an active one."""

    sensor: str
    active: bool
    snapshot: bool = False
    life: bool = False  # it is a sign of life

    @property
    def opening(self) -> bool:
        return self.active and not self.snapshot


@dataclass(frozen=True, slots=True)
class Availability(Event):
    sensor: str
    available: bool


@dataclass(frozen=True, slots=True)
class Presence(Event):
    possibly_out: bool
    door_open: bool


@dataclass(frozen=True, slots=True)
class Watch(Event):
    """The sensors began or ceased to be watched. The first one is the very first start."""

    watching: bool


@dataclass(frozen=True, slots=True)
class Downtime(Event):
    """Nothing could be said or sent from `time` until `until`."""

    until: float

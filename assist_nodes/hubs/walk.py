"""The installer's walk round the home: says in words what each sensor was understood to do."""

from collections.abc import Mapping

from assist_nodes.careplan.model import Sensor, SensorType
from assist_nodes.events.base import Event
from assist_nodes.events.inputs import BatteryReport, Level, Reading

_WORDS = {
    SensorType.CONTACT: ("open", "closed"),
    SensorType.MOTION: ("seeing movement", "still"),
    SensorType.POWER: ("drawing power", "drawing little or no power"),
    SensorType.OCCUPANCY: ("occupied", "empty"),
    SensorType.SMOKE: ("sensing smoke", "clear"),
    SensorType.GAS: ("sensing gas", "clear"),
    SensorType.LEAK: ("wet", "dry"),
    SensorType.SOS: ("pressed", "at rest"),
}


class Walk:
    def __init__(self, sensors: Mapping[str, Sensor]) -> None:
        self._sensors = sensors
        self._levels: dict[str, Level] = {}
        self._seen: dict[str, set[Level]] = {name: set() for name in sensors}
        self._unavailable: set[str] = set()

    def hear(self, event: Event) -> str:
        """A line to show, or "" if there is no news."""
        if isinstance(event, BatteryReport):
            return f"{event.sensor} has a low battery" if event.low else ""
        if not isinstance(event, Reading):
            return ""
        name, level = event.sensor, event.level
        was_away = name in self._unavailable
        if level is Level.UNAVAILABLE:
            self._unavailable.add(name)
            return "" if was_away else f"{name} is unavailable, or its state is not yet certain"
        self._unavailable.discard(name)
        if level is Level.AVAILABLE or level is self._levels.get(name):
            return f"{name} is back" if was_away else ""
        sensor = self._sensors[name]
        if not event.snapshot:
            self._seen[name].add(level)
        self._levels[name] = level
        place = ", ".join(filter(None, [sensor.room, "an exit" * sensor.exit]))
        verb = "was last known to be" if event.snapshot else "is now"
        state = _WORDS[sensor.type][level is Level.INACTIVE]
        return f"{name}{f' ({place})' if place else ''} {verb} {state}"

    def untried(self) -> list[str]:
        """The sensors that have not yet been seen to go both ways."""
        return [name for name, seen in self._seen.items() if len(seen) < 2]

    def verdicts(self) -> dict[str, str]:
        return {name: self._verdict(name, sensor) for name, sensor in self._sensors.items()}

    def _verdict(self, name: str, sensor: Sensor) -> str:
        if name in self._unavailable:
            return "unavailable"
        if name not in self._levels:
            return "not heard yet"
        state = _WORDS[sensor.type][self._levels[name] is Level.INACTIVE]
        verdict = f"{'not seen to go both ways' if name in self.untried() else 'works'}; {state}"
        if sensor.type is SensorType.CONTACT and self._levels[name] is Level.ACTIVE:
            verdict += f" (if it is really closed, set `invert: {str(not sensor.invert).lower()}`)"
        return verdict

"""What a home's rooms and sensors are, in the library's words."""

import re
from collections.abc import Iterable, Mapping

from assist_nodes.careplan.home import ALARM_TYPES, Home, Sensor, SensorType
from assist_nodes.library.model import Library, Thing


class Fittings:
    """The library's things and rooms, as one home has them."""

    def __init__(self, library: Library, home: Home) -> None:
        self.library = library
        self.sensors = home.sensors
        self.room_kinds = {room: room_kind(library, room) for room in home.rooms}
        self.watched: dict[str, list[str]] = {}  # the motion sensors of each room that has any
        for name, sensor in home.sensors.items():
            if sensor.type is SensorType.MOTION:
                self.watched.setdefault(sensor.room, []).append(name)
        sensed = {name: thing_sensed(library, name, one) for name, one in home.sensors.items()}
        self.things: dict[str, Thing] = {
            name: library.things[thing] for name, thing in sensed.items() if thing
        }

    def sensors_on(self, thing: str, room: str) -> tuple[str, ...]:
        """The sensors that show a thing being used for a step in this kind of room."""
        anywhere = tuple(name for name, one in self.things.items() if one.name == thing)
        here = tuple(name for name in anywhere if self.room_kinds[self.sensors[name].room] == room)
        return here if here or self.library.things[thing].in_many_rooms else anywhere

    def watched_rooms(self, kind: str) -> tuple[str, ...]:
        return tuple(room for room in self.watched if self.room_kinds[room] == kind)

    def off_lag(self, sensor: str) -> float:
        """Sensing reports that a power sensor is off only once it has stayed low for this long."""
        settings = self.sensors[sensor]
        return settings.off_after if settings.type is SensorType.POWER else 0.0


def room_kind(library: Library, room: str) -> str:
    """The library's word for a room, such as "bedroom" for "Mum's Bedroom", or else its name."""
    return _named_in(room, library.rooms) or room.casefold()


def thing_sensed(library: Library, name: str, sensor: Sensor) -> str:
    """The thing that a sensor watches, or "". With no `object`, its name may tell."""
    if sensor.type in ALARM_TYPES:
        return ""
    if not sensor.object and (sensor.type is SensorType.MOTION or sensor.exit):
        return ""
    words = {thing.name: thing.also for thing in library.things.values()}
    return _named_in(sensor.object or name, words)


def _named_in(text: str, words: Mapping[str, Iterable[str]]) -> str:
    """The longest word wins, and then the first. An "oven door" is an oven, not a door."""
    spaced = _spaced(text)
    found = [
        (name != "door", len(word), -spaced.find(_spaced(word)), name)
        for name, others in words.items()
        for word in (name, *others)
        if _spaced(word) in spaced
    ]
    return max(found)[-1] if found else ""


def _spaced(text: str) -> str:
    words = re.findall(r"[^\W_]+", text.casefold())
    return f" {' '.join(words)} "

"""Sums up each minute as two symbols: where the person is, and which thing is in use.

Minutes, unlike changes, look alike whether a room has one slow motion sensor or five quick ones.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from assist_nodes.careplan.model import ALARM_TYPES, SensorType
from assist_nodes.events.base import HOUR, MINUTE
from assist_nodes.events.home import Presence, SensorChange
from assist_nodes.library.matching import Fittings
from assist_nodes.recognition.arrays import Ints

# A sensor that stays active for longer is taken to be stuck.
_LONGEST_MOTION, _LONGEST_USE = 30 * MINUTE, 12 * HOUR


@dataclass
class Scene:
    minute: int = 0  # the one that is not over yet, counted from the epoch
    room: str = ""  # of the last sign of the person
    moved: bool = False
    started: str = ""  # the thing that was taken into use in this minute
    outside: bool = False
    active_until: dict[str, float] = field(default_factory=dict)  # by sensor, the latest last


class Minutes:
    def __init__(self, fittings: Fittings) -> None:
        self._sensors = sensors = fittings.sensors
        # A plug on a fridge shows its compressor, and nothing of the person.
        things = {
            name: thing
            for name, thing in fittings.things.items()
            if sensors[name].type is not SensorType.POWER or thing.sensed_by is SensorType.POWER
        }
        self._things = {
            name: thing.name for name, thing in things.items() if not sensors[name].exit
        }
        self._lasts = {
            name: _LONGEST_MOTION for names in fittings.watched.values() for name in names
        }
        self._motion = set(self._lasts)
        for name, thing in things.items():
            kind = sensors[name].type
            if kind is SensorType.OCCUPANCY or (
                kind is SensorType.POWER and not thing.stops_itself
            ):
                self._lasts[name] = thing.longest or _LONGEST_USE
        mute = {SensorType.POWER, *ALARM_TYPES}
        self.heard = {n for n, sensor in sensors.items() if sensor.type not in mute or n in things}
        rooms = dict.fromkeys(["", *(sensor.room for sensor in sensors.values())])
        self._rooms = {room: 1 + 2 * place for place, room in enumerate(rooms)}
        named = dict.fromkeys(self._things.values())
        self._uses = {thing: 1 + 2 * place for place, thing in enumerate(named)}
        self.kinds = 1 + 2 * len(rooms), 1 + 2 * len(named)

    def hear(self, scene: Scene, event: SensorChange | Presence) -> None:
        if isinstance(event, Presence):
            scene.outside = event.possibly_out
            return
        name = event.sensor
        scene.active_until.pop(name, None)
        if event.active and name in self._lasts and not (event.snapshot and name in self._motion):
            scene.active_until[name] = event.time + self._lasts[name]
        if event.opening and name in self.heard:
            scene.room, scene.moved = self._sensors[name].room, True
            scene.started = self._things.get(name, scene.started)

    def close(self, scene: Scene) -> tuple[int, int]:
        """End the present minute, and return its symbols. Each counts from 0."""
        moved, use = scene.moved, 0
        if scene.active_until:
            moved = moved or self.still_moving(scene)
            use = next((self._uses[thing] for thing in self._running(scene)), 0)
        use = self._uses[scene.started] + 1 if scene.started else use
        place = 0 if scene.outside and not moved else self._rooms[scene.room] + moved
        scene.minute, scene.moved, scene.started = scene.minute + 1, False, ""
        return place, use

    def summarise(self, events: Iterable[SensorChange | Presence], first: int, end: int) -> Ints:
        """The symbols of the minutes from `first` to before `end`. Events are in time order."""
        scene, seen = Scene(first), list[int]()
        for event in events:
            while (scene.minute + 1) * MINUTE <= event.time:
                seen += self.close(scene)
            self.hear(scene, event)
        while scene.minute < end:
            seen += self.close(scene)
        return np.array(seen).reshape(-1, 2)[: end - first]

    def still_moving(self, scene: Scene) -> bool:
        """Many motion sensors stay active, and say no more, for as long as they see movement."""
        return not scene.outside and any(
            name in self._motion and self._sensors[name].room == scene.room
            for name in self._active(scene)
        )

    def things_in_use(self, scene: Scene) -> set[str]:
        return {scene.started, *self._running(scene)}

    def _running(self, scene: Scene) -> list[str]:
        return [self._things[name] for name in self._active(scene) if name not in self._motion]

    def _active(self, scene: Scene) -> list[str]:
        now = scene.minute * MINUTE
        return [name for name, until in reversed(scene.active_until.items()) if until >= now]

"""Finds the things of daily life in any home, by sensor type, room and object."""

from dataclasses import dataclass

from assist_nodes.careplan.model import Home, SensorType


@dataclass(frozen=True, slots=True)
class Thing:
    name: str
    room: str
    sensor: str = ""  # "" when using it trips only the room's motion sensors


_ROOM_WORDS = {
    "kitchen": ("kitchen",),
    "bedroom": ("bed",),
    "bathroom": ("bath", "toilet", "wc", "shower"),
    "living room": ("living", "lounge", "sitting"),
    "hall": ("hall", "entr"),
}


class Things:
    def __init__(self, home: Home) -> None:
        self._home = home
        self.stove = self._find("stove", SensorType.POWER, self._room("kitchen"))
        self.tv = self._find("tv", SensorType.POWER, self._room("living room"))
        kitchen = self.stove.room
        self.kettle = self._find("kettle", SensorType.POWER, kitchen)
        self.fridge = self._find("fridge", SensorType.CONTACT, kitchen)
        self.pantry = self._find("pantry", SensorType.CONTACT, kitchen)
        self.cupboard = self._find("cupboard", SensorType.CONTACT, kitchen)
        self.sink = Thing("sink", kitchen)
        self.table = Thing("table", kitchen)
        self.armchair = Thing("armchair", self.tv.room)
        self.bed = self._find("bed", SensorType.OCCUPANCY, self._room("bedroom"))
        self.toilet = Thing("toilet", self._room("bathroom"))
        exits = (self.sensed_by(name) for name, sensor in home.sensors.items() if sensor.exit)
        self.door = next(exits, Thing("door", self._room("hall")))

    def sensed_by(self, sensor: str) -> Thing:
        room = self._home.sensors[sensor].room or self._room("living room")  # a pendant has none
        return Thing(sensor, room, sensor)

    def _find(self, word: str, kind: SensorType, usual_room: str) -> Thing:
        for name, sensor in self._home.sensors.items():
            if sensor.type is kind and word in (sensor.object or name).lower().split():
                return self.sensed_by(name)
        return Thing(word, usual_room)

    def _room(self, role: str) -> str:
        rooms = list(self._home.rooms)
        named = (name for name in rooms if any(w in name.lower() for w in _ROOM_WORDS[role]))
        return next(named, rooms[0])

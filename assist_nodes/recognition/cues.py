"""What each everyday activity looks like to a sensor, from its type, room and object alone."""

from dataclasses import dataclass

from assist_nodes.careplan.model import Sensor, SensorType
from assist_nodes.events.base import MINUTE

OTHER = "other"
OUT = "out"


@dataclass(frozen=True, slots=True)
class Cue:
    rooms: tuple[str, ...] = ()
    objects: tuple[str, ...] = ()
    hours: tuple[int, ...] = tuple(range(24))
    holds: float = 15 * MINUTE  # with no further evidence

    def strength(self, name: str, sensor: Sensor, hour: int) -> float:
        """How much likelier a change of this sensor is in this activity than in another."""
        if any(word in (sensor.object or name).casefold() for word in self.objects):
            return 40.0
        if sensor.type is SensorType.MOTION and any(
            w in sensor.room.casefold() for w in self.rooms
        ):
            return 6.0 if hour in self.hours else 2.0
        return 1.0


CUES = {
    "sleeping": Cue(("bed",), (), (22, 23, *range(7)), 240 * MINUTE),
    "cooking": Cue(("kitchen",), ("stove", "hob", "oven", "microwave", "kettle", "fridge"), ()),
    "eating": Cue(("dining",), ("table",), (7, 8, 9, 12, 13, 17, 18, 19)),
    "washing up": Cue((), ("dishwasher", "sink")),
    "taking medicine": Cue((), ("pill", "medic"), holds=5 * MINUTE),
    "bathroom use": Cue(("bath", "toilet"), ("toilet", "shower")),
    "relaxing": Cue(("living", "lounge"), ("tv", "television"), holds=60 * MINUTE),
}

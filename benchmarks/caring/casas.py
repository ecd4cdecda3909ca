"""A labelled CASAS log as a home, its readings, and the times at which its resident was out."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from assist_nodes.careplan.model import Home, Room, Sensor, SensorType
from assist_nodes.events.base import DAY
from assist_nodes.events.inputs import Level, Reading
from assist_nodes.logs.rows import Row
from assist_nodes.logs.values import decode
from assist_nodes.simulation.truth import Span

DOOR = "front door"
LEAVES, ENTERS = "Leave_Home", "Enter_Home"
_TYPES = {"M": SensorType.MOTION, "D": SensorType.CONTACT}  # the rest are lights and the like


def describe(rows: list[Row]) -> tuple[Home, list[Reading]]:
    """The exit is the door that is most used in leaving, as an installer would know."""
    rows = [row for row in rows if row.sensor[0] in _TYPES]
    used = Counter(row.sensor for row in rows if row.activity == LEAVES and row.sensor[0] == "D")
    names = {row.sensor: row.sensor for row in rows} | {used.most_common(1)[0][0]: DOOR}
    sensors = {
        names[name]: Sensor.model_construct(
            type=_TYPES[name[0]], room=room, exit=names[name] == DOOR
        )
        for name, room in {row.sensor: row.room for row in rows}.items()
    }
    home = Home.model_construct(rooms={s.room: Room() for s in sensors.values()}, sensors=sensors)
    readings = [
        Reading(row.time, names[row.sensor], decode(row.value, sensors[names[row.sensor]]))
        for row in rows
    ]
    return home, list(_with_endings(readings, home))


def with_entrance(home: Home, readings: list[Reading]) -> Home:
    """The door in a room of its own, with the motion sensor that fires most while it is open."""
    fired, is_open = Counter[str](), False
    for reading in readings:
        if reading.sensor == DOOR:
            is_open = reading.level is Level.ACTIVE
        elif is_open and reading.level is Level.ACTIVE:
            fired[reading.sensor] += 1
    moved = {
        name: home.sensors[name].model_copy(update={"room": "entrance"})
        for name in (DOOR, fired.most_common(1)[0][0])
    }
    rooms = {**home.rooms, "entrance": Room()}
    return home.model_copy(update={"rooms": rooms, "sensors": {**home.sensors, **moved}})


def _with_endings(readings: list[Reading], home: Home) -> Iterator[Reading]:
    """Where a copy has lost a motion sensor's OFF rows, each ON is a pulse.

    Only turning on is a sign of life, so the rules decide as they would with the rows.
    """
    ends = {reading.sensor for reading in readings if reading.level is Level.INACTIVE}
    for reading in readings:
        yield reading
        if reading.sensor not in ends and home.sensors[reading.sensor].type is SensorType.MOTION:
            yield Reading(reading.time, reading.sensor, Level.INACTIVE)


def gaps(rows: list[Row]) -> list[Span]:
    """Where the log has no row at all for over a day."""
    return [(a.time, b.time) for a, b in pairwise(rows) if b.time - a.time > DAY]


def absences(rows: list[Row]) -> list[Span]:
    """From the last row of a Leave_Home to the next row with any label, usually Enter_Home."""
    spans, left = [], None
    for row in rows:
        if row.activity == LEAVES:
            left = row.time
        elif row.activity and left:
            spans.append((left, row.time))
            left = None
    return spans

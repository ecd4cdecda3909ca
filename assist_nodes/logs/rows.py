"""A log as plain rows, for learning and recognising. It needs no care plan."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import tzinfo
from operator import itemgetter
from pathlib import Path

from assist_nodes.logs import payloads
from assist_nodes.logs.notes import Notes
from assist_nodes.logs.record import Format, Record
from assist_nodes.logs.scan import Timed, scan
from assist_nodes.logs.topics import device_topic

_OTHER = ("other", "other_activity")
_STATE_FIELDS = (*(field for fields in payloads.FIELDS.values() for field in fields), "state")


@dataclass(frozen=True, slots=True)
class Row:
    time: float
    sensor: str
    value: str
    activity: str = ""  # "" is Other
    room: str = ""
    line: int = 0
    snapshot: bool = False
    stamp: str = ""  # the time as written


def read_rows(path: Path, zone: tzinfo, note: Callable[[str], None]) -> list[Row]:
    """The readable rows in time order. Rows of one instant keep the file's order."""
    return scan(Path(path), zone, note, _rows)


def _rows(kind: Format, timed: Timed, notes: Notes) -> list[Row]:
    if kind is Format.CAPTURE:
        timed = _states(timed, notes)
    rows, seen = [], set()
    under_way: list[str] = []
    for time, line, record in sorted(timed, key=itemgetter(0)):
        stamp, sensor, value, label, room, mark, snapshot = record
        if mark:
            under_way = [other for other in under_way if other != label]
            under_way += [label] * (mark == "begin")
        elif under_way and not label:
            label = under_way[-1]
        if kind is Format.HISTORY:
            snapshot = sensor not in seen
            seen.add(sensor)
        activity = "" if label.lower() in _OTHER else label
        rows.append(Row(time, sensor, value, activity, room, line, snapshot, stamp))
    return rows


def _states(timed: Timed, notes: Notes) -> Timed:
    """The messages that give a state, each under its device's name."""
    for time, line, record in timed:
        try:
            if (device := device_topic(record.name)) and (value := _state(record, device)):
                name = device.removeprefix("zigbee2mqtt/")
                yield time, line, record._replace(name=name, value=value)
        except ValueError as error:
            notes.unreadable(line, error)


def _state(record: Record, device: str) -> str:
    content = payloads.load(record.value)
    if content != "" and device != record.name:
        return "" if payloads.reachable(content) else "unavailable"
    if not isinstance(content, dict):
        return str(content)
    field = next((field for field in _STATE_FIELDS if content.get(field) is not None), "")
    value = content.get(field, "")
    if isinstance(value, bool):
        return "ON" if value != (field == "contact") else "OFF"
    return str(value)

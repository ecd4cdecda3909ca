"""Writes what a hub reported as the `home` part of a care plan."""

import math
import re
from collections.abc import Iterable, Mapping
from itertools import chain, count

import yaml

from assist_nodes.careplan.model import SensorType
from assist_nodes.careplan.names import fold, fold_key, tidy
from assist_nodes.hubs.survey import Found

NO_ROOM = "somewhere"
_ROOM = re.compile(
    r"\b(living room|dining room|sitting room|bedroom|bathroom|kitchen|hallway|hall|lounge|"
    r"toilet|landing|stairs|study|office|garage|porch|utility|laundry|basement)\b"
)
_EXIT = re.compile(r"\b(front|back|side|patio|garden|main|entrance|entry|balcony) ?door\b")
_CHECKS = {
    SensorType.CONTACT: "`exit: true` if it leads outside",
    SensorType.POWER: "`on_above`, in watts",
}


def draft(found: Iterable[Found], hubs: Mapping[str, Mapping[str, object]]) -> str:
    """YAML that the plan's loader takes. Comments mark what only the installer can know."""
    names: set[str] = set()
    rooms: dict[str, str] = {}
    lines = []
    for one in sorted(found, key=lambda one: (fold(one.name), one.address)):
        title = _printable(one.name).lstrip("@< ")[:100] or "sensor"
        choices = chain([title], (f"{title} {number}" for number in count(2)))
        name = next(choice for choice in choices if fold_key(choice) not in names)
        names.add(fold_key(name))
        guess = _ROOM.search(fold_key(one.name))
        room = _printable(one.room) or (guess[0] if guess else NO_ROOM)
        entry: dict[str, object] = {"type": one.type.value}
        checks = [_CHECKS[one.type]] if one.type in _CHECKS else []
        if room != NO_ROOM or one.type is not SensorType.SOS:
            entry["room"] = rooms.setdefault(fold_key(room), room)
            checks += ["the room"] * (room == NO_ROOM)
        if one.type is SensorType.CONTACT and _EXIT.search(fold_key(one.name)):
            entry["exit"] = True
        entry[one.key] = one.address
        comment = f"  # check {' and '.join(checks)}" if checks else ""
        lines.append(f"    {_flow({name: entry})[1:-1]}{comment}")
    return "\n".join(
        [
            "# A draft. Delete what you do not need, then try each sensor with `assist sensors`.",
            "home:",
            *(f"  {key}: {_flow(dict(settings))}" for key, settings in hubs.items()),
            f"  rooms: {_flow(sorted(rooms.values()))}",
            "  sensors:" if lines else "  sensors: {}",
            *lines,
        ]
    )


def _printable(name: str) -> str:
    return tidy("".join(letter if letter.isprintable() else " " for letter in name))


def _flow(value: object) -> str:
    text: str = yaml.safe_dump(
        value, default_flow_style=True, allow_unicode=True, sort_keys=False, width=math.inf
    )
    return text.strip()

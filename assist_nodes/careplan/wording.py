"""All that is said, heard and sent: `config/wording.yaml`, and a plan's changes to it."""

from collections.abc import Mapping
from datetime import datetime
from functools import cache
from string import Formatter
from typing import Any
from zoneinfo import ZoneInfo

from assist_nodes.careplan.faults import EntryError, UnknownKeyError
from assist_nodes.careplan.names import squash, tidy
from assist_nodes.careplan.tree import read_tree
from assist_nodes.resources import CONFIG

VERSION = "1"
_LONGEST = 1000
_LISTS = ("time.parts", "time.weekdays", "time.months")
_PART_STARTS = (5, 12, 18, 22)  # the hours at which morning, afternoon, evening and night begin
_ALSO_KNOWN = {"time.clock": {"hour12", "part"}, "time.spoken": {"hour"}}
_NEEDED = {"hear.go": "room", "hear.call": "contact", "reminder.again": "text"}


@cache
def shipped() -> dict[str, str]:
    texts: dict[str, str] = read_tree(CONFIG / "wording.yaml").plain()
    del texts["version"]
    return texts


class Wording:
    def __init__(self, changes: Mapping[str, str] | None = None) -> None:
        self.texts = {**shipped(), **changes} if changes else shipped()

    def __call__(self, key: str, /, **values: str) -> str:
        return self.texts[key].format(**values)

    def each(self, key: str) -> list[str]:
        return _items(self.texts[key])

    def time(self, moment: float, zone: ZoneInfo, *, now: float) -> str:
        """The clock time, with the day where it is not today."""
        then = datetime.fromtimestamp(moment, zone)
        clock = self.clock("time.clock", then)
        if then.date() == datetime.fromtimestamp(now, zone).date():
            return clock
        month = self.each("time.months")[then.month - 1]
        return self("time.other_day", day=str(then.day), month=month, time=clock)

    def clock(self, key: str, then: datetime) -> str:
        part = self.each("time.parts")[sum(then.hour >= start for start in _PART_STARTS) % 4]
        hours = {"hour": f"{then.hour:02}", "hour12": str(then.hour % 12 or 12)}
        return self(key, **hours, minute=f"{then.minute:02}", part=part)


def read_changes(given: Any) -> Any:
    """A plan's own entries, under the shipped spelling of their keys."""
    if not isinstance(given, dict):
        return given
    spelling = {squash(key): key for key in shipped()}
    changes = {}
    for key, text in given.items():
        if squash(key) == "version":
            if text != VERSION:
                raise EntryError(f"this release reads only `version: {VERSION}`.", key)
        elif squash(key) not in spelling:
            raise UnknownKeyError(key, shipped())
        elif problem := _problem(name := spelling[squash(key)], text):
            raise EntryError(
                f'`{name}` {problem}. For example, `{name}: "{shipped()[name]}"`.', key
            )
        else:
            changes[name] = tidy(text)
    return changes


def placeholders(text: str) -> set[str]:
    """Each as it is written. Raises ValueError if the braces do not match."""
    return {
        name + f"!{conversion}" * bool(conversion) + f":{layout}" * bool(layout)
        for _, name, layout, conversion in Formatter().parse(text)
        if name is not None
    }


def _problem(key: str, text: Any) -> str:
    if not isinstance(text, str) or not _items(text):
        return "needs one text, in quotes"
    if len(text) > _LONGEST:
        return f"is longer than {_LONGEST} characters"
    try:
        used = [
            placeholders(item) for item in (_items(text) if key.startswith("hear.") else [text])
        ]
    except ValueError:
        return "has a brace that is not part of a placeholder"
    known = placeholders(shipped()[key]) | _ALSO_KNOWN.get(key, set())
    if unknown := set().union(*used) - known:
        allowed = ", ".join(f"{{{name}}}" for name in sorted(known)) or "none"
        return f"has the unknown placeholder {{{min(unknown)}}}; it may use {allowed}"
    if key in _NEEDED and not all(_NEEDED[key] in names for names in used):
        return f"needs {{{_NEEDED[key]}}}"
    if key in _LISTS and len(_items(text)) != (count := len(_items(shipped()[key]))):
        return f"needs {count} items, separated by `|`"
    return ""


def _items(text: str) -> list[str]:
    return [item.strip() for item in text.split("|") if item.strip()]

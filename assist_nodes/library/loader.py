"""Reads the shipped library, and a user's file or folder over it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from assist_nodes.careplan.clocks import parse_range
from assist_nodes.careplan.home import SensorType
from assist_nodes.careplan.syntax import quote
from assist_nodes.careplan.tree import Node, read_tree
from assist_nodes.errors import InputError
from assist_nodes.library.entries import (
    as_is,
    count,
    duration,
    flag,
    named,
    one_of,
    parsed,
    rate,
    settings,
    several,
    word,
)
from assist_nodes.library.model import Everyday, Library, Movement, Thing
from assist_nodes.library.tasks import read_task
from assist_nodes.resources import CONFIG

FORMAT_VERSION = 1
MOST_ENTRIES = 200  # of each kind

_SECTIONS = ("rooms", "things", "everyday", "tasks")
_Entries = dict[str, dict[str, tuple[Node, Node]]]  # by section and name: the key and the value


def load_library(extra: Path | None = None) -> Library:
    """An entry in `extra` replaces the shipped one of its name. Raises InputError."""
    if extra is None:
        return _shipped_library()
    shipped, added = _shipped_entries(), _entries(_files(extra))
    return _build({section: shipped[section] | added[section] for section in _SECTIONS})


@cache
def _shipped_library() -> Library:
    return _build(_shipped_entries())


@cache
def _shipped_entries() -> _Entries:
    return _entries(_files(CONFIG / "activities"))


def _files(path: Path) -> Iterator[Node]:
    try:
        paths = [path]
        if path.is_dir():
            found = (one for one in path.iterdir() if one.suffix.lower() in (".yaml", ".yml"))
            paths = sorted(one for one in found if not one.name.startswith("."))
        if not paths:
            raise InputError("this folder has no .yaml file of activities. Add one.", file=path)
        yield from map(read_tree, paths)
    except OSError as error:
        raise InputError(
            f"the activity library cannot be read: {str(error.strerror).lower()}. "
            "Give `library:` the path of a YAML file or of a folder of them.",
            file=error.filename or path,
        ) from None


def _entries(files: Iterable[Node]) -> _Entries:
    entries: _Entries = {section: {} for section in _SECTIONS}
    for root in files:
        if isinstance(root.value, dict) and (version := root.entry("version")):
            parsed(_version, str(FORMAT_VERSION))(version[1], "version")
        sections = settings(root, dict.fromkeys(("version", *_SECTIONS), as_is))
        for section, known in entries.items():
            for name, key, value in named(sections[section]) if section in sections else ():
                if name in known:
                    first = known[name][0]
                    place = f"{first.file}:{first.line}"
                    raise key.error(f"{quote(name)} is defined at {place} already. Keep one.")
                known[name] = key, value
                if len(known) > MOST_ENTRIES:
                    raise key.error(f"there are over {MOST_ENTRIES} {section}. Remove some.")
    return entries


def _version(text: str) -> None:
    if text.strip() != str(FORMAT_VERSION):
        raise ValueError("is not a version that this release reads")


def _build(entries: _Entries) -> Library:
    rooms = {
        name: several(word)(value, name) if value.value else ()
        for name, (_, value) in entries["rooms"].items()
    }
    things = {name: _thing(name, value) for name, (_, value) in entries["things"].items()}
    library = Library(rooms=rooms, things=things)
    everyday = {name: _everyday(name, *pair, library) for name, pair in entries["everyday"].items()}
    library = replace(library, everyday=everyday)
    tasks = {name: read_task(name, *pair, library) for name, pair in entries["tasks"].items()}
    return replace(library, tasks=tasks)


def _thing(name: str, node: Node) -> Thing:
    values = settings(
        node,
        {
            "also": several(word),
            "sensed_by": one_of([kind.value for kind in SensorType], "a type of sensor"),
            "verbs": _verbs,
            "per_day": rate,
            "longest": duration,
            "unattended": duration,
            "in_many_rooms": flag,
            "stops_itself": flag,
            "medicine": flag,
            "at_once": count(1, 10),
        },
    )
    values["sensed_by"] = SensorType(values.get("sensed_by", SensorType.CONTACT))
    if values["sensed_by"] is SensorType.POWER:
        values.setdefault("verbs", ("turn on", "turn off"))
    return Thing(name=name, **values)


def _verbs(node: Node, key: str) -> tuple[str, ...]:
    if len(verbs := several(word)(node, key)) != 2:
        raise node.error("`verbs` must be two. For example, `verbs: [pick up, put down]`.")
    return verbs


def _everyday(name: str, key: Node, node: Node, library: Library) -> Everyday:
    if name == "other":
        raise key.error("'other' stands for whatever is not recognised. Choose another name.")
    values = settings(
        node,
        {
            "rooms": several(one_of(library.rooms, "one of the library's rooms")),
            "hours": several(parsed(parse_range, "07:00-09:30")),
            "shortest": duration,
            "longest": duration,
            "per_day": rate,
            "uses": several(one_of(library.things, "one of the library's `things`")),
            "movement": one_of([amount.value for amount in Movement], "an amount of movement"),
        },
    )
    values["movement"] = Movement(values.get("movement", Movement.SOME))
    everyday = Everyday(name=name, **values)
    if everyday.shortest > everyday.longest:
        raise key.error(f"in {quote(name)}, `shortest` is over `longest`. Give both, in order.")
    return everyday

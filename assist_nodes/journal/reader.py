"""Reads a journal while its stage may be writing it."""

from collections.abc import Iterator
from contextlib import closing
from itertools import groupby
from pathlib import Path
from typing import Any, TypeVar

from assist_nodes.events.base import HOUR, NEVER, Event
from assist_nodes.events.registry import event_types, json_form
from assist_nodes.journal.database import read_only
from assist_nodes.journal.schema import MIGRATIONS
from assist_nodes.journal.writer import journal_file

EventT = TypeVar("EventT", bound=Event)


def batches_after(
    folder: Path, stage: str, seq: int
) -> Iterator[tuple[int, int, float, list[Event]]]:
    """The seq, previous seq, time and events of each later batch."""
    query = "SELECT seq, previous, time, type, body FROM events WHERE seq > ? ORDER BY seq, place"
    types = event_types()
    for (number, previous, time), rows in groupby(
        _rows(folder, stage, query, seq), key=lambda row: row[:3]
    ):
        events = [json_form(types[kind]).validate_json(body) for *_, kind, body in rows]
        yield number, previous, time, events


def events_of(
    folder: Path, stage: str, kind: type[EventT], start: float = 0.0, end: float = NEVER
) -> Iterator[EventT]:
    """The events of one type that a stage has kept, oldest first, from `start` to before `end`."""
    query = (
        "SELECT body FROM events WHERE type = ? AND time BETWEEN ? AND ? ORDER BY time, seq, place"
    )
    parse = json_form(kind).validate_json
    # A row has its batch's time, which is a little later than its event's.
    for (body,) in _rows(folder, stage, query, kind.__name__, start, end + HOUR):
        if start <= (event := parse(body)).time < end:
            yield event


def last_of(folder: Path, stage: str, kind: type[EventT]) -> EventT | None:
    query = (
        "SELECT body FROM events WHERE type = ? ORDER BY time DESC, seq DESC, place DESC LIMIT 1"
    )
    bodies = [body for (body,) in _rows(folder, stage, query, kind.__name__)]
    return json_form(kind).validate_json(bodies[0]) if bodies else None


def _rows(folder: Path, stage: str, query: str, *arguments: object) -> Iterator[Any]:
    if sql := read_only(journal_file(folder, stage), MIGRATIONS):
        with closing(sql):
            yield from sql.execute(query, arguments)

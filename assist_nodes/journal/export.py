"""The journal as CSV, a line at a time, for `assist export` and the page alike."""

import csv
import heapq
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import tzinfo
from operator import attrgetter
from pathlib import Path

from assist_nodes.events.base import NEVER
from assist_nodes.events.decisions import Decision
from assist_nodes.journal.reader import events_of

_COLUMNS = ("kind", "concern", "rule", "to", "status", "witness", "text", "why")
_FORMULA = re.compile(r'(?:^|(?<=[;\t\r\n]))(?=[ "]*[-=+@\uff0d\uff1d\uff0b\uff20])')


def csv_lines(rows: Iterable[Sequence[str]]) -> Iterator[str]:
    line = io.StringIO()
    writer = csv.writer(line)
    for row in rows:
        writer.writerow(row)
        yield line.getvalue()
        line.seek(0)
        line.truncate()


def as_text(cell: str, mark: str = "'") -> str:
    """Marks where a formula could start, also in a spreadsheet that splits at semicolons."""
    return _FORMULA.sub(mark, cell)


def decision_rows(
    folder: Path, stages: Iterable[str], zone: tzinfo, start: float = 0.0, until: float = NEVER
) -> Iterator[Sequence[str]]:
    """The header, then the decisions of all the stages in time order. Both ends are inclusive."""
    yield ("time", *_COLUMNS)
    journals = [events_of(folder, stage, Decision, start) for stage in stages]
    for decision in heapq.merge(*journals, key=attrgetter("time")):
        if decision.time > until:
            break
        yield (decision.stamp(zone), *[as_text(getattr(decision, name)) for name in _COLUMNS])

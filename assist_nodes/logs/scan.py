"""Opens a log, tells its format from its content, and gives its rows their times."""

import io
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from datetime import tzinfo
from itertools import chain, islice
from pathlib import Path
from typing import IO, TypeVar

from assist_nodes.errors import InputError
from assist_nodes.logs import capture, casas
from assist_nodes.logs.clock import FileClock
from assist_nodes.logs.notes import Notes
from assist_nodes.logs.record import Format, Parser, Record
from assist_nodes.logs.table import Table

LONGEST_LINE = 4_000_000  # Zigbee2MQTT's list of devices is one line
_HEAD = 50  # lines in which the format must show
_FORMATS = (
    "CSV with the header time,sensor,value, Home Assistant's history export "
    "(entity_id,state,last_changed), a capture by mosquitto_sub -F %j, or CASAS text"
)

T = TypeVar("T")
Timed = Iterator[tuple[float, int, Record]]  # with the line's number, in the file's order
_Lines = Iterator[tuple[int, str]]


def scan(
    path: Path,
    zone: tzinfo,
    note: Callable[[str], None],
    consume: Callable[[Format, Timed, Notes], T],
) -> T:
    """Return what `consume` makes of the rows. It starts afresh if their times must be revised."""
    clock = FileClock(path, zone)
    try:
        with ExitStack() as stack:
            file = _open(path, stack)
            while True:
                file.seek(0)
                notes = Notes(path)
                kind, parse, lines = _recognise(_lines(file, notes), path)
                result = consume(kind, _timed(lines, parse, clock, notes), notes)
                if not clock.learn():
                    break
    except OSError as error:
        raise InputError(f"the log cannot be read: {error.strerror}", file=path) from None
    for text in notes:
        note(text)
    return result


def _open(path: Path, stack: ExitStack) -> IO[str]:
    source: IO[bytes] = stack.enter_context(path.open("rb"))
    if not source.seekable():
        pipe, source = source, stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        shutil.copyfileobj(pipe, source)
    return io.TextIOWrapper(source, encoding="utf-8-sig", errors="replace")


def _lines(file: IO[str], notes: Notes) -> _Lines:
    number = 0
    while line := file.readline(LONGEST_LINE):
        number += 1
        if len(line) == LONGEST_LINE:
            notes.unreadable(number, f"it is longer than {LONGEST_LINE:,} characters")
            while line and not line.endswith("\n"):
                line = file.readline(LONGEST_LINE)
            continue
        line = line.rstrip("\n\x1a").lstrip("\0\ufeff")  # a power cut leaves zeros
        if line and not line.isspace():
            yield number, line


def _recognise(lines: _Lines, path: Path) -> tuple[Format, Parser, _Lines]:
    head: list[tuple[int, str]] = []
    for number, line in islice(lines, _HEAD):
        if table := Table.under(line):
            return table.format, table.parse, lines
        head.append((number, line))
        if capture.looks_like(line):
            return Format.CAPTURE, capture.parse, chain(head, lines)
    if any(casas.looks_like(line) for _, line in head):
        return Format.CASAS, casas.parse, chain(head, lines)
    if any("\0" in line or "\ufffd" in line for _, line in head):
        raise InputError(f"this is not UTF-8 text; a log is {_FORMATS}", file=path)
    for number, line in head:
        if missing := Table.lacks(line):
            problem = f"the header has no {missing} column; a log is {_FORMATS}"
            raise InputError(problem, file=path, line=number)
    if not head:
        raise InputError(f"the file is empty; a log is {_FORMATS}", file=path)
    raise InputError(f"the format is not known; a log is {_FORMATS}", file=path, line=head[0][0])


def _timed(lines: _Lines, parse: Parser, clock: FileClock, notes: Notes) -> Timed:
    for number, line in lines:
        try:
            if line[0] != "#" and (record := parse(line)):
                yield clock.read(record.stamp, number), number, record
        except ValueError as error:
            notes.unreadable(number, error)

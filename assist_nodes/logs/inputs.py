"""A log as the assistant's inputs: in time order, and in the care plan's names."""

import sqlite3
import weakref
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from assist_nodes.careplan.model import CarePlan
from assist_nodes.errors import InputError
from assist_nodes.events.base import Event
from assist_nodes.events.inputs import Acknowledgement, DoseConfirmation, Reading
from assist_nodes.logs.devices import Devices
from assist_nodes.logs.interpret import Interpreter
from assist_nodes.logs.notes import Notes
from assist_nodes.logs.record import Format
from assist_nodes.logs.reports import ACK, HISTORY, STATE, TAKEN, Report, levels
from assist_nodes.logs.scan import Timed, scan


class Inputs:
    """The events of one log. They wait in a temporary file, so a long log takes no more memory.

    `first` and `last` are the times of its readable rows, or None if it has none.
    """

    def __init__(self, plan: CarePlan, kind: Format, rows: Timed, notes: Notes) -> None:
        self.first: float | None = None
        self.last: float | None = None
        self._store = sqlite3.connect("", check_same_thread=False)
        weakref.finalize(self, self._store.close)
        # But for the digest, a plan allows only so many different reports.
        self._numbers: dict[tuple[Any, ...], int] = {}
        self._store.execute("CREATE TABLE reports (time, number, digest)")
        self._store.executemany(
            "INSERT INTO reports VALUES (?, ?, ?)",
            self._reports(Interpreter(plan, kind, notes), rows, notes),
        )

    def _reports(
        self, interpreter: Interpreter, rows: Timed, notes: Notes
    ) -> Iterator[tuple[float, int, int]]:
        numbers = self._numbers
        for time, line, record in rows:
            try:
                reports = interpreter.read(time, line, record)
            except ValueError as error:
                notes.unreadable(line, error)
                reports = interpreter.placeholders(record)
            else:
                if self.first is None or time < self.first:
                    self.first = time
                if self.last is None or time > self.last:
                    self.last = time
            for report in reports:
                yield time, numbers.setdefault(report[:-1], len(numbers)), report.digest

    def __iter__(self) -> Iterator[Event]:
        devices, seen, reports = Devices(), set(), list(self._numbers)
        in_order = self._store.execute("SELECT * FROM reports ORDER BY time, rowid")
        for time, number, digest in in_order:
            kind, name, level = reports[number][:3]
            if kind in (STATE, HISTORY):
                snapshot = kind == HISTORY and name not in seen
                seen.add(name)
                for each in levels(level, snapshot=snapshot):
                    yield Reading(time, name, each, snapshot)
            elif kind == ACK:
                yield Acknowledgement(time, name)
            elif kind == TAKEN:
                yield DoseConfirmation(time, name)
            else:
                yield from devices.events(time, Report._make((*reports[number], digest)))


def read_inputs(path: Path, plan: CarePlan, note: Callable[[str], None]) -> Inputs:
    """Read the whole log and give every note. Rows of one instant keep the file's order."""
    try:
        return scan(Path(path), plan.person.timezone, note, lambda *found: Inputs(plan, *found))
    except sqlite3.OperationalError as error:
        problem = f"the log cannot be sorted ({error}); set TMPDIR to a folder with room for it"
        raise InputError(problem, file=path) from None

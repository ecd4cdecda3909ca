"""Commits a stage's place in the stream, its state and its outputs together."""

import json
import logging
import os
import sqlite3
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from assist_nodes.events.base import DAY, Event
from assist_nodes.events.registry import json_form
from assist_nodes.journal.database import Database
from assist_nodes.journal.schema import MIGRATIONS

log = logging.getLogger(__name__)

_MOST_UNWRITTEN = 50_000


@dataclass(frozen=True, slots=True)
class Checkpoint:
    seq: int
    previous: int
    time: float
    cursors: dict[str, int]
    state: str


def journal_file(folder: Path, stage: str) -> Path:
    return folder / f"{stage}.db"


class Journal:
    """A failed write, as on a full disk, stops nothing: it is kept and tried with the next."""

    def __init__(self, folder: Path, stage: str) -> None:
        self.path = journal_file(folder, stage)
        self.fault = ""
        self._database = Database(self.path, MIGRATIONS)
        self._unwritten: deque[tuple[int, int, int, float, str, str]] = deque(
            maxlen=_MOST_UNWRITTEN
        )

    def load(self) -> Checkpoint | None:
        query = "SELECT seq, previous, time, cursors, state FROM checkpoint"
        for seq, previous, time, cursors, state in self._database.sql.execute(query):
            return Checkpoint(seq, previous, time, json.loads(cursors), state)
        return None

    def add(self, seq: int, previous: int, time: float, events: Iterable[Event]) -> None:
        for place, event in enumerate(events):
            body = json_form(type(event)).dump_json(event).decode()
            self._unwritten.append((seq, place, previous, time, type(event).__name__, body))

    def commit(self, mark: Checkpoint, *, durable: bool) -> None:
        """Every commit outlives the process. A durable one outlives a power cut too."""
        sql = self._database.sql
        try:
            sql.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
            with sql:
                sql.executemany(
                    "INSERT OR REPLACE INTO events VALUES (?, ?, ?, ?, ?, ?)", self._unwritten
                )
                sql.execute(
                    "INSERT OR REPLACE INTO checkpoint VALUES (1, ?, ?, ?, ?, ?)",
                    (mark.seq, mark.previous, mark.time, json.dumps(mark.cursors), mark.state),
                )
        except sqlite3.Error as error:
            if not self.fault:
                log.error("%s cannot be written (%s); carrying on from memory", self.path, error)
            self.fault = str(error)
        else:
            self.fault = ""
            self._unwritten.clear()

    def flush(self) -> None:
        """Make every commit so far durable."""
        with suppress(OSError), Path(f"{self.path}-wal").open("rb") as commits:
            os.fdatasync(commits)

    def trim(self, before: float, *, kinds: Iterable[type[Event]]) -> None:
        """Forget old events: a day's worth at most, so that a wrong clock cannot wipe them out."""
        query = """
            DELETE FROM events WHERE type = ?1
            AND time < min(?2, ?3 + (SELECT min(time) FROM events WHERE type = ?1))
        """
        with suppress(sqlite3.Error), self._database.sql as sql:
            sql.executemany(query, [(kind.__name__, before, DAY) for kind in kinds])

    def close(self) -> None:
        self._database.close()

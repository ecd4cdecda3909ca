"""The outbox's own file: its place in care's stream, and what became of each message."""

import logging
import sqlite3
from collections.abc import Iterable
from pathlib import Path

from assist_nodes.errors import InputError
from assist_nodes.events.decisions import Decision
from assist_nodes.events.registry import json_form
from assist_nodes.journal.database import Database
from assist_nodes.outbox.lane import Message, Status

log = logging.getLogger(__name__)

# A released script is never edited: add another.
MIGRATIONS = (
    """
    CREATE TABLE cursor (id INTEGER PRIMARY KEY CHECK (id = 1), seq INTEGER NOT NULL);
    CREATE TABLE messages (
        seq INTEGER NOT NULL,
        place INTEGER NOT NULL,
        time REAL NOT NULL,
        decision TEXT NOT NULL,
        status TEXT NOT NULL,
        reported INTEGER NOT NULL,
        PRIMARY KEY (seq, place)
    ) WITHOUT ROWID
    """,
)


class Store:
    """A file that cannot be opened or written stops nothing: changes wait for the next `save`."""

    def __init__(self, folder: Path) -> None:
        self.fault = ""
        self.unsaved: set[Message] = set()
        self._path = folder / "outbox.db"
        self._database: Database | None = None

    @property
    def is_open(self) -> bool:
        return self._database is not None

    def open(self) -> tuple[int | None, list[Message]]:
        """The saved cursor, if there is one, and the messages that were still waiting."""
        query = "SELECT seq, place, decision, reported FROM messages WHERE status = ?"
        try:
            self._database = Database(self._path, MIGRATIONS)
            cursor = self._database.sql.execute("SELECT max(seq) FROM cursor").fetchone()[0]
            return cursor, [
                Message((seq, place), json_form(Decision).validate_json(body), reported=bool(told))
                for seq, place, body, told in self._database.sql.execute(query, (Status.WAITING,))
            ]
        except (InputError, sqlite3.Error, ValueError) as error:
            self.close()
            self._fail(f"cannot be opened ({error.__cause__ or error})")
            return None, []

    def holds(self, message: Message) -> bool:
        if not self._database:
            return False
        query = "SELECT 1 FROM messages WHERE seq = ? AND place = ? AND time = ?"
        try:
            return any(self._database.sql.execute(query, (*message.place, message.call.time)))
        except sqlite3.Error:
            return False  # better twice than never

    def note(self, messages: Iterable[Message]) -> None:
        self.unsaved.update(messages)

    def save(self, cursor: int, *, keep_from: float) -> None:
        """The cursor and the messages behind it go in together, and outlive a power cut."""
        if not self._database:
            return
        sql, dump = self._database.sql, json_form(Decision).dump_json
        rows = [
            (*one.place, one.call.time, dump(one.call).decode(), one.status, one.reported)
            for one in self.unsaved
        ]
        try:
            sql.execute("PRAGMA synchronous = FULL")
            with sql:
                sql.executemany("INSERT OR REPLACE INTO messages VALUES (?, ?, ?, ?, ?, ?)", rows)
                sql.execute("INSERT OR REPLACE INTO cursor VALUES (1, ?)", (cursor,))
                trim = "DELETE FROM messages WHERE time < ? AND status != ?"
                sql.execute(trim, (keep_from, Status.WAITING))
        except sqlite3.Error as error:
            self._fail(f"cannot be written ({error})")
        else:
            self.fault = ""
            self.unsaved.clear()

    def close(self) -> None:
        if self._database:
            self._database.close()
            self._database = None

    def _fail(self, what: str) -> None:
        if not self.fault:
            log.error("%s %s; calls carry on from memory", self._path, what)
        self.fault = f"{self._path.name} {what}. Calls still go out."

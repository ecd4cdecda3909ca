"""Opens a private, versioned SQLite file."""

import fcntl
import os
import sqlite3
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import IO

from assist_nodes.errors import InputError


class Database:
    """The one writer of a file. Script n of `migrations` takes the schema from version n to n+1."""

    def __init__(self, path: Path, migrations: Sequence[str]) -> None:
        try:
            self._open(path, migrations)
        except (OSError, sqlite3.Error) as error:
            raise InputError(f"the journal cannot be opened: {error}", file=path) from error

    def _open(self, path: Path, migrations: Sequence[str]) -> None:
        with ExitStack() as opened:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            opened.enter_context(_sole_use(path.with_suffix(".lock")))
            path.touch(mode=0o600)  # SQLite gives its side files the same permissions
            self.sql = sqlite3.connect(path, check_same_thread=False)
            opened.callback(self.sql.close)
            self.sql.execute("PRAGMA journal_mode = WAL")
            done = _version(self.sql, path, len(migrations))
            for version, script in enumerate(migrations[done:], start=done + 1):
                self.sql.executescript(f"BEGIN; {script}; PRAGMA user_version = {version}; COMMIT;")
            self._opened = opened.pop_all()

    def close(self) -> None:
        self._opened.close()


def read_only(path: Path, migrations: Sequence[str]) -> sqlite3.Connection | None:
    """A reader of another's file, or None while its writer has not yet set it up."""
    if not path.exists():
        return None
    sql = sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, check_same_thread=False)
    if _version(sql, path, len(migrations)) == len(migrations):
        return sql
    sql.close()
    return None


def _version(sql: sqlite3.Connection, path: Path, newest: int) -> int:
    version: int = sql.execute("PRAGMA user_version").fetchone()[0]
    if version > newest:
        raise InputError("this journal is from a newer release; upgrade to open it", file=path)
    return version


def _sole_use(path: Path) -> IO[bytes]:
    lock = os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT, 0o600), "wb")
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        lock.close()
        problem = "another assistant is using this folder; stop it, or name another folder"
        raise InputError(problem, file=path.parent) from None
    return lock

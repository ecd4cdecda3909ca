"""What the user is told about the rows that were left out."""

from collections.abc import Iterator
from pathlib import Path

MOST_BAD_ROWS = 100
MOST_UNKNOWN_NAMES = 500


def quoted(value: object) -> str:
    """Someone else's text, short and free of control characters."""
    text = str(value)
    return repr(text if len(text) <= 80 else text[:77] + "...")


class Notes:
    """Collects a bounded number of notes on one file."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._notes: list[str] = []
        self._bad_rows = 0
        self._unknown: set[str] = set()

    def unreadable(self, line: int, problem: object) -> None:
        self._bad_rows += 1
        if self._bad_rows <= MOST_BAD_ROWS:
            self._notes.append(f"{self._path}:{line}: row skipped: {problem}")

    def unknown(self, line: int, kind: str, name: str) -> None:
        key = kind + name[:200].casefold()
        if key not in self._unknown and len(self._unknown) < MOST_UNKNOWN_NAMES:
            self._unknown.add(key)
            self._notes.append(
                f"{self._path}:{line}: the plan has no {kind} {quoted(name)}; its rows are ignored"
            )

    def __iter__(self) -> Iterator[str]:
        yield from self._notes
        if self._bad_rows > MOST_BAD_ROWS:
            yield f"{self._path}: {self._bad_rows - MOST_BAD_ROWS} more rows skipped"
        if len(self._unknown) == MOST_UNKNOWN_NAMES:
            yield f"{self._path}: further names that the plan lacks are not listed"

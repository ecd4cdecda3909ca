"""How far a stage's journal reaches, without reading it through."""

from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from assist_nodes.journal.database import read_only
from assist_nodes.journal.schema import MIGRATIONS
from assist_nodes.journal.writer import journal_file


class Extent(NamedTuple):
    seq: int = 0  # of the last batch that had events
    time: float = 0.0  # that the stage had reached


def extent(folder: Path, stage: str) -> Extent:
    if sql := read_only(journal_file(folder, stage), MIGRATIONS):
        with closing(sql):
            query = "SELECT (SELECT max(seq) FROM events), (SELECT time FROM checkpoint)"
            seq, time = sql.execute(query).fetchone()
            return Extent(seq or 0, time or 0.0)
    return Extent()

"""Takes each call out of care's stream once, and fills gaps from care's journal."""

import logging
import sqlite3
from collections.abc import Iterable, Iterator
from pathlib import Path

from assist_nodes.errors import InputError
from assist_nodes.events.base import Event
from assist_nodes.events.decisions import Decision, Kind
from assist_nodes.journal.extent import extent
from assist_nodes.journal.reader import batches_after
from assist_nodes.outbox.lane import Message
from assist_nodes.pipeline.batch import Batch

log = logging.getLogger(__name__)

SOURCE = "care"
_UNREADABLE = (InputError, OSError, sqlite3.Error, ValueError, KeyError)


class Intake:
    """It begins at the journal's end, or before the batches already heard if that is earlier.

    What lies before that is read only on the word of a saved cursor, so that losing the outbox's
    file sends no history again.
    """

    def __init__(self, folder: Path, heard_after: int | None) -> None:
        self._folder = folder
        self._began: int | None = heard_after
        try:
            end = extent(folder, SOURCE).seq
            self._began = end if heard_after is None else min(end, heard_after)
        except _UNREADABLE as error:
            log.error("care's journal cannot be read (%s)", error)
        self.cursor = self._began

    def resume(self, saved: int) -> Iterator[Message]:
        """The calls that were decided after the saved cursor, while no outbox was listening."""
        if self._began is None:
            self.cursor = saved
        else:
            yield from self._between(saved, self._began + 1)

    def hear(self, batch: Batch) -> Iterator[Message]:
        if self.cursor is None:
            self._began = self.cursor = batch.previous
        if batch.previous > self.cursor:
            yield from self._between(self.cursor, batch.seq)
            self.cursor = batch.previous
        if batch.events and batch.seq > self.cursor:
            self.cursor = batch.seq
            yield from _calls(batch.seq, batch.events)

    def _between(self, after: int, before: int) -> Iterator[Message]:
        try:
            for seq, _, _, events in batches_after(self._folder, SOURCE, after):
                if seq >= before:
                    break
                yield from _calls(seq, events)
        except _UNREADABLE as error:
            log.error("care's journal cannot be read (%s), so a call may be lost", error)


def _calls(seq: int, events: Iterable[Event]) -> Iterator[Message]:
    for place, event in enumerate(events):
        if isinstance(event, Decision) and event.kind in (Kind.NOTIFY, Kind.CLEAR):
            yield Message((seq, place), event)

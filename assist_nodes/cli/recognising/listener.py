"""Turns a log's rows into the changes that the live assistant would have heard."""

from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime, tzinfo
from functools import lru_cache
from pathlib import Path

from assist_nodes.careplan.names import fold_key
from assist_nodes.cli.recognising.channels import level_of
from assist_nodes.events.base import NEVER
from assist_nodes.events.inputs import Level
from assist_nodes.logs.notes import quoted
from assist_nodes.logs.rows import Row
from assist_nodes.logs.times import DayOrderError, parse_moment
from assist_nodes.recognition.changes import Change, Channel, hour_of

_key = lru_cache(maxsize=4096)(fold_key)


def written_zone(row: Row) -> tzinfo | None:
    """The offset in a row's time, if it has one."""
    try:
        return parse_moment(row.stamp).tzinfo
    except DayOrderError as error:
        return parse_moment(row.stamp, error.day_first is not False).tzinfo


def clock_of(row: Row, zone: tzinfo | None) -> datetime:
    """With no zone the log was read as UTC, and a row's clock is the one that it shows."""
    return datetime.fromtimestamp(row.time, zone or written_zone(row) or UTC)


class Listener:
    """One for each log. What it makes of a row depends on that row and earlier ones alone."""

    def __init__(
        self,
        channels: Sequence[Channel],
        ignored: Iterable[str],
        zone: tzinfo | None,
        path: Path,
        note: Callable[[str], None],
    ) -> None:
        self._channels, self._zone, self._path, self._note = channels, zone, path, note
        self._numbers = {_key(channel.name): number for number, channel in enumerate(channels)}
        self._ignored, self._noted = set(map(_key, ignored)), set[str]()
        self._off_at = [-NEVER] * len(channels)  # when each was, or will be, no longer active

    def knows(self, row: Row) -> bool:
        return (key := _key(row.sensor)) in self._numbers or key in self._ignored or key[:1] == "@"

    def hear(self, row: Row) -> Change | None:
        if (number := self._numbers.get(_key(row.sensor))) is None:
            if not self.knows(row):
                self._note_once(row, f"the model has no sensor {quoted(row.sensor)}; it is ignored")
            return None
        channel = self._channels[number]
        if (level := level_of(row.value, channel)) not in (Level.ACTIVE, Level.INACTIVE):
            if level is None:
                what = f"{quoted(row.value)} is no state of {quoted(row.sensor)}"
                self._note_once(row, f"{what}; such values are ignored")
            return None
        active, was = level is Level.ACTIVE, self._off_at[number] >= row.time
        if active:
            self._off_at[number] = NEVER
        elif channel.on_above is None:
            self._off_at[number] = -NEVER
        else:
            self._off_at[number] = min(self._off_at[number], row.time + channel.off_after)
        only_activations = channel.pulse and channel.on_above is None
        changed = active != was or only_activations
        if row.snapshot or not changed or (channel.pulse and not active):
            return None
        hour = hour_of(row.time, self._zone or written_zone(row) or UTC)
        return Change(row.time, hour, number, active)

    def _note_once(self, row: Row, text: str) -> None:
        if (key := _key(row.sensor)) not in self._noted:
            self._noted.add(key)
            self._note(f"{self._path}:{row.line}: {text}")

"""A model's answer for each row of a log."""

from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, tzinfo
from pathlib import Path
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from assist_nodes.cli.recognising.listener import Listener, written_zone
from assist_nodes.errors import InputError
from assist_nodes.logs.notes import quoted
from assist_nodes.logs.rows import Row
from assist_nodes.recognition.changes import OTHER
from assist_nodes.recognition.model import Guess, Memory, Model


def zone_for(model: Model, option: str) -> tzinfo | None:
    """A model that was trained in a zone keeps it. None stands for the clock that rows show."""
    try:
        asked = ZoneInfo(option) if option else None
    except (ZoneInfoNotFoundError, ValueError, OSError):
        problem = f"{quoted(option)} is not a time zone; write it like America/New_York"
        raise InputError(f"--timezone: {problem}") from None
    return ZoneInfo(model.zone) if model.zone else asked


def answers(
    model: Model, path: Path, rows: Sequence[Row], zone: tzinfo | None, note: Callable[[str], None]
) -> Iterator[Guess]:
    """A row that changes nothing gets the answer of the row before it."""
    listener = Listener(model.channels, model.ignored, zone, path, note)
    known = sum(map(listener.knows, rows))
    if 2 * known < len(rows):
        some = ", ".join(channel.name for channel in model.channels[:3])
        problem = (
            f"the model seems to be of another home: {known} of the {len(rows)} rows are from "
            f"its sensors, such as {some}. Train one on this home's log."
        )
        if not known:
            raise InputError(problem, file=path)
        note(f"{path}: {problem}")
    if rows and not zone and written_zone(rows[0]) == UTC:
        note(f"{path}: the times are in UTC; give --timezone if the home's clock is not")

    def each() -> Iterator[Guess]:
        memory, guess = Memory(), Guess(OTHER, 1.0)
        for row in rows:
            if change := listener.hear(row):
                guess = model.step(memory, change)
            yield guess

    return each()

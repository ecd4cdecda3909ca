"""The sensors' history as the project's own CSV log, for `assist replay`."""

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from assist_nodes.careplan.model import CarePlan
from assist_nodes.events.base import NEVER, Event
from assist_nodes.events.decisions import Decision
from assist_nodes.events.home import Availability, SensorChange, Watch
from assist_nodes.events.inputs import DoseConfirmation
from assist_nodes.journal.export import as_text
from assist_nodes.journal.extent import extent
from assist_nodes.journal.reader import batches_after, events_of
from assist_nodes.journal.retelling import Retelling

Row = tuple[float, str, str]


def sensor_rows(
    folder: Path, plan: CarePlan, start: float = 0.0, until: float = NEVER
) -> Iterator[Sequence[str]]:
    """The header, then the rows in time order. Both ends are inclusive."""
    yield "time", "sensor", "value"
    until = min(until, extent(folder, "sensing").time)
    delay = max((sensor.off_after for sensor in plan.home.sensors.values()), default=0.0)
    sensed = _in_order(_retold(_between(folder, start, until), plan, until), delay)
    # Acknowledgements come from care, which knows which of them counted.
    acknowledged = (
        (one.time, "@ack", one.rule)
        for one in events_of(folder, "care", Decision)
        if one.status == "acknowledged" and start <= one.time <= until
    )
    for time, name, value in heapq.merge(sensed, acknowledged, key=lambda row: row[0]):
        stamp = datetime.fromtimestamp(max(time, start), plan.person.timezone).isoformat()
        # A log's reader strips a space, where an apostrophe would change the name.
        yield stamp, name if name in ("@ack", "@taken") else as_text(name, " "), as_text(value, " ")


def _between(folder: Path, start: float, until: float) -> Iterator[Event]:
    """Sensing's events, after the state in which the earlier ones left it."""
    earlier: dict[tuple[type, str], Event] = {}
    for *_, events in batches_after(folder, "sensing", 0):
        for event in events:
            if event.time >= start:
                yield from earlier.values()
                earlier.clear()
                if event.time > until:
                    return
                yield event
            elif isinstance(event, SensorChange):
                state = SensorChange(start, event.sensor, event.active, snapshot=True)
                earlier[SensorChange, event.sensor] = state
            elif isinstance(event, Availability | Watch):
                earlier[type(event), getattr(event, "sensor", "")] = replace(event, time=start)
    if start <= until:
        yield from earlier.values()


def _retold(events: Iterator[Event], plan: CarePlan, until: float) -> Iterator[Row]:
    boxes = {medication.sensor for medication in plan.medications.values()}
    watched = boxes | {getattr(alert, "sensor", "") for alert in plan.alerts.values()}
    watched |= {one.unless.sensor for one in plan.reminders.values() if one.unless}
    sensors = {
        name: Retelling(sensor, name in boxes, name in watched)
        for name, sensor in plan.home.sensors.items()
    }
    talkative = {name: one for name, one in sensors.items() if one.sensor.silent_after}
    watching, begun = True, False

    def keep_alive(now: float) -> list[Row]:
        return sorted(
            (t, name, word) for name, one in talkative.items() for t, word in one.keep_alive(now)
        )

    def restate(now: float, *names: str, always: bool = False) -> Iterator[Row]:
        for name in names:
            for time, word in sensors[name].restate(now, watching=watching, always=always):
                yield time, name, word

    # The rows at each end tell a replay when the watch began and ended.
    for event in events:
        yield from keep_alive(event.time)
        if not begun:
            begun = True
            yield from restate(event.time, *sensors, always=True)
        match event:
            case SensorChange(sensor=name) if name in sensors:
                yield from ((time, name, word) for time, word in sensors[name].change(event))
                yield from restate(event.time, name)
            case Availability(sensor=name) if name in sensors:
                sensors[name].offline = not event.available
                yield from restate(event.time, name)
            case Watch():
                watching = event.watching
                yield from restate(event.time, *sensors)
            case DoseConfirmation():
                yield event.time, "@taken", event.rule
    if begun:
        yield from keep_alive(until)
        yield from restate(until, *sensors, always=True)


def _in_order(rows: Iterator[Row], delay: float) -> Iterator[Row]:
    """Sorts rows of which none comes more than `delay` late, and keeps the order of ties."""
    held: list[tuple[float, int, Row]] = []
    for number, row in enumerate(rows):
        heapq.heappush(held, (row[0], number, row))
        while held[0][0] < row[0] - delay:
            yield heapq.heappop(held)[2]
    yield from (row for *_, row in sorted(held))

"""A day's plans, and the life that is one such day after another."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from itertools import count
from zoneinfo import ZoneInfo

from assist_nodes.careplan.model import CarePlan
from assist_nodes.careplan.schedule import instant
from assist_nodes.events.base import DAY
from assist_nodes.simulation.chores import Chores
from assist_nodes.simulation.person import Script


@dataclass(frozen=True, slots=True)
class Entry:
    at: float
    script: Script
    from_bed: bool = False  # they sleep until then, and do not sit


@dataclass
class Agenda:
    """Chores follow each other, late if need be. A dose breaks into whatever is going on."""

    day: date
    zone: ZoneInfo
    chores: list[Entry] = field(default_factory=list)
    doses: list[Entry] = field(default_factory=list)

    def at(self, clock: time) -> float:
        return instant(self.day, clock, self.zone)


def doses_due(plan: CarePlan, agenda: Agenda) -> list[tuple[float, str]]:
    return sorted(
        (agenda.at(dose.at), name)
        for name, dose in plan.medications.items()
        if agenda.day.weekday() in dose.days
    )


def start_living(chores: Chores, fill: Callable[[Agenda], None], zone: ZoneInfo) -> None:
    """Put the resident where the day finds them. What came before the start is left out."""
    hands, person, start = chores.hands, chores.hands.person, chores.hands.person.now

    def entries() -> Iterator[Entry]:
        eve = datetime.fromtimestamp(start - DAY, zone).date()
        today = Agenda(eve - timedelta(days=1), zone)
        for days in count():
            # A day ahead, since a dose may be due before the day's first chore.
            tomorrow = Agenda(eve + timedelta(days=days), zone)
            fill(tomorrow)
            for dose in tomorrow.doses:
                if dose.at >= start:
                    person.intend(dose.at, dose.script)
            yield from sorted((e for e in today.chores if e.at >= start), key=lambda e: e.at)
            today = tomorrow

    def live(entry: Entry, later: Iterator[Entry]) -> Script:
        while True:
            yield from chores.rest(entry.at, in_bed=entry.from_bed)
            yield from entry.script
            entry = next(later)

    upcoming = entries()
    first = next(upcoming)
    place = hands.things.bed if first.from_bed else hands.things.armchair
    person.begin(hands.floor.spot(place.room, place.name), live(first, upcoming))

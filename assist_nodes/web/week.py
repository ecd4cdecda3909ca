"""A week of sleep, meals and night-time trips, as recognition saw them."""

from dataclasses import dataclass, field
from datetime import date, time, timedelta
from itertools import pairwise
from pathlib import Path

from assist_nodes.careplan.model import CarePlan
from assist_nodes.careplan.schedule import instant
from assist_nodes.events.activity import ActivityEstimate
from assist_nodes.events.base import DAY, HOUR, MINUTE
from assist_nodes.events.home import Watch
from assist_nodes.journal.reader import events_of

_ONE_MEAL = 90 * MINUTE
_ONE_TRIP = 20 * MINUTE
_AT_TABLE = ("cooking", "eating")

Spell = tuple[str, float, float]  # the activity, its start and its end


@dataclass
class Day:
    """Its night is the one that ended that morning. Marks are shares of their picture's width."""

    date: date
    sleep: list[tuple[float, float]] = field(default_factory=list)  # from 18:00 to noon
    hours_asleep: float = 0.0
    meals: list[float] = field(default_factory=list)  # from midnight to midnight
    trips: int = 0
    seen: bool = False


def week(folder: Path, plan: CarePlan, last: date, now: float) -> list[Day]:
    def at(day: date, hour: int) -> float:
        return instant(day + timedelta(hour // 24), time(hour % 24), plan.person.timezone)

    days = [Day(last - timedelta(back)) for back in range(6, -1, -1)]
    spells = _spells(folder, at(days[0].date, 0) - DAY, min(now, at(last, 24)))
    for day in days:
        evening, midnight, noon, end = (at(day.date, hour) for hour in (-6, 0, 12, 24))
        day.seen = any(a < end and b > midnight for _, a, b in spells)
        for name, a, b in spells:
            if name == "sleeping" and (a := max(a, evening)) < (b := min(b, noon)):
                day.sleep.append(((a - evening) / (noon - evening), (b - a) / (noon - evening)))
                day.hours_asleep += (b - a) / HOUR
        meals = [a for name, a, _ in spells if name in _AT_TABLE and midnight <= a < end]
        day.meals = [(a - midnight) / (end - midnight) for a in _apart(meals, _ONE_MEAL)]
        night = at(day.date, -1), at(day.date, 5)
        up = [a for name, a, _ in spells if name not in ("sleeping", "other")]
        abed = min((a for name, a, b in spells if name == "sleeping" and b > night[0]), default=end)
        day.trips = len(_apart([a for a in up if max(night[0], abed) <= a < night[1]], _ONE_TRIP))
    return days


def _spells(folder: Path, start: float, end: float) -> list[Spell]:
    marks = [
        (e.time, e.activity) for e in events_of(folder, "recognition", ActivityEstimate, start, end)
    ]
    marks += [
        (e.time, "") for e in events_of(folder, "sensing", Watch, start, end) if not e.watching
    ]
    marks = [*sorted(marks), (end, "")]
    return [(name, a, b) for (a, name), (b, _) in pairwise(marks) if name]


def _apart(times: list[float], gap: float) -> list[float]:
    """The first of each cluster."""
    return [b for a, b in pairwise([-gap, *times]) if b - a >= gap]

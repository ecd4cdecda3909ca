"""Clock times on a calendar, across changes of the clocks."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from zoneinfo import ZoneInfo

EVERY_DAY = frozenset(range(7))  # Monday is 0
_ONE_DAY = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class ClockRange:
    """Includes its start and not its end. It crosses midnight unless the end is later."""

    start: time
    end: time


ALL_DAY = ClockRange(time(0), time(0))


@lru_cache(maxsize=4096)
def instant(day: date, clock: time, zone: ZoneInfo) -> float:
    """A repeated clock time counts the first time; a skipped one happens when the gap ends."""
    first = datetime.combine(day, clock, zone)
    early, late = first.replace(fold=1).timestamp(), first.timestamp()
    if early >= late:
        return late
    seconds = range(int(early), int(late) + 1)
    offset_after = datetime.fromtimestamp(late, zone).utcoffset()

    def past_gap(second: int) -> bool:
        return datetime.fromtimestamp(second, zone).utcoffset() == offset_after

    return float(seconds[bisect_left(seconds, True, key=past_gap)])


@dataclass(frozen=True, slots=True)
class Calendar:
    """The days on which a rule applies, in the person's time zone."""

    zone: ZoneInfo
    days: frozenset[int] = EVERY_DAY

    def __post_init__(self) -> None:
        if not self.days & EVERY_DAY:
            raise ValueError("a calendar with no days has no next time")

    def next_at(self, clock: time, *, after: float) -> float:
        """The first time later than `after` that the clock shows `clock`."""
        return next(at for at in self._times(clock, after, _ONE_DAY) if at > after)

    def last_at(self, clock: time, *, by: float) -> float:
        """The last time no later than `by` that the clock showed `clock`."""
        return next(at for at in self._times(clock, by, -_ONE_DAY) if at <= by)

    def spans(self, between: ClockRange, *, after: float) -> Iterator[tuple[float, float]]:
        """The start and end of every occurrence that ends later than `after`, without end."""
        length = timedelta(days=between.end <= between.start)
        for day in self._days_around(after, _ONE_DAY):
            start = instant(day, between.start, self.zone)
            end = instant(day + length, between.end, self.zone)
            if end > max(after, start):
                yield start, end

    def inside(self, between: ClockRange, moment: float) -> bool:
        return next(self.spans(between, after=moment))[0] <= moment

    def _times(self, clock: time, around: float, step: timedelta) -> Iterator[float]:
        return (instant(day, clock, self.zone) for day in self._days_around(around, step))

    def _days_around(self, moment: float, step: timedelta) -> Iterator[date]:
        day = datetime.fromtimestamp(moment, self.zone).date() - step
        while True:
            if day.weekday() in self.days:
                yield day
            day += step

from datetime import date, datetime, time, timedelta
from itertools import islice
from zoneinfo import ZoneInfo

import pytest

from assist_nodes.careplan.schedule import ALL_DAY, Calendar, ClockRange, instant

NEW_YORK = ZoneInfo("America/New_York")
NIGHT = ClockRange(time(22), time(6))


def at(text):
    return datetime.fromisoformat(text).timestamp()


@pytest.mark.parametrize(
    ("zone", "local", "expected"),
    [
        ("America/New_York", "2027-03-14T02:30", "2027-03-14T03:00-04:00"),
        ("America/New_York", "2027-11-07T01:30", "2027-11-07T01:30-04:00"),
        ("Australia/Lord_Howe", "2023-10-01T02:10", "2023-10-01T02:30+11:00"),
        ("America/Santiago", "2023-09-03T00:00", "2023-09-03T01:00-03:00"),
        ("America/Nuuk", "2024-03-30T23:30", "2024-03-31T00:00-01:00"),
        ("Pacific/Apia", "2011-12-30T08:00", "2011-12-31T00:00+14:00"),
    ],
)
def test_skipped_and_repeated_times(zone, local, expected):
    wanted = datetime.fromisoformat(local)
    assert instant(wanted.date(), wanted.time(), ZoneInfo(zone)) == at(expected)


@pytest.mark.parametrize(
    ("zone", "change"),
    [
        ("America/New_York", "2027-03-14"),
        ("America/New_York", "2027-11-07"),
        ("Australia/Lord_Howe", "2023-10-01"),
        ("Australia/Lord_Howe", "2023-04-02"),
        ("America/Santiago", "2023-09-03"),
        ("America/Santiago", "2023-04-02"),
        ("America/Nuuk", "2024-03-30"),
        ("America/St_Johns", "2010-11-07"),
        ("Pacific/Apia", "2011-12-30"),
    ],
)
@pytest.mark.parametrize("days", [range(7), [4], [5], [6]])
def test_agrees_with_watching_the_clock(zone, change, days):
    zone, middle = ZoneInfo(zone), at(f"{change}T00:00Z")
    calendar = Calendar(zone, frozenset(days))
    ticks = [middle + 600 * step for step in range(-144 * 12, 144 * 12)]
    shown = [(datetime.fromtimestamp(tick, zone).replace(tzinfo=None), tick) for tick in ticks]
    dates = [date.fromisoformat(change) + timedelta(days=shift) for shift in range(-10, 11)]
    dates = [day for day in dates if day.weekday() in days]

    def reached(day, clock):
        wanted = datetime.combine(day, clock)
        return next(tick for local, tick in shown if local >= wanted)

    for start, end in [(time(0), time(2, 10)), (time(2, 10), time(1, 40)), (time(23, 30), time(0))]:
        starts = [reached(day, start) for day in dates]
        ends = [reached(day + timedelta(days=end <= start), end) for day in dates]
        for now in ticks[144 * 10 : 144 * 14]:
            assert calendar.next_at(start, after=now) == min(t for t in starts if t > now)
            assert calendar.last_at(start, by=now) == max(t for t in starts if t <= now)
            inside = any(a <= now < b for a, b in zip(starts, ends, strict=True))
            assert calendar.inside(ClockRange(start, end), now) == inside


def test_a_range_belongs_to_the_day_on_which_it_starts():
    sundays = Calendar(NEW_YORK, frozenset({6}))
    assert not sundays.inside(NIGHT, at("2027-01-03T02:00-05:00"))
    assert sundays.inside(NIGHT, at("2027-01-03T22:00-05:00"))
    assert sundays.inside(NIGHT, at("2027-01-04T05:59-05:00"))
    assert not sundays.inside(NIGHT, at("2027-01-04T06:00-05:00"))


def test_days_are_as_long_as_they_really_are():
    spans = Calendar(NEW_YORK).spans(ALL_DAY, after=at("2027-03-13T12:00-05:00"))
    assert [(end - start) / 3600 for start, end in islice(spans, 3)] == [24, 23, 24]


def test_a_range_wholly_inside_a_gap_does_not_happen():
    spans = Calendar(NEW_YORK).spans(
        ClockRange(time(2, 10), time(2, 40)), after=at("2027-03-14T00:00-05:00")
    )
    assert next(spans)[0] == at("2027-03-15T02:10-04:00")


def test_no_days_is_an_error_and_not_an_endless_search():
    with pytest.raises(ValueError, match="no days"):
        Calendar(NEW_YORK, frozenset())

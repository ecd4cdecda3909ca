from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from assist_nodes.careplan.schedule import instant
from assist_nodes.errors import InputError
from assist_nodes.logs.times import parse_time
from test.support.sources import read

ZONE = ZoneInfo("America/New_York")


def utc(text):
    return datetime.fromisoformat(f"{text}Z").timestamp()


@pytest.mark.parametrize(
    "text",
    [
        "2027-01-14T20:30",
        " 2027-01-14 20:30:00 ",
        "2027-01-14 20.30",
        "2027-01-15T01:30:00.000Z",
        "2027-01-15t01:30:00z",
        "2027-01-15 01:30:00 UTC",
        "2027-01-15T02:30:00.000000+0100",
        "2027-01-15T02:30:00.000000Z+0100",
        "2027-01-14T20:30:00.000000Z-0500",
        "2027-01-14 20:30:00 -05:00",
        "20270114T203000",
        "2027/1/14 8:30 PM",
        "2027-01-14 08:30 PM",
        "1/14/2027 8:30:00\u202fp.m.",
        "14/01/27 20:30",
        "14.01.2027, 20:30",
        "14-Jan-27 20:30",
        "Thursday, January 14th, 2027 at 8:30pm",
        "1799976600",
        "1799976600000",
        "46401.8541666667",
    ],
)
def test_spellings_of_one_time(text):
    assert parse_time(text, ZONE) == utc("2027-01-15T01:30")


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("2027-01-14", "2027-01-14T05:00"),
        ("1/14/2027 12:05 AM", "2027-01-14T05:05"),
        ("04.01.2027 8:00", "2027-01-04T13:00"),
        ("2027-03-14T02:30", "2027-03-14T07:00"),
        ("2027-11-07T01:30", "2027-11-07T05:30"),
    ],
)
def test_midnights_dots_and_changes_of_the_clocks(text, meant):
    assert parse_time(text, ZONE) == utc(meant)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "a date and a time"),
        ("08:00", "a date and a time"),
        ("2027-02-30T08:00", "day"),
        ("2027-01-04T25:00", "hour"),
        ("04/01/2027 08:00", "day or the month first"),
        ("27-01-04 08:00", "year may be first or last"),
        ("9027-01-04T08:00", "years"),
        ("9" * 60, "not a time"),
    ],
)
def test_what_is_no_time_says_why(text, cause):
    with pytest.raises(ValueError, match=cause):
        parse_time(text, ZONE)


@pytest.mark.parametrize("name", ["America/Santiago", "Australia/Lord_Howe", "Europe/Dublin"])
def test_logs_and_schedules_agree_all_year(name):
    zone, start = ZoneInfo(name), datetime.fromisoformat("2027-01-01")
    for step in range(365 * 36):
        moment = start + step * timedelta(minutes=40)
        assert parse_time(moment.isoformat(), zone) == instant(moment.date(), moment.time(), zone)


def times(folder, *stamps):
    rows = "".join(f"{stamp},box,on\n" for stamp in stamps)
    events, notes = read(folder, f"time,sensor,value\n{rows}")
    return [f"{datetime.fromtimestamp(event.time, UTC):%m-%d %H:%M}" for event in events], notes


def test_a_late_row_settles_the_day_order_of_all(tmp_path):
    day_first = times(tmp_path, "02/01/2027 8:00", "13/01/2027 8:00")
    assert day_first == (["01-02 13:00", "01-13 13:00"], [])
    month_first = times(tmp_path, "02/01/2027 8:00", "02/13/2027 8:00")
    assert month_first == (["02-01 13:00", "02-13 13:00"], [])


@pytest.mark.parametrize("other", ["03/01/2027 8:00", "01/01/2027 8:00"])
def test_an_open_day_order_is_refused(tmp_path, other):
    with pytest.raises(InputError, match=r"log:2: .*02/01/2027.* day or the month first"):
        times(tmp_path, "02/01/2027 8:00", other)


def test_both_day_orders_in_one_file_are_refused(tmp_path):
    with pytest.raises(InputError, match=r"log:3: .*line 2"):
        times(tmp_path, "13/01/2027 8:00", "01/14/2027 8:00")


def test_one_stray_date_is_only_a_bad_row(tmp_path):
    found, notes = times(tmp_path, "2027-01-04T08:00", "02/01/2027 8:00", "2027-01-05T08:00")
    assert (len(found), [note[:3] for note in notes]) == (2, [":3:"])


@pytest.mark.parametrize(
    ("clocks", "meant"),
    [
        ("00:50 01:40 01:10 01:50 02:10", "04:50 05:40 06:10 06:50 07:10"),
        ("02:10 01:50 01:10 01:40 00:50", "04:50 05:40 06:10 06:50 07:10"),
        ("00:50 01:10 01:40 02:10", "04:50 05:10 05:40 07:10"),
        ("01:40 01:10", "05:10 05:40"),
        ("00:50 01:40 01:10 02:10 00:10", "04:10 04:50 05:10 05:40 07:10"),
        ("00:50 01:40:30 01:40:10 02:10", "04:50 05:40 05:40 07:10"),
    ],
)
def test_a_repeated_hour_is_the_second_only_if_the_order_shows_it(tmp_path, clocks, meant):
    found, _ = times(tmp_path, *(f"2027-11-07T{clock}" for clock in clocks.split()))
    assert " ".join(time[6:] for time in found) == meant

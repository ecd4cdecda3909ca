from datetime import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assist_nodes.careplan.clocks import parse_clock, parse_days, parse_range, parse_zone
from assist_nodes.careplan.durations import parse_duration
from assist_nodes.careplan.schedule import ALL_DAY, ClockRange
from assist_nodes.careplan.words import say_clock, say_days, say_duration, say_range


@pytest.mark.parametrize(
    ("spellings", "clock"),
    [
        ("8:00|08:00|8am|8 AM|8 a.m.|8.00|0800|08:00:00| 8:00am ", time(8)),
        ("8:30 PM|20.30|20:30|8.30pm|830pm|20h30|8:30\u202fPM", time(20, 30)),
        ("12am|12:00 AM|0:00|00:00|Midnight|12 midnight", time(0)),
        ("12pm|12:00|noon|12 noon|midday", time(12)),
        ("12:30 am|0.30", time(0, 30)),
    ],
)
def test_clock_times(spellings, clock):
    assert {parse_clock(text) for text in spellings.split("|")} == {clock}


@pytest.mark.parametrize(
    "text",
    ["", "8", "830", "20.3", "24:00", "25:00", "8:60", "13pm", "0am", "8:00:61", "-8:00", "soon"],
)
def test_not_clock_times(text):
    with pytest.raises(ValueError, match="time"):
        parse_clock(text)


@pytest.mark.parametrize(
    "text",
    [
        "22:00-06:00",
        "22:00 - 6:00",
        "10pm to 6am",
        "22.00\u201306.00",
        "10 PM \u2014 6 AM",
        "from 10pm until 06:00",
        "between 22:00 and 6 a.m.",
        "10p.m.-6a.m.",
    ],
)
def test_ranges(text):
    assert parse_range(text) == ClockRange(time(22), time(6))


def test_ranges_to_midnight():
    assert (
        parse_range("22:00-24:00")
        == parse_range("10pm to midnight")
        == ClockRange(time(22), time(0))
    )
    assert parse_range("00:00-24:00") == parse_range("All day") == ALL_DAY


@pytest.mark.parametrize(
    "text", ["22:00", "10-6", "1:00-3:00pm", "10:00-6am", "8:00-8:00", "22:00-25:00", "1am-2am-3am"]
)
def test_ambiguous_or_impossible_ranges(text):
    with pytest.raises(ValueError, match=r"range|end"):
        parse_range(text)


@pytest.mark.parametrize(
    ("spellings", "seconds"),
    [
        ("90 s|90s|1.5 min|1 min 30 sec", 90),
        ("10m|10 minutes|10 MIN|10 mins.", 600),
        ("1.5 hours|1 h 30 min|1h30m|1,5 h|1 hour and 30 minutes|1 hr, 30 min", 5400),
        ("half an hour|.5h", 1800),
        ("2 days|2d|48 h", 172_800),
        ("1.1 h", 3960),
    ],
)
def test_durations(spellings, seconds):
    assert {parse_duration(text) for text in spellings.split("|")} == {seconds}


@pytest.mark.parametrize(
    "text",
    ["", "10", "0", "1:30", "1 h 30", "-5 min", "10 ms", "1,000 s", "5 min 5 min", "min", "inf h"],
)
def test_not_durations(text):
    with pytest.raises(ValueError, match=r"unit|duration|negative"):
        parse_duration(text)


@pytest.mark.parametrize(
    ("spellings", "days"),
    [
        ("weekdays|mon-fri|Monday to Friday|MON \u2013 FRI", {0, 1, 2, 3, 4}),
        ("Weekends|sat, sun|sat sun|Saturdays and Sundays|sa/su", {5, 6}),
        ("fri-mon", {4, 5, 6, 0}),
        ("tues, weds, and thurs.", {1, 2, 3}),
        ("daily|every day|mon-sun", set(range(7))),
    ],
)
def test_days(spellings, days):
    assert {parse_days(text) for text in spellings.split("|")} == {frozenset(days)}


@pytest.mark.parametrize("text", ["", "t", "1", "month", "mon-"])
def test_not_days(text):
    with pytest.raises(ValueError, match="day"):
        parse_days(text)


def test_zones():
    assert parse_zone(" america/new york").key == "America/New_York"
    with pytest.raises(ValueError, match="Europe/London"):
        parse_zone("London")
    for text in ["America", "../x", "", "\0", "x" * 5000, "zone.tab"]:
        with pytest.raises(ValueError, match="unknown time zone"):
            parse_zone(text)


def test_words():
    assert [say_duration(each) for each in (0, 1, 5400, 172_800)] == [
        "0 minutes",
        "1 second",
        "1 hour 30 minutes",
        "2 days",
    ]
    assert [say_clock(time(hour, 5)) for hour in (0, 12, 20)] == ["12:05 am", "12:05 pm", "8:05 pm"]
    assert say_range(ClockRange(time(12), time(0))) == "between noon and midnight"
    assert say_days(frozenset({4, 0})) == "on Mondays and Fridays"


@settings(derandomize=True, deadline=None)
@given(st.integers(0, 10**8), st.integers(0, 23), st.integers(0, 59))
def test_what_is_said_reads_back_the_same(seconds, hour, minute):
    assert parse_duration(say_duration(seconds)) == seconds
    assert parse_clock(say_clock(time(hour, minute))) == time(hour, minute)

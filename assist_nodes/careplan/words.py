"""Times, durations and lists in plain words."""

from collections.abc import Iterable
from datetime import time

from assist_nodes.careplan.clocks import DAY_NAMES, WEEKDAYS, WEEKEND
from assist_nodes.careplan.schedule import EVERY_DAY, ClockRange
from assist_nodes.events.base import DAY, HOUR, MINUTE


def say_count(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def say_duration(seconds: float) -> str:
    """To the nearest second: `10 minutes`, `1 hour 30 minutes`, `2 days`."""
    left, parts = round(seconds), []
    for unit, size in (("day", DAY), ("hour", HOUR), ("minute", MINUTE), ("second", 1)):
        count, left = divmod(left, int(size))
        if count:
            parts.append(say_count(count, unit))
    return " ".join(parts) or "0 minutes"


def say_clock(clock: time) -> str:
    """`8:00 am`, `8:30 pm`, `noon` or `midnight`, so that no reader can take it for another."""
    if clock.minute == 0 and clock.hour % 12 == 0:
        return "noon" if clock.hour else "midnight"
    return f"{clock.hour % 12 or 12}:{clock.minute:02} {'am' if clock.hour < 12 else 'pm'}"


def say_range(between: ClockRange) -> str:
    """`between 10:00 pm and 6:00 am`, or `at any time`."""
    if between.start == between.end:
        return "at any time"
    return f"between {say_clock(between.start)} and {say_clock(between.end)}"


def say_days(days: frozenset[int]) -> str:
    """`every day`, `on weekdays` or `on Mondays and Fridays`."""
    groups = {EVERY_DAY: "every day", WEEKDAYS: "on weekdays", WEEKEND: "at weekends"}
    return groups.get(days) or "on " + say_list(f"{DAY_NAMES[day]}s" for day in sorted(days))


def say_list(items: Iterable[str], joiner: str = "and") -> str:
    """`a, b and c`."""
    *others, last = list(items) or [""]
    return f"{', '.join(others)} {joiner} {last}" if others else last

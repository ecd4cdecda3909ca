"""Clock times, ranges of them, day names and time zones as people type them."""

import re
from datetime import time
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError, available_timezones

from assist_nodes.careplan.faults import UnknownNameError
from assist_nodes.careplan.names import fold, fold_key, nearest
from assist_nodes.careplan.schedule import ALL_DAY, EVERY_DAY, ClockRange

DAY_NAMES = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
WEEKDAYS = frozenset(range(5))
WEEKEND = EVERY_DAY - WEEKDAYS

_NAMED_TIMES = {"noon": time(12), "midday": time(12), "midnight": time(0)}
_CLOCK = re.compile(r"(\d\d?)(?:[:.h]?(\d\d)(?::(\d\d))?)? ?(?:([ap])\.? ?m\.?)?")
_TO = re.compile(r" ?(?:[-\u2010-\u2015\u2212]+|\.\.+) ?| (?:to|until|till|through) ")
_DAY_GROUPS = {
    **dict.fromkeys(["weekday", "weekdays"], WEEKDAYS),
    **dict.fromkeys(["weekend", "weekends"], WEEKEND),
    **dict.fromkeys(["daily", "every day", "everyday", "all"], EVERY_DAY),
}


def parse_clock(text: str) -> time:
    """Reads `8:00`, `08:00`, `8am`, `8:30 PM`, `20.30`, `2030` or `noon`. Raises ValueError."""
    text = fold(text)
    if named := _NAMED_TIMES.get(text.removeprefix("12 ")):
        return named
    match = _CLOCK.fullmatch(text)
    if not match:
        raise ValueError("is not a clock time")
    if text.isdigit() and len(text) < 4:
        raise ValueError("is not a clock time: it needs minutes, or am or pm")
    hour, minute, second = (int(part or 0) for part in match.groups()[:3])
    half = match[4]
    if hour not in (range(1, 13) if half else range(24)) or minute > 59 or second > 59:
        raise ValueError("is an impossible time")
    return time(hour % 12 + 12 * (half == "p") if half else hour, minute, second)


def parse_range(text: str) -> ClockRange:
    """Reads `22:00-06:00`, `10pm to 6am` or `all day`. Raises ValueError."""
    text = re.sub(r"^(?:from|between) ", "", fold(text)).replace(" and ", " to ")
    if text in ("all day", "always"):
        return ALL_DAY
    ends = _TO.split(text)
    if len(ends) != 2:
        raise ValueError("is not a range from one clock time to another")
    ends[1] = re.sub(r"^24[:.h]?00$", "00:00", ends[1])
    try:
        between = ClockRange(*map(parse_clock, ends))
    except ValueError as error:
        raise ValueError(f"has a start or an end that {error}") from None
    # In `1:00-3:00pm` the start could be either one o'clock.
    if any(re.search(r"[ap]\.? ?m", end) for end in ends) and any(
        re.fullmatch(r"(?:[1-9]|1[012])[:.]\d\d", end) for end in ends
    ):
        raise ValueError("needs am or pm at both ends")
    if between.start == between.end and between != ALL_DAY:
        raise ValueError("starts and ends at the same time (for the whole day, write `all day`)")
    return between


def parse_days(text: str) -> frozenset[int]:
    """Reads `mon`, `Tuesdays`, `fri-mon`, `weekdays` or `mon, wed and fri`. Monday is 0."""
    days: set[int] = set()
    for part in re.split(r",? and | ?[,;/&] ?", fold(text)):
        ends = _TO.split(part)
        if part in _DAY_GROUPS:
            days |= _DAY_GROUPS[part]
        elif len(ends) == 2:
            first, last = map(_parse_day, ends)
            days.update((first + step) % 7 for step in range((last - first) % 7 + 1))
        else:
            days.update(map(_parse_day, part.removeprefix("every ").split(" ")))
    return frozenset(days)


def _parse_day(word: str) -> int:
    stem = word.removesuffix(".")
    for day, name in enumerate(DAY_NAMES):
        if len(stem) > 1 and (f"{name.lower()}s".startswith(stem) or (stem, day) == ("weds", 2)):
            return day
    raise UnknownNameError("is not a day", word, [*DAY_NAMES, "weekdays", "weekends"])


def parse_zone(text: str) -> ZoneInfo:
    """Reads an IANA name such as `America/New_York`, in any letter case. Raises ValueError."""
    try:
        return ZoneInfo(text.strip())
    except (ZoneInfoNotFoundError, ValueError, OSError):
        zones = {fold_key(zone): zone for zone in sorted(available_timezones())}
    if fold_key(text) in zones:
        return ZoneInfo(zones[fold_key(text)])
    cities = {zone.rpartition("/")[2]: zone for zone in zones.values()}
    meant = cities.get(nearest(text.rpartition("/")[2], cities))
    raise ValueError("is an unknown time zone" + (f" (did you mean {meant}?)" if meant else ""))

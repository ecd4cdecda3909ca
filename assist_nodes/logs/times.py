"""One time, as a program, a spreadsheet or a person writes it."""

import calendar
import re
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import lru_cache
from typing import cast
from zoneinfo import ZoneInfo

from assist_nodes.careplan.schedule import instant
from assist_nodes.logs.notes import quoted

YEARS = range(1990, 2100)  # a slip of the finger must not replay centuries
_EXAMPLE = "write it like 2027-01-04T08:00:00"
_MONTHS = {
    name.lower(): number
    for number, full in enumerate(calendar.month_name)
    for name in (full, full[:3], full[:4])
    if number
}
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
_DATE_AND_CLOCK = re.compile(
    r"(?P<date>.+?)(?:,?\s+(?:at\s+)?|t|_)"
    r"(?P<hour>\d\d?)(?:[:.](?P<minute>\d\d)(?:[:.](?P<second>\d\d)(?:[.,](?P<part>\d+))?)?)?"
    r"\s*(?:(?P<half>[ap])\.?m\.?)?"
    # Some releases of mosquitto_sub put a Z between a local time and its offset.
    r"\s*(?P<utc>z|utc|gmt)?\s*(?:(?P<sign>[+-])(?P<hours>\d\d?):?(?P<minutes>\d\d)?)?"
)
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*")


class DayOrderError(ValueError):
    """The date depends on whether the day or the month comes first.

    `day_first` is the only order that gives a date, or None if both do.
    """

    def __init__(self, text: str, day_first: bool | None) -> None:
        super().__init__(f"{quoted(text)} may have the day or the month first; {_EXAMPLE}")
        self.day_first = day_first


def parse_time(text: str, zone: tzinfo) -> float:
    """POSIX seconds. A time with no offset is in `zone`, and a bare date is its midnight."""
    text = text.strip()
    if re.fullmatch(r"\d{4}-\d\d-\d\d", text):
        text += "T00:00"
    try:
        moment = parse_moment(text)
    except DayOrderError as error:
        if error.day_first is None:
            raise
        moment = parse_moment(text, error.day_first)
    return instants(moment, zone)[0]


def instants(moment: datetime, zone: tzinfo) -> tuple[float, float]:
    """The first and the last time that the clocks show `moment`: mostly one and the same."""
    if moment.tzinfo:
        first = moment.timestamp()
        return first, first
    if epoch := _steady_epoch(moment.date(), zone):
        first = (moment - epoch).total_seconds()
        return first, first
    local = datetime.combine(moment, moment.time(), zone)
    first, last = local.timestamp(), local.replace(fold=1).timestamp()
    if last < first:
        first = last = instant(moment.date(), moment.time(), cast(ZoneInfo, zone))
    return first, last


@lru_cache(maxsize=4096)
def _steady_epoch(day: date, zone: tzinfo) -> datetime | None:
    """What the clocks would show at time 0, unless they change on this day."""
    edges = (datetime.combine(day, time.min, zone), datetime.combine(day, time.max, zone))
    offsets = {
        edge.replace(fold=fold).utcoffset() or timedelta() for edge in edges for fold in (0, 1)
    }
    return datetime.fromisoformat("1970-01-01") + offsets.pop() if len(offsets) == 1 else None


def parse_moment(text: str, day_first: bool | None = None) -> datetime:
    """The date and time as written, with an offset only if it has one."""
    try:
        try:
            # Only the full form: fromisoformat also takes bare dates, and 08.30 as 08:00:00.3.
            iso = text[13:14] == ":" and text[10] in "T " and "Z+" not in text and "Z-" not in text
            moment = datetime.fromisoformat(text) if iso else None
        except ValueError:
            moment = None
        moment = moment or _spelt_otherwise(text, day_first)
    except DayOrderError:
        raise
    except (ValueError, OverflowError, OSError) as error:
        raise ValueError(f"{quoted(text)} is not a time ({error}); {_EXAMPLE}") from None
    if moment.year not in YEARS:
        raise ValueError(f"{quoted(text)} is not in the years {YEARS[0]} to {YEARS[-1]}")
    return moment


def _spelt_otherwise(text: str, day_first: bool | None) -> datetime:
    if len(text) > 80:
        raise ValueError("too long")
    if _NUMBER.fullmatch(text):
        return _from_number(text.replace(",", "."))
    if re.fullmatch(r"\d{8}T\d{4}.*", text):
        return datetime.fromisoformat(text)
    found = _DATE_AND_CLOCK.fullmatch(text.lower())
    if not found or not (found["minute"] or found["half"]):
        raise ValueError("it needs a date and a time of day")
    hour = int(found["hour"])
    if found["half"]:
        if hour > 12:
            raise ValueError("the hour is over 12")
        hour = hour % 12 + 12 * (found["half"] == "p")
    zone = UTC if found["utc"] else None
    if found["sign"]:
        offset = timedelta(hours=int(found["hours"]), minutes=int(found["minutes"] or 0))
        zone = timezone(offset if found["sign"] == "+" else -offset)
    micro = int((found["part"] or "").ljust(6, "0")[:6])
    clock = time(hour, int(found["minute"] or 0), int(found["second"] or 0), micro)
    return datetime.combine(_date(found["date"], day_first), clock, zone)


def _from_number(text: str) -> datetime:
    number = float(text)
    if number < 1e5:  # a spreadsheet's count of days, in local time
        return datetime.fromisoformat("1899-12-30") + timedelta(seconds=round(number * 86400))
    return datetime.fromtimestamp(number / 1000 if number > 1e11 else number, UTC)


@lru_cache(maxsize=256)
def _date(text: str, day_first: bool | None) -> date:
    parts = re.findall(r"\d+|[^\W\d]+", re.sub(r"(?<=\d)(st|nd|rd|th)", "", _WEEKDAY.sub("", text)))
    named = [_MONTHS[part] for part in parts if part in _MONTHS]
    numbers = [int(part) for part in parts if part.isdecimal()]
    if len(parts) != 3 or len(named) > 1 or len(named) + len(numbers) != 3:
        raise ValueError("it needs a day, a month and a year")
    if numbers[0] > 31:
        return date(numbers[0], (named or numbers[1:])[0], numbers[-1])
    year = numbers[-1] + (2000 if numbers[-1] < 100 else 0)
    if named:
        return date(year, named[0], numbers[0])
    if "-" in text and numbers[-1] < 100:
        raise ValueError("the year may be first or last")
    first, second = numbers[:2]
    if day_first or first == second or "." in text:  # nobody writes month.day.year
        return date(year, second, first)
    if day_first is False or min(first, second) not in range(1, 13) or max(first, second) > 31:
        return date(year, first, second)
    raise DayOrderError(text, None if max(first, second) <= 12 else first > 12)

"""Calendar dates as people type them."""

import re
from datetime import date


def parse_date(text: str) -> date:
    """The year is required, and a date that could be read two ways is refused."""
    from dateutil import parser  # few plans have a date, and `assist check` must start quickly

    if not re.search(r"\b\d{4}\b", text) or len(re.findall(r"\d+|[^\W\d]{3,}", text)) < 3:
        raise ValueError("needs a day, a month and a year")
    orders = [False] if re.match(r"\s*\d{4}\b", text) else [False, True]
    try:
        readings = {parser.parse(text, dayfirst=day_first).date() for day_first in orders}
    except (ValueError, OverflowError):
        raise ValueError("is not a date") from None
    if len(readings) > 1:
        raise ValueError("could have the day or the month first")
    return readings.pop()

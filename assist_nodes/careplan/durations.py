"""Lengths of time as people type them."""

import re

from assist_nodes.careplan.names import fold
from assist_nodes.events.base import DAY, HOUR, MINUTE

WEEK = 7 * DAY

_UNITS = {
    spelling: seconds
    for spellings, seconds in {
        "s sec secs second seconds": 1.0,
        "m mn min mins minute minutes": MINUTE,
        "h hr hrs hour hours": HOUR,
        "d day days": DAY,
        "w wk wks week weeks": WEEK,
        "month months": 30 * DAY,
        "y yr yrs year years": 365 * DAY,
    }.items()
    for spelling in spellings.split()
}
# A comma before three digits could be a decimal point or a thousands mark, so it is not read.
_NUMBER = r"\d{1,12}(?:\.\d{1,12}|,\d{1,2})?|\.\d{1,12}"
_PART = re.compile(rf"({_NUMBER}) ?([a-z]+)\.?(?:,? and |, | )?")


def parse_duration(text: str) -> float:
    """The seconds in `90 s`, `10m`, `1.5 hours` or `1 h 30 min`. Raises ValueError."""
    text = re.sub(r"^(?:an?|one) ", "1 ", re.sub(r"^half an? ", "0.5 ", fold(text)))
    if text.startswith("-"):
        raise ValueError("is negative")
    if re.fullmatch(_NUMBER, text):
        raise ValueError(f"has no unit: write {text} min or {text} h")
    seconds, position, last_unit = 0.0, 0, float("inf")
    while position < len(text) or not position:
        part = _PART.match(text, position)
        if not part and re.fullmatch(r"[\d.,:]+", text[position:]):
            raise ValueError("has a number with no unit (s, min, h or days)")
        if not part or _UNITS.get(part[2], last_unit) >= last_unit:
            raise ValueError("is not a duration in s, min, h or days")
        last_unit, position = _UNITS[part[2]], part.end()
        seconds += float(part[1].replace(",", ".")) * last_unit
    return round(seconds, 3)

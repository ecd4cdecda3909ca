"""Fits the care rules' messages into one text message."""

from datetime import date, datetime
from zoneinfo import ZoneInfo

from assist_nodes.careplan.wording import Wording, placeholders

_ONE_MESSAGE = 160
_SHORTEST_NAME = 12


def word(words: Wording, key: str, **values: str) -> str:
    """Fill a text in. Long names are cut so that a message's point fits in one text message."""
    room = _ONE_MESSAGE - len(words("emergency")) - 1
    while len(text := words(key, **values)) > room and not key.endswith(".prompt"):
        names = placeholders(words.texts[key]) - {"at", "now"}
        longest = max(sorted(names), key=lambda name: len(values[name]), default="")
        if len(values.get(longest, "")) <= _SHORTEST_NAME:
            break  # a translation that is too long takes two messages
        values[longest] = values[longest].removesuffix("...")[:-4] + "..."
    return text


def local_date(moment: float, zone: ZoneInfo) -> date:
    return datetime.fromtimestamp(moment, zone).date()

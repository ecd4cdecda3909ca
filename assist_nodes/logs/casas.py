"""CASAS text: `date time sensor value [label begin|end]` or `date time room sensor value label`."""

import re

from assist_nodes.logs.record import Record
from assist_nodes.logs.values import word_level

_START = re.compile(r"\s*\d{1,4}[-/.]\w{1,3}[-/.]\d{1,4}[\sT]+\d\d?:\d\d[^\s,;]*\s+[^\s,;]+\s+\S")
_MARK = re.compile(r'[\s=]"?(begin|end)"?\s*$', re.IGNORECASE)
_OTHER_VALUE = re.compile(r"-?\d+([.,]\d+)?|(START|STOP|END)(_\w+)?")


def looks_like(line: str) -> bool:
    return bool(_START.match(line))


def parse(line: str) -> Record:
    words = line.split()
    length = 1 if ":" in words[0] else 2
    if len(words) > length and words[length].lower() in ("am", "pm"):
        length += 1
    stamp, words = " ".join(words[:length]), words[length:]
    if len(words) < 2:
        raise ValueError("a row needs a date, a time, a sensor and a value")
    if len(words) == 2:
        return Record(stamp, words[0], words[1])
    mark = ""
    if words[-1][-1] in 'ndND"' and (found := _MARK.search(line.rstrip()[-12:])):
        before = _MARK.sub("", " ".join(words)).split()
        if len(before) > 2:  # otherwise END is the value
            words, mark = before, found[1].lower()
    at = _value_place(words, spans=bool(mark))
    label, room = " ".join(words[at + 1 :]), " ".join(words[: at - 1])
    return Record(stamp, words[at - 1], words[at], label, room, mark)


def _value_place(words: list[str], *, spans: bool) -> int:
    """The two shapes can have equally many words, so look for the one that is a value."""
    usual = 1 if spans or len(words) == 3 else 2
    for at in (usual, *range(1, len(words))):
        if word_level(words[at]) or _OTHER_VALUE.fullmatch(words[at]):
            return at
    return usual

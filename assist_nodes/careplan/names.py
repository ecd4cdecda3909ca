"""Matching names and keys as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches

_LONGEST_COMPARED = 100


def tidy(text: str) -> str:
    return " ".join(text.split())


def fold(name: str) -> str:
    """The same for two spellings of a name that differ only in letter case and spaces."""
    return tidy(unicodedata.normalize("NFKC", name).casefold())


def fold_key(key: str) -> str:
    """The same for `call_after`, `Call after` and `call-after`."""
    return fold(re.sub(r"[_-]", " ", key))


def squash(key: str) -> str:
    """The same for `timezone` and `Time zone` too."""
    return fold_key(key).replace(" ", "")


def nearest(name: str, known: Iterable[str]) -> str:
    """The known name that was most likely meant, or "" if none is close."""
    wanted = fold_key(name)[:_LONGEST_COMPARED]
    spelling = {fold_key(each)[:_LONGEST_COMPARED]: each for each in known}
    close = get_close_matches(wanted, spelling, n=1)
    close = close or [each for each in spelling if wanted in each.split() or each in wanted.split()]
    return spelling[close[0]] if close else ""

"""A log's own labels: their spellings, and the everyday activities that they stand for."""

import re
from unicodedata import normalize

from assist_nodes.careplan.names import fold_key
from assist_nodes.library.model import Library
from assist_nodes.recognition.changes import OTHER

UNRECOGNISED = "other"

# The first that matches counts: "wash dinner dishes" is no meal, and "bed to toilet" no sleep.
_WORDS = {
    "washing up": r"dish(es|washing)?|wash(ing)? up",
    "taking medicine": r"meds?|medicines?|medications?|pills?",
    "bathroom use": r"toilet(ing)?|bath(e|ing|room)?|shower(ing)?|hygiene|groom(ing)?",
    "cooking": r"cook(ing)?|meal preparation|(prepar\w+|mak\w+) (a )?(breakfast|lunch|dinner|meal)",
    "eating": r"eat(ing)?|^(hav\w+ )?(breakfast|lunch|dinner|supper|meal|snack)$",
    "relaxing": r"relax(ing)?|tv|television|read(ing)?|sleep out of bed",
    "sleeping": r"sleep(ing)?|asleep|go(ing)? to bed",
    "out": r"leav(e|ing) (home|house)|away",
}


class Spellings:
    """Labels match whatever their letter case and spacing. The first spelling stands for all."""

    def __init__(self, *known: str) -> None:
        self._first = {"": OTHER} | {_key(label): label for label in known}
        self._seen: dict[str, str] = {}

    def __call__(self, label: str) -> str:
        if label not in self._seen:
            self._seen[label] = self._first.setdefault(_key(label), normalize("NFC", label))
        return self._seen[label]


def _key(label: str) -> str:
    return fold_key(label).rstrip(".")


def everyday_name(label: str, library: Library) -> str:
    """A label that stands for none of them is kept, in lower case."""
    name = _key(label)
    if name in library.everyday:
        return name
    if name in library.tasks and library.tasks[name].everyday:
        return library.tasks[name].everyday
    found = (kind for kind, words in _WORDS.items() if re.search(rf"\b({words})\b", name))
    return next(found, name)

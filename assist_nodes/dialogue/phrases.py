"""What a sentence means, by the `hear` entries of the wording."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from assist_nodes.careplan.model import CarePlan
from assist_nodes.careplan.names import fold

NOTHING, OTHER, AWAY, NEXT = "silence", "other", "away", "next"
_URGENT = ("help", AWAY)


class Meaning(NamedTuple):
    word: str  # a key under `hear`, NOTHING or OTHER
    name: str = ""  # the room or contact that it names


class Phrases:
    def __init__(self, plan: CarePlan) -> None:
        self.fillers = [plain(filler) for filler in plan.words.each("hear.filler")]
        self.meanings = dict(_phrases(plan))
        known = sorted([*self.meanings, *self.fillers], key=len, reverse=True)
        self._pieces = re.compile("|".join([*(rf"{re.escape(p)}(?!\S)" for p in known), r"\S+"]))

    def meaning(self, text: str) -> Meaning:
        """Any unknown word makes it OTHER, since "I have not taken them" must never be "taken"."""
        if not text.strip():
            return Meaning(NOTHING)
        pieces = [one for one in self._pieces.findall(plain(text)) if one not in self.fillers]
        found = dict.fromkeys(self.meanings.get(piece, Meaning(OTHER)) for piece in pieces)
        if urgent := [one for one in found if one.word in _URGENT and Meaning(OTHER) not in found]:
            return urgent[0]
        for courtesy in ("thanks", "greet", "yes", "no"):
            if len(found) > 1 and not {Meaning("yes"), Meaning("no")} <= found.keys():
                found.pop(Meaning(courtesy), None)
        return next(iter(found)) if len(found) == 1 else Meaning(OTHER)


def plain(text: str) -> str:
    """Lower-case words, with no punctuation but the apostrophe."""
    return " ".join(re.findall(r"\w+(?:'\w+)*", fold(text).replace("\u2019", "'")))


def _phrases(plan: CarePlan) -> Iterator[tuple[str, Meaning]]:
    words = plan.words
    names = {"hear.go": [*plan.home.rooms, *plan.home.places], "hear.call": [*plan.contacts]}
    keys = [key for key in words.texts if key.startswith("hear.") and key != "hear.filler"]
    for key in keys:
        for phrase in words.each(key):
            for name in names.get(key, [""]):
                if text := plain(phrase.format(room=name, contact=name)):
                    yield text, Meaning(key.removeprefix("hear."), name)

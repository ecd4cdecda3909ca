"""The statements before the tables, in any order: discount, values, the names, and the start."""

from dataclasses import dataclass
from math import prod

import numpy as np

from assist_nodes.solvers.pomdp.arrays import Floats, shares
from assist_nodes.solvers.pomdp.cassandra.words import END, Words
from assist_nodes.solvers.pomdp.limits import MOST_CELLS, MOST_NAMES

ANY = -1
SLACK = 1.001e-3  # a row that sums to within this of 1 was rounded, and is scaled to 1
KEYWORDS = ("discount", "values", *MOST_NAMES, "start")


class Axis:
    """The states, actions or observations. Each is known by its name and by its number."""

    def __init__(self, words: Words, kind: str, at: int) -> None:
        self._words, self.kind = words, kind
        given = words.all[at : words.statement_end(at)]
        counted = len(given) == 1 and given[0].isdecimal()
        count = float(given[0]) if counted else len(given)
        if not 1 <= count <= MOST_NAMES[kind]:
            raise words.error(at - 1, f"a model has from 1 to {MOST_NAMES[kind]:,} {kind}.")
        numbers = [str(number) for number in range(int(count))]
        self.names, self.size = tuple(numbers if counted else given), int(count)
        self.index: dict[str, int] = {}
        for number, name in enumerate(self.names):
            if name in self.index:
                raise words.error(at + number, f"two {kind} are called {name[:40]!r}.")
            if name[0] in "*+-." or name[-1] in ",;":
                problem = f"{name[:40]!r} is not a name. Give a count, or names between spaces."
                raise words.error(at + number, problem)
            self.index[name] = number
        self.index = {text: k for k, text in enumerate(numbers)} | self.index | {"*": ANY}

    def find(self, at: int) -> int:
        word = self._words.all[at]
        found = self.index.get(word)
        if found is None and word.isdecimal():
            found = self.index.get(word.lstrip("0") or "0")
        if found is None:
            known = f"{self.names[0]} to {self.names[-1]}"
            problem = f"{self._words.shown(at)} is not one of the {self.kind} ({known})."
            raise self._words.error(at, problem)
        return found


@dataclass(frozen=True, eq=False)
class Preamble:
    discount: float
    costs: bool
    states: Axis
    actions: Axis
    observations: Axis
    start: Floats
    end: int  # the first word of the tables


def read_preamble(words: Words) -> Preamble:
    places: dict[str, int] = {}  # the first word after each keyword's colon
    at = 0
    while (word := words.all[at].lower()) not in (END, "t", "o", "r"):
        colon = at + 1 + (word == "start" and words.all[at + 1].lower() in ("include", "exclude"))
        if word not in KEYWORDS or words.all[colon] != ":":
            expected = ", ".join(f"`{keyword}:`" for keyword in KEYWORDS)
            raise words.error(at, f"found {words.shown(at)} in place of {expected} or `T:`.")
        if word in places:
            raise words.error(at, f"`{word}:` is given twice.")
        places[word] = colon + 1
        at = colon + 2 if word in ("discount", "values") else words.statement_end(colon + 1)
        if word == "discount":
            words.number(colon + 1, 0, 1)
        if word == "values" and words.all[colon + 1].lower() not in ("reward", "cost"):
            raise words.error(colon, f"`values:` is reward or cost, not {words.shown(colon + 1)}.")
    for keyword in ("discount", *MOST_NAMES):
        if keyword not in places:
            raise words.error(at, f"`{keyword}:` is missing. It belongs above the tables.")
    states, actions, observations = axes = [Axis(words, kind, places[kind]) for kind in MOST_NAMES]
    if prod(axis.size for axis in axes) > MOST_CELLS:
        problem = f"states x actions x observations is over the limit of {MOST_CELLS:,}."
        raise words.error(max(places[kind] for kind in MOST_NAMES) - 1, problem)
    costs = "values" in places and words.all[places["values"]].lower() == "cost"
    start = _start(words, states, places["start"]) if "start" in places else np.ones(states.size)
    discount = words.number(places["discount"])
    return Preamble(discount, costs, states, actions, observations, shares(start), at)


def _start(words: Words, states: Axis, at: int) -> Floats:
    end, manner = words.statement_end(at), words.all[at - 2].lower()
    first = words.all[at]
    if manner == "start" and end == at + 1 and first.lower() == "uniform":
        return np.ones(states.size)
    named = not (first[:1].isdigit() or first[:1] in "+-.")
    if manner != "start" or named or (end == at + 1 and first in states.index):
        listed = np.zeros(states.size)
        for place in range(at, end):
            listed[slice(None) if (state := states.find(place)) == ANY else state] = 1
        start = 1 - listed if manner == "exclude" else listed
        if not start.any():
            raise words.error(at - 1, "this leaves no state to start in.")
        return start
    given = words.numbers(at, end - at, 0, 1)
    if len(given) != states.size:
        raise words.error(at - 1, f"the start needs {states.size} numbers, but has {len(given)}.")
    if abs(given.sum() - 1) > SLACK:
        raise words.error(at, f"the start sums to {given.sum():g}, not 1.")
    return given

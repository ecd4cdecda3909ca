"""What really happens in a simulated home, for scoring. No assistant is told any of it."""

from collections import defaultdict
from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from assist_nodes.events.base import NEVER


class What(Enum):
    # These last from a fact that begins them to one that ends them.
    AT_THE_DOOR = auto()  # with it open, and meaning to go
    OUT = auto()
    STOVE_LEFT = auto()
    STALLED = auto()
    FETCHING = auto()  # on the way to a dose, by rule
    OFFLINE = auto()  # by sensor

    # These are moments.
    DOSE = auto()  # by rule, as are the next two
    PROMPTED_SECOND_DOSE = auto()
    UNPROMPTED_SECOND_DOSE = auto()
    MEAL = auto()
    PASTA_BEGUN = auto()
    PASTA_FINISHED = auto()
    MESSAGE_LOST = auto()  # by sensor


class Fact(NamedTuple):
    time: float
    what: What
    subject: str = ""
    ends: bool = False


Witness = Callable[[Fact], None]
Span = tuple[float, float]


class Truth:
    """Keeps the facts of a run. Its `note` is a `Witness`."""

    def __init__(self) -> None:
        self._spans: dict[tuple[What, str], list[Span]] = defaultdict(list)

    def note(self, fact: Fact) -> None:
        spans = self._spans[fact.what, fact.subject]
        if not fact.ends:
            spans.append((fact.time, NEVER))
        elif spans and spans[-1][1] == NEVER:
            spans[-1] = spans[-1][0], fact.time

    def spans(self, what: What, subject: str = "") -> list[Span]:
        return self._spans[what, subject]

    def times(self, what: What, subject: str = "") -> list[float]:
        return [start for start, _ in self.spans(what, subject)]

    def holds(self, what: What, moment: float, subject: str = "") -> bool:
        return any(start <= moment <= end for start, end in self.spans(what, subject))

    def happened(self, what: What, since: float, until: float, subject: str = "") -> bool:
        return any(since <= time <= until for time in self.times(what, subject))

    def worked(self, sensor: str, since: float, until: float) -> bool:
        offline = any(a <= until and since <= b for a, b in self.spans(What.OFFLINE, sensor))
        return not offline and not self.happened(What.MESSAGE_LOST, since, until, sensor)

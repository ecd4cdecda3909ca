"""What a search asks of a domain, and how a search is run a little at a time."""

from collections.abc import Generator, Hashable, Iterable
from dataclasses import dataclass
from itertools import count
from typing import Generic, Protocol, TypeVar

State = TypeVar("State", bound=Hashable)
Result = TypeVar("Result")

# Yields before each unit of work, such as an expansion. Returns None if there is no solution.
Search = Generator[None, None, Result | None]


class Problem(Protocol[State]):
    def successors(self, state: State) -> Iterable[tuple[State, float]]:
        """Each next state, and the positive cost of the step."""

    def is_goal(self, state: State) -> bool: ...

    def estimate(self, state: State) -> tuple[float, float]:
        """h, which never exceeds the cost to a goal, and d, a guess at the steps to it."""


@dataclass(frozen=True, slots=True)
class Path(Generic[State]):
    states: tuple[State, ...]  # both ends included
    cost: float


class Run(Generic[Result]):
    """A search that can be paused, so that no call does more than a set amount of work."""

    def __init__(self, search: Search[Result]) -> None:
        self.result: Result | None = None
        self.finished = False
        self.work = 0
        self._search = search

    def advance(self, limit: int | None = None) -> Result | None:
        """The solution, if `limit` more units of work are enough to find one."""
        for _ in count() if limit is None else range(limit):
            if self.finished:
                break
            try:
                next(self._search)
                self.work += 1
            except StopIteration as end:
                self.result, self.finished = end.value, True
        return self.result

"""Recorded inputs as a world to run the assistant against."""

from collections.abc import Callable, Iterable

from assist_nodes.events.base import NEVER, Event


class Playback:
    """Plays time-ordered inputs from `start` on, one at a time, as they would come live."""

    def __init__(self, inputs: Iterable[Event], *, start: float) -> None:
        self._inputs = (event for event in inputs if event.time >= start)
        self._next = next(self._inputs, None)

    def next_wake(self) -> float:
        return self._next.time if self._next else NEVER

    def advance(self, now: float, may_say: Callable[[str], bool]) -> list[Event]:
        due, self._next = self._next, next(self._inputs, None)
        return [due] if due else []

    def hear(self, event: Event) -> None:
        """A recording does not react."""

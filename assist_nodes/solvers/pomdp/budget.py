"""How much work a solver may do."""

from collections.abc import Callable
from dataclasses import dataclass

Clock = Callable[[], float]


@dataclass(frozen=True)
class Deadline:
    clock: Clock
    end: float

    @classmethod
    def after(cls, seconds: float | None, clock: Clock) -> "Deadline":
        return cls(clock, float("inf") if seconds is None else clock() + seconds)

    @property
    def left(self) -> float:
        return self.end - self.clock()

    @property
    def passed(self) -> bool:
        return self.left <= 0

    def share(self, fraction: float) -> "Deadline":
        """The deadline of a part that may use this much of the time left."""
        return Deadline.after(self.left * fraction, self.clock)


def check_budget(seconds: float | None, rounds: int | None) -> None:
    if seconds is None and rounds is None:
        raise ValueError("give seconds, rounds or both")

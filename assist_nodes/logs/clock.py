"""What only a whole file can tell about its times."""

import math
from dataclasses import dataclass
from datetime import tzinfo
from pathlib import Path

from assist_nodes.errors import InputError
from assist_nodes.events.base import DAY, MINUTE
from assist_nodes.logs.notes import quoted
from assist_nodes.logs.times import DayOrderError, instants, parse_moment

# Rows from several sensors are often a little out of order. That is no change of the clocks.
_JITTER = MINUTE


@dataclass(slots=True)
class _Order:
    """Whether the rows run one way, but for one step in each hour that the clocks repeat."""

    direction: int
    steps: dict[float, int]  # for each repeated hour, a time in it and the line after the step
    holds: bool = True

    def step_against(self, line: int, time: float, inside_repeat: bool) -> None:
        if self.holds and inside_repeat and self._step_near(time) is None:
            self.steps[time] = line
        else:
            self.holds = False

    def is_second(self, line: int, time: float) -> bool:
        step = self._step_near(time)
        return step is not None and (line >= step) == (self.direction > 0)

    def _step_near(self, time: float) -> int | None:
        return next((line for at, line in self.steps.items() if abs(at - time) < DAY), None)


class FileClock:
    """Reads a file's times in the file's order, and learns from them.

    While `learn` returns True after a pass, the times were provisional: read the file again.
    """

    def __init__(self, path: Path, zone: tzinfo) -> None:
        self._path, self._zone = path, zone
        self._day_first: bool | None = None
        self._order: _Order | None = None
        self._begin_pass()

    def _begin_pass(self) -> None:
        self._examples: dict[bool | None, tuple[int, str]] = {}
        self._undecided = self._decided = 0
        self._forward, self._backward = _Order(1, {}), _Order(-1, {})
        self._previous, self._previous_repeats = math.nan, False

    def read(self, stamp: str, line: int) -> float:
        try:
            first, last = instants(parse_moment(stamp, self._day_first), self._zone)
        except DayOrderError as error:
            self._examples.setdefault(error.day_first, (line, stamp))
            self._undecided += 1
            raise
        self._decided += stamp[:4].isdecimal()
        repeats, step = last > first, first - self._previous
        if abs(step) > _JITTER:
            broken = self._backward if step > 0 else self._forward
            if broken.holds:
                inside = repeats and self._previous_repeats and abs(step) < DAY
                broken.step_against(line, first, inside)
        self._previous, self._previous_repeats = first, repeats
        return last if repeats and self._order and self._order.is_second(line, first) else first

    def learn(self) -> bool:
        learnt = self._learn_day_order() or self._learn_repeated_hours()
        self._begin_pass()
        return learnt

    def _learn_day_order(self) -> bool:
        proofs = [order for order in self._examples if order is not None]
        if len(proofs) == 1:
            self._day_first = proofs[0]
            return True
        if self._undecided <= self._decided:  # a few strays are only unreadable rows
            return False
        if proofs:
            (one, early), (line, late) = sorted(self._examples[order] for order in proofs)
            problem = f"{quoted(late)} and {quoted(early)} on line {one} order day and month apart"
        else:
            line, stamp = self._examples[None]
            problem = f"nothing in the file shows if {quoted(stamp)} has the day or the month first"
        raise InputError(f"{problem}; save the dates like 2027-01-04", file=self._path, line=line)

    def _learn_repeated_hours(self) -> bool:
        holding = [order for order in (self._forward, self._backward) if order.holds]
        if self._order or len(holding) != 1 or not holding[0].steps:
            return False
        self._order = holding[0]
        return True

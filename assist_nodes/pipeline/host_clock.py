"""The stream's time on a real host, whose clock may start wrong and then jump."""

import ctypes
import time
from collections.abc import Callable

from assist_nodes.events.base import MINUTE
from assist_nodes.events.system import ClockChange

_AHEAD = 5.0  # a smaller step forward is simply followed
_BEHIND = MINUTE  # a smaller step back is waited out
_EARLIEST = 1_735_689_600.0  # 2025: a clock before this was never set
_MOST_ERROR = 16_000_000  # µs; the kernel's value while nothing keeps its clock


def synchronised() -> bool:
    """Whether a time service has set the clock, by the test that `timedatectl` uses."""
    timex = (ctypes.c_long * 64)()  # struct timex: modes, offset, freq, maxerror, ...
    return ctypes.CDLL(None).adjtimex(timex) >= 0 and timex[3] < _MOST_ERROR


class HostClock:
    """Never goes back or leaps without a `ClockChange`.

    A Raspberry Pi has no battery for its clock. So a clock that is behind the journal, or not yet
    set on a host that has just booted, is not trusted until it is set or `patience` runs out.
    """

    def __init__(
        self,
        *,
        not_before: float,
        patience: float,
        wall: Callable[[], float] = time.time,
        uptime: Callable[[], float] = time.monotonic,
        is_set: Callable[[], bool] = synchronised,
    ) -> None:
        self._wall, self._uptime, self._is_set = wall, uptime, is_set
        behind = wall() < max(not_before - _BEHIND, _EARLIEST)
        self._wait_until = patience + (uptime() if behind else 0.0)
        self.trusted = not behind and self._believable()
        self._last = max(wall(), not_before, _EARLIEST)
        self._offset = self._last - uptime()

    def read(self) -> tuple[float, ClockChange | None]:
        wall, uptime = self._wall(), self._uptime()
        expected = max(self._last, uptime + self._offset)
        if not self.trusted and not self._believable():
            self._last = expected
            return expected, None
        self._offset = wall - uptime
        steady = -_BEHIND < wall - expected < _AHEAD
        if steady and self.trusted:
            self._last = max(self._last, wall)
            return self._last, None
        self.trusted, self._last = True, max(expected, wall) if steady else wall
        return self._last, ClockChange(expected, to=self._last, trusted=True)

    def _believable(self) -> bool:
        return self._wall() >= _EARLIEST and (self._uptime() >= self._wait_until or self._is_set())

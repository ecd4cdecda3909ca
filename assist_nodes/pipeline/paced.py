"""Slows a simulation down to be watched."""

import time
from collections.abc import Callable, Sequence

from assist_nodes.events.base import Event
from assist_nodes.pipeline.drive import Assistant

_PERIOD = 0.1  # real seconds between two steps, at the most


class Paced:
    """From `since` on, `speed` simulated seconds pass in a real one. A speed of 0 is no limit."""

    def __init__(
        self,
        assistant: Assistant,
        wait: Callable[[float], object],
        speed: float,
        since: float = 0.0,
    ) -> None:
        self._assistant, self._wait, self._speed, self._since = assistant, wait, speed, since
        self._simulated, self._real = 0.0, 0.0

    def step(self, now: float, inputs: Sequence[Event]) -> list[Event]:
        if self._speed and self._simulated and self._simulated >= self._since:
            self._wait(self._real + (now - self._simulated) / self._speed - time.monotonic())
        self._simulated, self._real = now, time.monotonic()
        return self._assistant.step(now, inputs)

    def next_wake(self) -> float:
        due = self._assistant.next_wake()
        return (
            min(due, max(self._since, self._simulated + self._speed * _PERIOD))
            if self._speed
            else due
        )

    def may_say(self, delivery_id: str) -> bool:
        return self._assistant.may_say(delivery_id)

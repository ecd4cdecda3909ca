"""Keeps care's time going when sensing falls silent."""

import time

from assist_nodes.events.base import Event
from assist_nodes.events.home import Watch
from assist_nodes.pipeline.runner import Runner

_FRESH = 2.0
_SILENT_AFTER = 3.0
_SLOW_START = 15.0


class Timekeeper:
    def __init__(self, care: Runner, now: float) -> None:
        self._care = care
        self._heard = time.monotonic()
        self._patience = _SLOW_START
        self._offset = max(now, care.time) - self._heard
        self._blind: bool | None = None  # it may have been so before a restart

    @property
    def fresh(self) -> bool:
        return self._blind is False and time.monotonic() - self._heard < _FRESH

    def heard_sensing(self) -> list[Event]:
        self._heard, self._patience = time.monotonic(), _SILENT_AFTER
        self._offset = self._care.time - self._heard
        was, self._blind = self._blind, False
        return [] if was is False or not self._care.time else [Watch(self._care.time, True)]

    def tick(self) -> tuple[float, list[Event]] | None:
        """The time to move on to, and the news of the outage, once sensing has been silent."""
        steady = time.monotonic()
        if steady - self._heard < self._patience:
            return None
        now, was, self._blind = steady + self._offset, self._blind, True
        return now, [] if was else [Watch(self._care.time or now, watching=False)]

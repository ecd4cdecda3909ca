"""Fetches an outside URL while care is alive, so that its silence gets noticed."""

import threading
import time
from collections.abc import Callable

from assist_nodes.careplan.model import CarePlan
from assist_nodes.careplan.secrets import expand
from assist_nodes.errors import InputError
from assist_nodes.events.base import MINUTE, NEVER
from assist_nodes.outbox import library_logs

_FIRST_RETRY = 10.0
_TIMEOUT = 10.0
_HUNG_AFTER = 2 * MINUTE


class Heartbeat:
    """It has no timer of its own: only `beat` starts a fetch."""

    def __init__(self, plan: CarePlan, *, clock: Callable[[], float] = time.monotonic) -> None:
        self._setting, self._clock = plan.heartbeat, clock
        self._lock = threading.Lock()
        self._fetching: threading.Thread | None = None
        self._due = -NEVER
        self._failures = 0
        self._problem = ""

    def beat(self) -> None:
        """It never waits."""
        with self._lock:
            now, setting = self._clock(), self._setting
            if setting and now >= self._due:
                if self._fetching:
                    self._problem = "Its URL does not answer."
                self._due = now + _HUNG_AFTER
                self._fetching = threading.Thread(
                    target=self._run,
                    args=(setting.url, setting.every, now),
                    name="heartbeat",
                    daemon=True,
                )
                self._fetching.start()

    def use(self, plan: CarePlan) -> None:
        with self._lock:
            if plan.heartbeat != self._setting and self._due != NEVER:
                self._setting, self._fetching = plan.heartbeat, None
                self._due, self._failures, self._problem = -NEVER, 0, ""

    def stop(self) -> None:
        with self._lock:
            self._fetching, self._due = None, NEVER

    def problems(self) -> dict[str, str]:
        return {"heartbeat": problem} if (problem := self._problem) else {}

    def _run(self, url: str, every: float, began: float) -> None:
        problem = _fetch(url)
        with self._lock:
            if self._fetching is threading.current_thread():
                retry = min(_FIRST_RETRY * 2 ** min(self._failures, 20), every / 2)
                self._due = began + (retry if problem else every)
                self._failures = self._failures + 1 if problem else 0
                self._fetching, self._problem = None, problem


def _fetch(secret: str) -> str:
    """What went wrong, or "". It never repeats any of the URL."""
    library_logs.silence()
    try:
        import requests

        with requests.get(expand(secret).strip(), timeout=_TIMEOUT, stream=True) as answer:
            return "" if answer.ok else f"Its URL answers with error {answer.status_code}."
    except InputError as error:
        return f"It is not sent: {error}."
    except Exception as error:  # its text holds the URL
        return f"Its URL cannot be fetched ({type(error).__name__})."

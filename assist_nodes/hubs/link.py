"""What every connection to a hub shares: it tries for ever, and owns up while it is down."""

import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping

from assist_nodes.careplan.model import Sensor
from assist_nodes.events.base import NEVER, Event
from assist_nodes.events.inputs import BatteryReport, Level, Reading
from assist_nodes.hubs.cache_guard import CacheGuard, Origin
from assist_nodes.hubs.faults import HubError, explained

REACH_WITHIN = 5.0
HEARTBEAT = 10  # seconds; a link that has gone quiet is given up within two of these
POLL = 0.1
_FIRST_RETRY, _LONGEST_RETRY = 0.25, 15.0  # well inside the minute that puts a dose in doubt
_COMPLAIN_EVERY = 3600.0

Sink = Callable[[Reading | BatteryReport], None]


class Link(ABC):
    name: str

    def __init__(
        self, sensors: Mapping[str, Sensor], secret: str, sink: Sink, log: Callable[[str], None]
    ) -> None:
        self.sensors = sensors
        self.connected = False
        self._secret, self._sink, self._log = secret, sink, log
        self.guard = CacheGuard(sensors)
        self._lock = threading.RLock()
        self._give_up_at = NEVER
        self._problem = ""
        self._complained: dict[str, float] = {}

    @abstractmethod
    def follow(self, stop: threading.Event) -> None:
        """Connect, call `reached`, and `deliver` until `stop` is set. Raise if the hub is lost."""

    def run(self, stop: threading.Event) -> None:
        self._give_up_at, pause = time.monotonic() + REACH_WITHIN, _FIRST_RETRY
        while not stop.is_set():
            began = time.monotonic()
            try:
                with explained(self._secret):
                    self.follow(stop)
            except HubError as error:
                if self.connected and time.monotonic() - began > _LONGEST_RETRY:
                    pause = _FIRST_RETRY
                self._lose(str(error))
            stop.wait(pause)
            pause = min(2 * pause, _LONGEST_RETRY)
        self.connected = False

    def tick(self, now: float) -> None:
        """Called from another thread, since `run` may be stuck looking up a name."""
        with self._lock:
            if now >= self._give_up_at:
                self._lose("no answer")
            for reading in self.guard.due(now):
                self._sink(reading)

    def finish(self) -> None:
        with self._lock:
            self.connected = False
            for reading in self.guard.give_up():
                self._sink(reading)

    def reached(self) -> None:
        with self._lock:
            self.connected, self._give_up_at, self._problem = True, NEVER, ""
        self._log(f"{self.name}: connected")

    def deliver(self, events: Iterable[Event], origin: Origin = Origin.DIRECT) -> None:
        with self._lock:
            for event in events:
                if isinstance(event, BatteryReport):
                    self._sink(event)
                elif isinstance(event, Reading):
                    for reading in self.guard.check(event, origin, time.monotonic()):
                        self._sink(reading)

    def complain(self, subject: str, problem: object) -> None:
        """Log a fault of one of our sensors or topics, but not a flood of them."""
        now = time.monotonic()
        if now >= self._complained.get(subject, now):
            self._complained[subject] = now + _COMPLAIN_EVERY
            self._log(f"{self.name}: {subject}: {problem}")

    def _lose(self, problem: str) -> None:
        with self._lock:
            self.connected, self._give_up_at = False, NEVER
            if not self._problem:
                self.deliver(Reading(0.0, name, Level.UNAVAILABLE) for name in self.sensors)
            if problem != self._problem:
                self._log(f"{self.name}: not connected ({problem}); trying again")
            self._problem = problem

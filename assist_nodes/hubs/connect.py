"""The home's hubs, as one source of readings."""

import threading
import time
from collections.abc import Callable, Iterable, Mapping

from assist_nodes.careplan.model import Home, Sensor
from assist_nodes.events.base import Event
from assist_nodes.events.inputs import BatteryReport, Level, Reading
from assist_nodes.hubs.hass_link import HassLink
from assist_nodes.hubs.link import POLL, Link
from assist_nodes.hubs.mqtt_link import MqttLink
from assist_nodes.hubs.throttle import Throttle

_STOP_WITHIN = 2.0


def source(sensor: Sensor, home: Home) -> str:
    """Where a sensor is heard, or "". It has one source, so that nothing counts twice."""
    if sensor.mqtt and home.mqtt:
        return MqttLink.name
    if sensor.entity and home.home_assistant:
        return HassLink.name
    return "ros" if sensor.ros else ""


class Hubs:
    """Calls `emit` from its own threads, one call at a time, with events whose time is 0.

    It is started once. For an edited home, stop it and make another.
    """

    def __init__(
        self, home: Home, emit: Callable[[Event], None], log: Callable[[str], None]
    ) -> None:
        self._emit, self._log = emit, log
        self._throttle, self._lock = Throttle(), threading.Lock()
        self._stop, self._stopped = threading.Event(), False
        heard: dict[str, dict[str, Sensor]] = {}
        for name, sensor in home.sensors.items():
            heard.setdefault(source(sensor, home), {})[name] = sensor
        self._links: list[Link] = []
        if home.mqtt and (sensors := heard.get(MqttLink.name)):
            self._links.append(MqttLink(home.mqtt, sensors, self._offer, log))
        if home.home_assistant and (sensors := heard.get(HassLink.name)):
            self._links.append(HassLink(home.home_assistant, sensors, self._offer, log))
        # A home with no hub at all gets its readings elsewhere, as in a simulation.
        self._unheard = list(heard.get("", ())) if home.mqtt or home.home_assistant else []
        self._threads: list[threading.Thread] = []

    def start(self, active: Mapping[str, bool] | None = None) -> None:
        """`active` is each sensor's state before a restart, which spares doubts about a cache."""
        for link in self._links:
            link.guard.remember(active or {})
        for name in self._unheard:
            self._log(f"{name}: no hub reports it; give it `mqtt`, `entity` or `ros`")
            self._offer(Reading(0.0, name, Level.UNAVAILABLE))
        jobs = {link.name: link.run for link in self._links}
        for name, job in {**jobs, "hubs": self._keep_time}.items() if jobs else ():
            self._threads.append(
                threading.Thread(target=job, args=[self._stop], name=name, daemon=True)
            )
            self._threads[-1].start()

    def stop(self) -> None:
        """Hand over what was held back. After this, `emit` is never called."""
        self._stop.set()
        deadline = time.monotonic() + _STOP_WITHIN
        for thread in self._threads:
            thread.join(max(0.0, deadline - time.monotonic()))
        for link in self._links:
            link.finish()
        with self._lock:
            self._pass_on(self._throttle.drain())
            self._stopped = True

    def status(self) -> dict[str, bool]:
        """Whether each hub that has sensors is connected."""
        return {link.name: link.connected for link in self._links}

    def _keep_time(self, stop: threading.Event) -> None:
        while not stop.wait(POLL):
            for link in self._links:
                link.tick(time.monotonic())
            with self._lock:
                self._pass_on(self._throttle.due(time.monotonic()))

    def _offer(self, event: Reading | BatteryReport) -> None:
        with self._lock:
            self._pass_on(self._throttle.offer(event, time.monotonic()))

    def _pass_on(self, events: Iterable[Event]) -> None:
        for event in () if self._stopped else events:
            try:
                self._emit(event)
            except Exception as error:  # a dead thread would leave the home unwatched, unnoticed
                self._log(f"{event} was not taken: {error!r}")

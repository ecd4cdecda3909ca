"""Sensors that Home Assistant knows."""

import threading
import time
from collections.abc import Callable, Mapping

from assist_nodes.careplan.model import HomeAssistant, Sensor
from assist_nodes.hubs.hass import connect
from assist_nodes.hubs.hass_states import States
from assist_nodes.hubs.link import Link, Sink


class HassLink(Link):
    name = "home_assistant"

    def __init__(
        self,
        settings: HomeAssistant,
        sensors: Mapping[str, Sensor],
        sink: Sink,
        log: Callable[[str], None],
    ) -> None:
        super().__init__(sensors, settings.token, sink, log)
        self._settings = settings
        self._states = States(sensors, self.complain)

    def follow(self, stop: threading.Event) -> None:
        with connect(self._settings) as hass:
            entities = self._states.begin(hass.registry(), time.monotonic())
            hass.call("subscribe_entities", entity_ids=entities)
            self.reached()
            while not stop.is_set():
                if event := hass.receive().get("event"):
                    for events, origin in self._states.update(event, time.monotonic()):
                        self.deliver(events, origin)

"""Sensors behind Zigbee2MQTT, or on plain MQTT topics."""

import threading
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from assist_nodes.careplan.model import Mqtt, Sensor, SensorType
from assist_nodes.events.inputs import Level
from assist_nodes.hubs.broker import Message, connect
from assist_nodes.hubs.cache_guard import Origin
from assist_nodes.hubs.link import Link, Sink
from assist_nodes.logs import payloads
from assist_nodes.logs.devices import Devices
from assist_nodes.logs.reports import BRIDGE, MESSAGE, PRESS, Report
from assist_nodes.logs.topics import Topics


class MqttLink(Link):
    name = "mqtt"

    def __init__(
        self, settings: Mqtt, sensors: Mapping[str, Sensor], sink: Sink, log: Callable[[str], None]
    ) -> None:
        super().__init__(sensors, settings.password, sink, log)
        self._settings = settings
        self._topics, self._devices = Topics(sensors), Devices()
        self._bridged: set[str] = set()  # sensors whose bridge has been heard

    def follow(self, stop: threading.Event) -> None:
        try:
            with connect(self._settings) as broker:
                refused = broker.subscribe(self._topics)
                self.reached()
                self._catch_up(self._read(broker.receive(wait=False)), refused)
                while not stop.is_set():
                    for report in self._read(broker.receive()):
                        self._apply(report)
        finally:
            for name in self.sensors:
                self._devices.known[name].bridge_offline = True

    def _catch_up(self, reports: list[Report], refused: list[str]) -> None:
        """Bad news first, so that a device that is offline never seems to be back for a moment."""
        self._bridged |= {report.name for report in reports if report.kind == BRIDGE}
        news = [report for report in reports if report.retained and report.kind != MESSAGE]
        for name, sensor in self.sensors.items():
            if sensor.mqtt in refused:
                self.complain(name, "the broker does not let this user read its topic")
                news.append(Report(BRIDGE, name, Level.UNAVAILABLE, retained=True))
            elif name not in self._bridged:  # the broker is all the bridge that it has
                news.append(Report(BRIDGE, name, Level.AVAILABLE, retained=True))
        for report in sorted(news, key=lambda report: report.level != Level.UNAVAILABLE):
            self._apply(report)
        for report in reports:
            if not report.retained or report.kind == MESSAGE:
                self._apply(report)

    def _read(self, messages: Iterable[Message]) -> list[Report]:
        reports = []
        for message in messages:
            try:
                reports += self._topics.read(*message) if message.topic in self._topics else []
            except ValueError as error:
                self.complain(message.topic, error)
        return reports

    def _apply(self, report: Report) -> None:
        now, origin = time.monotonic(), Origin.DIRECT
        device, sensor = self._devices.known[report.name], self.sensors[report.name]
        if report.kind == MESSAGE:
            if now < device.republish_until and report.level != PRESS:
                origin = Origin.REPUBLISHED
            elif report.bundled:
                origin = Origin.BUNDLED
            if not (report.level or device.level or sensor.type is SensorType.SOS):
                field = payloads.fields(sensor)[0]
                self.complain(report.name, f"no message has had `{field}` yet; is `field` needed?")
        elif report.kind == BRIDGE and not report.retained:
            self._bridged.add(report.name)
        events = self._devices.events(now, report)
        self.deliver((replace(event, time=0.0) for event in events), origin)

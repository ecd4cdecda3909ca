"""Reads one row of a log in the light of the care plan."""

from functools import lru_cache

from assist_nodes.careplan.model import CarePlan
from assist_nodes.logs.entities import entity_level, keeps_last_press
from assist_nodes.logs.names import Names, sensor_names
from assist_nodes.logs.notes import Notes
from assist_nodes.logs.record import Format, Record
from assist_nodes.logs.reports import ACK, BRIDGE, HISTORY, STATE, TAKEN, Report
from assist_nodes.logs.topics import Topics, device_topic

_LONGEST_VALUE = 200


class Interpreter:
    def __init__(self, plan: CarePlan, kind: Format, notes: Notes) -> None:
        self._format, self._notes = kind, notes
        self._sensors = plan.home.sensors
        self._names = sensor_names(self._sensors)
        self._buttons = {name for name, one in self._sensors.items() if keeps_last_press(one)}
        self._state = lru_cache(maxsize=1024)(self._decode)
        # A sensor's name is the rule of the calls about its health.
        rules = [*plan.medications, *plan.reminders, *plan.alerts, *self._sensors]
        self._rules = {
            ACK: ("rule", Names((rule, rule) for rule in rules)),
            TAKEN: ("medication", Names((rule, rule) for rule in plan.medications)),
        }
        base = plan.home.mqtt.base_topic if plan.home.mqtt else "zigbee2mqtt"
        taken = {sensor.mqtt for sensor in self._sensors.values()}
        # Until one of these is heard under its name, nothing says that it is behind the bridge.
        self._guessed = {name for name, sensor in self._sensors.items() if not sensor.mqtt}
        self._topics = Topics(
            {
                name: sensor
                if sensor.mqtt or f"{base}/{name}" in taken
                else sensor.model_copy(update={"mqtt": f"{base}/{name}"})
                for name, sensor in self._sensors.items()
            }
        )

    def read(self, time: float, line: int, record: Record) -> list[Report]:
        """Raises ValueError for a value that means nothing."""
        if self._format is Format.CAPTURE:
            return self._message(line, record)
        if record.name[0] == "@" and (word := record.name.lower()) in self._rules:
            what, rules = self._rules[word]
            if rule := rules.find(record.value):
                return [Report(word, rule)]
            self._notes.unknown(line, what, record.value)
            return []
        if not (name := self._sensor_name(record.name, record.room)):
            self._notes.unknown(line, "sensor", record.name)
            return []
        timely = time if name in self._buttons else 0.0  # so that the others can be cached
        return self._state(name, record.value[:_LONGEST_VALUE], timely)

    def _decode(self, name: str, value: str, time: float) -> list[Report]:
        kind = HISTORY if self._format is Format.HISTORY else STATE
        return [Report(kind, name, entity_level(value, time, self._sensors[name]))]

    def placeholders(self, unreadable: Record) -> list[Report]:
        """If an export's snapshot is unreadable, the change after it is still a change."""
        if self._format is Format.HISTORY:
            return [Report(HISTORY, self._sensor_name(unreadable.name, ""))]
        return []

    def _sensor_name(self, written: str, room: str) -> str:
        name = self._names.find(written)
        if not name and room and self._format is Format.CASAS:
            words = f"{room} {written}"  # what looks like a room may be a word of the name
            return self._names.find(words) or self._names.find(words.partition(" ")[2])
        return name

    def _message(self, line: int, record: Record) -> list[Report]:
        if record.name in self._topics:
            reports = self._topics.read(record.name, record.value, record.retained)
            if reports and reports[0].kind == BRIDGE:
                return [report for report in reports if report.name not in self._guessed]
            if self._guessed:
                self._guessed.difference_update(report.name for report in reports)
            return reports
        device = device_topic(record.name)
        if device and device.rpartition("/")[0] not in self._topics:
            self._notes.unknown(line, "sensor with the topic", device)
        return []

"""Builds the rules of a plan on what they remembered."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from assist_nodes.care.alerts.alert import AlertRecord
from assist_nodes.care.alerts.exit import ExitRule
from assist_nodes.care.alerts.inactivity import InactivityRule
from assist_nodes.care.alerts.left_on import LeftOnRule
from assist_nodes.care.medication import DoseRecord, MedicationRule
from assist_nodes.care.pillbox import BoxRecord, PillBox
from assist_nodes.care.reminder import ReminderRecord, ReminderRule
from assist_nodes.care.rule import LIFE, Rule
from assist_nodes.care.sensor_health import HealthRecord, SensorHealthRule
from assist_nodes.care.situation import Situation
from assist_nodes.careplan.model import CarePlan, ExitAlert, InactivityAlert, LeftOnAlert
from assist_nodes.events.base import Event
from assist_nodes.events.home import Availability, SensorChange
from assist_nodes.events.inputs import BatteryReport


@dataclass
class Records:
    """By the name of the rule or the sensor."""

    medications: dict[str, DoseRecord] = field(default_factory=dict)
    boxes: dict[str, BoxRecord] = field(default_factory=dict)
    reminders: dict[str, ReminderRecord] = field(default_factory=dict)
    alerts: dict[str, AlertRecord] = field(default_factory=dict)
    sensors: dict[str, HealthRecord] = field(default_factory=dict)


class Rulebook:
    def __init__(self, plan: CarePlan, situation: Situation, records: Records, now: float) -> None:
        medications = [
            MedicationRule(
                name, plan, situation, records.medications.setdefault(name, DoseRecord()), now
            )
            for name in plan.medications
        ]
        reminders = [
            ReminderRule(
                name, plan, situation, records.reminders.setdefault(name, ReminderRecord()), now
            )
            for name in plan.reminders
        ]
        alerts = list(_alerts(plan, situation, records))
        needed = {sensor for rule in [*medications, *alerts] for sensor in rule.sensors}
        health = [
            SensorHealthRule(
                name,
                plan,
                situation,
                records.sensors.setdefault(name, HealthRecord()),
                needed=name in needed,
            )
            for name in plan.home.sensors
        ]
        self.rules: list[Rule] = [*medications, *reminders, *alerts, *health]
        self.boxes = {
            sensor: PillBox(sensor, sharing, records.boxes.setdefault(sensor, BoxRecord()))
            for sensor in plan.home.sensors
            if (sharing := [rule for rule in medications if sensor in rule.sensors])
        }
        self._hearing = {
            (sensor, life): [
                r for r in self.rules if sensor in r.sensors or (life and LIFE in r.sensors)
            ]
            for sensor in plan.home.sensors
            for life in (False, True)
        }

    def hearing(self, event: Event) -> list[Rule]:
        if isinstance(event, SensorChange):
            return self._hearing.get((event.sensor, event.life), [])
        if isinstance(event, Availability | BatteryReport):
            return self._hearing.get((event.sensor, False), [])
        return self.rules


def _alerts(plan: CarePlan, situation: Situation, records: Records) -> Iterator[Rule]:
    for name, alert in plan.alerts.items():
        record = records.alerts.setdefault(name, AlertRecord())
        match alert:
            case ExitAlert():
                yield ExitRule(name, plan, situation, record, alert)
            case LeftOnAlert():
                yield LeftOnRule(name, plan, situation, record, alert)
            case InactivityAlert():
                yield InactivityRule(name, plan, situation, record, alert)

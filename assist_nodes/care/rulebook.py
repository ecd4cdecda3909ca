"""Builds the rules of a plan on what they remembered, and finds those that an event concerns."""

from collections.abc import Iterator

from assist_nodes.care.alerts.alert import AlertRecord
from assist_nodes.care.alerts.exit import ExitRule
from assist_nodes.care.alerts.hazard import HazardRule
from assist_nodes.care.alerts.help import HelpRule
from assist_nodes.care.alerts.inactivity import InactivityRule
from assist_nodes.care.alerts.left_on import LeftOnRule
from assist_nodes.care.caregiver import CaregiverRule
from assist_nodes.care.faults import FaultRule
from assist_nodes.care.medication import MedicationRule
from assist_nodes.care.pillbox import BoxRecord, PillBox
from assist_nodes.care.records import Records
from assist_nodes.care.reminder import ReminderRule
from assist_nodes.care.rule import LIFE, Rule
from assist_nodes.care.sensor_health import SensorHealthRule
from assist_nodes.care.situation import Situation
from assist_nodes.care.summary import SummaryRule
from assist_nodes.careplan.model import (
    ALARM_TYPES,
    CarePlan,
    ExitAlert,
    InactivityAlert,
    LeftOnAlert,
)
from assist_nodes.events.activity import ActivityEstimate
from assist_nodes.events.base import Event
from assist_nodes.events.home import Availability, Presence, SensorChange
from assist_nodes.events.inputs import BatteryReport


class Rulebook:
    """The rules that go by the time of day are left out while the clock is not trusted."""

    def __init__(self, plan: CarePlan, situation: Situation, records: Records, now: float) -> None:
        records.follow(plan)
        timed = situation.clock_trusted
        medications = [
            MedicationRule(name, plan, situation, records.medications[name], now)
            for name in (plan.medications if timed else ())
        ]
        reminders = [
            ReminderRule(name, plan, situation, records.reminders[name], now)
            for name in (plan.reminders if timed else ())
        ]
        alerts = list(_alerts(plan, situation, records))
        needed = {medication.sensor for medication in plan.medications.values()}
        needed.update(*(alert.sensors for alert in alerts))
        health = [
            SensorHealthRule(name, plan, situation, record, needed=name in needed)
            for name, record in records.sensors.items()
        ]
        faults = [FaultRule(part, plan, situation, r) for part, r in records.faults.items()]
        self.rules: list[Rule] = [*medications, *reminders, *alerts, *health, *faults]
        self.rules += [HelpRule(plan, situation, records.help), CaregiverRule(plan, situation)]
        self.summary = None
        if plan.summary and timed:
            self.summary = SummaryRule(plan, situation, records.summary, plan.summary, now)
            self.rules.append(self.summary)
        self.boxes = {
            sensor: PillBox(sensor, sharing, records.boxes.setdefault(sensor, BoxRecord()))
            for sensor in plan.home.sensors
            if (sharing := [rule for rule in medications if sensor in rule.sensors])
        }
        self._others = [rule for rule in self.rules if rule not in health]
        self._hearing = {
            (sensor, life): [
                r for r in self.rules if r.sensors & {sensor, LIFE if life else sensor}
            ]
            for sensor in plan.home.sensors
            for life in (False, True)
        }

    def hearing(self, event: Event) -> list[Rule]:
        if isinstance(event, SensorChange):
            return self._hearing.get((event.sensor, event.life), [])
        if isinstance(event, Availability | BatteryReport):
            return self._hearing.get((event.sensor, False), [])
        return self._others if isinstance(event, ActivityEstimate | Presence) else self.rules


def _alerts(plan: CarePlan, situation: Situation, records: Records) -> Iterator[Rule]:
    for name, alert in plan.alerts.items():
        record = records.alerts[name]
        match alert:
            case ExitAlert():
                yield ExitRule(name, plan, situation, record, alert)
            case LeftOnAlert():
                yield LeftOnRule(name, plan, situation, record, alert)
            case InactivityAlert():
                yield InactivityRule(name, plan, situation, record, alert)
    for name, sensor in plan.home.sensors.items():
        if sensor.type in ALARM_TYPES:
            yield HazardRule(name, plan, situation, records.hazards.setdefault(name, AlertRecord()))

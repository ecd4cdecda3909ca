"""All that the rules remember, and how it follows an edit of the plan or a jump of the clock."""

from dataclasses import dataclass, field
from datetime import datetime

from assist_nodes.care.alerts.alert import AlertRecord
from assist_nodes.care.dose import DoseRecord
from assist_nodes.care.faults import FaultRecord
from assist_nodes.care.pillbox import BoxRecord
from assist_nodes.care.reminder import ReminderRecord
from assist_nodes.care.sensor_health import HealthRecord
from assist_nodes.care.summary import SummaryRecord
from assist_nodes.careplan.model import CarePlan


@dataclass
class Records:
    """By the name of the rule, the sensor or the part."""

    medications: dict[str, DoseRecord] = field(default_factory=dict)
    boxes: dict[str, BoxRecord] = field(default_factory=dict)
    reminders: dict[str, ReminderRecord] = field(default_factory=dict)
    alerts: dict[str, AlertRecord] = field(default_factory=dict)
    hazards: dict[str, AlertRecord] = field(default_factory=dict)
    sensors: dict[str, HealthRecord] = field(default_factory=dict)
    faults: dict[str, FaultRecord] = field(default_factory=dict)
    help: AlertRecord = field(default_factory=AlertRecord)
    summary: SummaryRecord = field(default_factory=SummaryRecord)

    def follow(self, plan: CarePlan) -> None:
        """A rule that was renamed keeps its record. Of a removed one, only doses are remembered."""
        self._follow_medications(plan)
        self._follow_alerts(plan)
        self.reminders = {n: self.reminders.get(n, ReminderRecord()) for n in plan.reminders}
        self.sensors = {n: self.sensors.get(n, HealthRecord()) for n in plan.home.sensors}
        self.hazards = {n: record for n, record in self.hazards.items() if n in self.sensors}

    def _follow_medications(self, plan: CarePlan) -> None:
        gone = {n: r for n, r in self.medications.items() if n not in plan.medications and r.dose}
        pairs = [
            (not _at_its_time(record, plan, name), record.sensor != medication.sensor, name, old)
            for name, medication in plan.medications.items()
            if name not in self.medications
            for old, record in gone.items()
        ]
        for moved, other_box, name, old in sorted(pairs):
            if old in gone and name not in self.medications and not (moved and other_box):
                self.medications[name] = gone.pop(old)
                del self.medications[old]
                # It may be another medicine, so what was taken is only a reason for doubt.
                self.medications[name].stale |= moved or other_box
        for record in gone.values():
            record.stale = True
        for name in plan.medications:
            self.medications.setdefault(name, DoseRecord())

    def _follow_alerts(self, plan: CarePlan) -> None:
        old, self.alerts = self.alerts, {}
        for name, alert in plan.alerts.items():
            watches = f"{alert.type} {getattr(alert, 'sensor', '')}"
            heirs = [name, *(other for other in old if other not in plan.alerts)]
            same = next((n for n in heirs if n in old and old[n].watches == watches), None)
            self.alerts[name] = old.pop(same) if same else AlertRecord(watches=watches)


def _at_its_time(record: DoseRecord, plan: CarePlan, name: str) -> bool:
    at = record.dose and datetime.fromtimestamp(record.dose.at, plan.person.timezone).time()
    return at == plan.medications[name].at

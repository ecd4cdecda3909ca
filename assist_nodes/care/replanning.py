"""Fits what is remembered of a dose to an edited plan. An edit never re-arms a dose."""

from assist_nodes.care.dose import Dose, DoseRecord
from assist_nodes.care.doubt import LEAD
from assist_nodes.care.protocols import DOSE
from assist_nodes.care.situation import SensorFacts
from assist_nodes.care.wording import local_date
from assist_nodes.careplan.model import Medication
from assist_nodes.careplan.schedule import Calendar
from assist_nodes.events.base import HOUR

_SAME_DOSE = 12 * HOUR
_EDITED = "the plan was changed after the box was used"


def refit(
    record: DoseRecord,
    planned: Dose,
    medication: Medication,
    calendar: Calendar,
    box: SensorFacts,
    now: float,
) -> Dose:
    """The dose to go on with. `planned` is the one that the plan alone would give at `now`."""
    old = record.dose
    same_box = old is not None and record.sensor == medication.sensor and not record.stale
    if old and not record.stale and _still_planned(old, planned, medication, calendar, now):
        dose = old
        start = old.at - medication.early
        same_box = same_box and start >= old.start
        dose.start, dose.end = start, max(old.at + medication.late, min(old.end, now))
    else:
        dose, same_box = planned, False
        for earlier in filter(None, [old, record.last]):
            _inherit(dose, earlier, calendar, box, certain=not record.stale)
        if old and old.state == "taken":
            record.last = old
    if not same_box and (box.opened or 0.0) >= dose.start - LEAD:
        dose.suspect(_EDITED)
    if not same_box and not medication.sensor and dose.at < now:
        dose.suspect("the assistant began to follow it only after its time")
    record.dose, record.sensor, record.stale = dose, medication.sensor, False
    return dose


def _still_planned(
    old: Dose, planned: Dose, medication: Medication, calendar: Calendar, now: float
) -> bool:
    on_schedule = calendar.last_at(medication.at, by=old.at) == old.at
    return on_schedule and (old.at <= planned.at or planned.at <= now)


def _inherit(
    dose: Dose, earlier: Dose, calendar: Calendar, box: SensorFacts, *, certain: bool
) -> None:
    same_day = local_date(dose.at, calendar.zone) == local_date(earlier.at, calendar.zone)
    if not same_day and abs(dose.at - earlier.at) >= _SAME_DOSE:
        return
    if earlier.state == "taken" and same_day and certain:
        if dose.state != "taken":
            DOSE.fire(dose, "take")
    elif earlier.state in ("taken", "unknown") or earlier.doubt:
        dose.suspect(earlier.doubt or "its time was changed after a dose was taken")
    elif (box.opened_extra or 0.0) >= earlier.start - LEAD:
        dose.suspect(_EDITED)

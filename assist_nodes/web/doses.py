"""Each day's doses, from the journal and from what is under way."""

from dataclasses import dataclass
from datetime import date, time, timedelta
from pathlib import Path

from assist_nodes.care.doubt import LEAD
from assist_nodes.careplan.model import CarePlan
from assist_nodes.careplan.schedule import instant
from assist_nodes.events.base import DAY
from assist_nodes.events.decisions import Decision, Kind
from assist_nodes.journal.reader import events_of
from assist_nodes.web.status import Status

_WORDS = {
    "upcoming": "Later",
    "due": "Due",
    "in_doubt": "Not sure: please check the box",
    "taken": "Taken",
    "missed": "Missed",
    "unknown": "Not known",
    "extra": "Box opened with no dose due",
}
_WITNESSES = {"box": "box opened", "person": "their own word", "caregiver": "caregiver confirmed"}
_CORRECTED_WITHIN = 31 * DAY


@dataclass(frozen=True, slots=True)
class DoseRow:
    rule: str
    at: float
    state: str
    episode: str
    witness: str = ""
    recorded: float = 0.0
    far_off: bool = False  # so that a slip of the thumb cannot mark it

    @property
    def words(self) -> str:
        return _WORDS[self.state]

    @property
    def evidence(self) -> str:
        return _WITNESSES.get(self.witness, "") if self.state != "extra" else ""

    @property
    def is_trouble(self) -> bool:
        unsettled = self.state in ("in_doubt", "missed", "unknown", "extra")
        return unsettled and self.witness != "caregiver"


def day_span(day: date, plan: CarePlan, days: int = 1) -> tuple[float, float]:
    zone = plan.person.timezone
    return instant(day, time(0), zone), instant(day + timedelta(days), time(0), zone)


def doses_between(folder: Path, status: Status, start: float, end: float) -> list[DoseRow]:
    """By the time that each was due. The last word on a dose stands."""
    rows = {
        dose.id: DoseRow(
            name, dose.at, dose.state, dose.id, far_off=status.time < dose.start - LEAD
        )
        for name, dose in status.doses.items()
    }
    for made in events_of(folder, "care", Decision, start - DAY, end + _CORRECTED_WITHIN):
        if made.kind is Kind.DOSE:
            at = due_time(made.episode) or made.time
            row = DoseRow(made.rule, at, made.status, made.episode, made.witness, made.time)
            rows[made.episode or str(made.time)] = row
    return sorted((row for row in rows.values() if start <= row.at < end), key=lambda row: row.at)


def due_time(episode: str) -> float:
    return float(episode.rpartition("/")[2] or 0)

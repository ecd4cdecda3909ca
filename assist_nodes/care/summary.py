"""The daily summary: how the day went, including what was not worth waking anyone for."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from assist_nodes.care.rule import Rule
from assist_nodes.care.situation import Situation
from assist_nodes.careplan.model import CarePlan, Summary
from assist_nodes.careplan.schedule import Calendar
from assist_nodes.events.base import Event
from assist_nodes.events.decisions import Concern, Decision, Kind
from assist_nodes.events.tasks import Finding, FindingKind

_MOST_NOTES = 20


@dataclass
class SummaryRecord:
    sent: float | None = None
    taken: int = 0
    notes: list[str] = field(default_factory=list)
    standing: dict[str, str] = field(default_factory=dict)  # repeated daily until it is mended


class SummaryRule(Rule):
    concern = Concern.SYSTEM

    def __init__(
        self,
        plan: CarePlan,
        situation: Situation,
        record: SummaryRecord,
        summary: Summary,
        now: float,
    ) -> None:
        super().__init__("daily summary", plan, situation, summary.to)
        self._record = record
        self._at = summary.at
        self._calendar = Calendar(plan.person.timezone)
        record.sent = min(record.sent or now, now)
        record.standing = {
            name: note for name, note in record.standing.items() if name in plan.home.sensors
        }

    @property
    def episode(self) -> None:
        return None

    def hear(self, event: Event) -> Iterator[Event]:
        if isinstance(event, Finding) and event.kind is FindingKind.ROUTINE:
            self._add(event.why)
        yield from ()

    def note(self, decision: Decision) -> None:
        rule, status = decision.rule, decision.status
        match decision.kind:
            case Kind.DOSE if status == "taken":
                self._record.taken += 1
            case Kind.DOSE:
                self._add(self.words(f"summary.{status}", rule=rule))
            case Kind.NOTIFY if decision.episode and decision.concern is not Concern.MEDICATION:
                self._add(self.words("summary.called", rule=rule))
            case Kind.SENSOR if status == "ok":
                self._record.standing.pop(rule, None)
            case Kind.SENSOR:
                self._record.standing[rule] = self.words(f"summary.{status}", rule=rule)

    def next_wake(self) -> float:
        return self.voiced(self._calendar.next_at(self._at, after=self._record.sent or 0.0))

    def wake(self, now: float) -> Iterator[Event]:
        record, life = self._record, self.situation.last_life
        notes = [*record.notes, *record.standing.values()]
        verdict = self._count("summary.note", len(notes)) if notes else self.words("summary.calm")
        lines = [self.text("summary", now, verdict=verdict)]
        if self.plan.medications:
            lines.append(self._count("summary.dose", record.taken))
        moved = life and self.words("summary.movement", at=self.clock(life, now))
        lines.append(moved or self.words("summary.still"))
        record.sent, record.taken, record.notes = now, 0, []
        text = " ".join([*lines, *notes])
        for contact in self.contacts:
            yield self.decide(
                now, Kind.NOTIFY, "The plan asks for it daily.", text=text, to=contact
            )

    def _count(self, key: str, count: int) -> str:
        return self.words(key + "s" * (count != 1), count=str(count))

    def _add(self, note: str) -> None:
        if note not in self._record.notes and len(self._record.notes) < _MOST_NOTES:
            self._record.notes.append(note)

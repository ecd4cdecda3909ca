"""What an opening of a pill box means: a dose, part of the last opening, or one too many."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from assist_nodes.care.medication import MedicationRule
from assist_nodes.events.base import MINUTE, Event
from assist_nodes.events.caregiver import PauseReason
from assist_nodes.events.decisions import Kind

_ONE_OPENING = 10 * MINUTE
_WARNING_LASTS = 2 * MINUTE


@dataclass
class BoxRecord:
    counted: float | None = None  # the last opening that counted as taken or extra
    extra: bool = False


class PillBox:
    def __init__(
        self, sensor: str, medications: Sequence[MedicationRule], record: BoxRecord
    ) -> None:
        self._sensor = sensor
        self._medications = medications
        self._record = record

    def opened(self, now: float) -> Iterator[Event]:
        """Its medications have heard the opening, so none holds a window that is over."""
        record, situation = self._record, self._medications[0].situation
        if now < situation.paused_until(PauseReason.REFILL):
            for medication in self._medications:
                yield from medication.mistrust(now, "the box was opened for a refill in its window")
            return
        if record.counted is None or now - record.counted > _ONE_OPENING:
            due = (m for m in self._medications if m.dose.start <= now and m.dose.state != "taken")
            rule = next(due, None)
            record.counted, record.extra = now, rule is None
            if rule:
                why = f"{self._sensor} opened at {rule.clock(now, now)}, inside the dose's window."
                yield from rule.take(rule.dose, now, why, "box")
            else:
                yield from self._extra(now)
        if record.extra:
            situation.sensor(self._sensor).opened_extra = now

    def _extra(self, now: float) -> Iterator[Event]:
        rule = max(self._medications, key=lambda one: one.last_window_start(now))
        last, contact = rule.record.last, rule.contacts[0]
        late = now < rule.dose.start and last is not None and last.state == "missed"
        why = f"{self._sensor} opened at {rule.clock(now, now)} with no dose due."
        if late:
            why += " It may be the missed dose, taken late."
        key = "late" if late else "extra"
        yield rule.decide(now, Kind.DOSE, why, status="extra", episode="", witness="box")
        yield rule.decide(
            now,
            Kind.PROMPT,
            why,
            text=rule.text(f"{key}.prompt", now),
            episode=rule.episode_id(now) + "/extra",
            expires=now + _WARNING_LASTS,
            urgent=True,
        )
        text = rule.text(f"{key}.notify", now, sensor=self._sensor)
        yield rule.decide(now, Kind.NOTIFY, why, text=text, to=contact, episode="")

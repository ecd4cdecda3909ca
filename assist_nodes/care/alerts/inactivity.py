"""No sign of life for too long. This is not fall detection."""

from collections.abc import Iterator

from assist_nodes.care.alerts.alert import Alarm, AlertRecord, AlertRule
from assist_nodes.care.rule import LIFE
from assist_nodes.care.situation import Situation
from assist_nodes.careplan.model import CarePlan, InactivityAlert
from assist_nodes.events.base import NEVER, Event
from assist_nodes.events.caregiver import PauseReason
from assist_nodes.events.home import SensorChange
from assist_nodes.events.inputs import SignOfLife


class InactivityRule(AlertRule):
    def __init__(
        self,
        name: str,
        plan: CarePlan,
        situation: Situation,
        record: AlertRecord,
        alert: InactivityAlert,
    ) -> None:
        super().__init__(name, plan, situation, record, alert)
        self._inactivity = alert
        self.sensors = {LIFE}

    def hear(self, event: Event) -> Iterator[Event]:
        yield from super().hear(event)
        now = event.time
        match event:
            case SensorChange(life=True) if self.episode:
                yield from self.end(
                    now, self.text("inactivity.clear", now), f"{event.sensor} showed life."
                )
            case SignOfLife():
                yield from self.end(now, self.text("inactivity.clear", now), "The person answered.")

    def begins(self) -> float:
        if not self.situation.clock_trusted:
            return NEVER
        since = max(self._still_since(), self.situation.paused_until(PauseReason.OUTING))
        left = self._inactivity.after
        spans = self.calendar.spans(self._inactivity.between, after=since)
        while True:
            start, end = next(spans)
            start = max(start, since)
            if start + left <= end:
                return start + left
            left -= end - start

    def fall_due(self, now: float) -> Iterator[Event]:
        alarm = self.begin(now, since=self._still_since())
        alarm.once = self.situation.out_since is not None and not self.situation.door_open
        yield self.prompt(alarm, now, self.text("inactivity.prompt", now))

    def message(self, alarm: Alarm, now: float) -> str:
        if alarm.once:
            return self.text("inactivity.out", now, self.situation.out_since or alarm.since)
        return self.text("inactivity.notify", now, alarm.since)

    def evidence(self, alarm: Alarm, now: float) -> str:
        return f"No sensor has shown life since {self.clock(alarm.since, now)}."

    def _still_since(self) -> float:
        return self.situation.last_life or self.situation.first_start or 0.0

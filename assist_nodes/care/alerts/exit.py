"""Going out at a time when the person should be in."""

from collections.abc import Iterator

from assist_nodes.care.alerts.alert import Alarm, AlertRecord, AlertRule
from assist_nodes.care.situation import Situation
from assist_nodes.careplan.model import CarePlan, ExitAlert
from assist_nodes.events.base import NEVER, Event
from assist_nodes.events.home import Presence, SensorChange


class ExitRule(AlertRule):
    def __init__(
        self, name: str, plan: CarePlan, situation: Situation, record: AlertRecord, alert: ExitAlert
    ) -> None:
        super().__init__(name, plan, situation, record, alert)
        self._exit = alert
        self.sensors = {alert.sensor}

    def hear(self, event: Event) -> Iterator[Event]:
        yield from super().hear(event)
        now = event.time
        match event:
            case SensorChange(opening=True) if alarm := self.episode:
                if alarm.calls.state in ("paused", "hourly"):
                    alarm.calls.start_afresh(now + self._exit.call_after)
                    alarm.emergency_from = alarm.emergency_from and min(alarm.emergency_from, now)
            case SensorChange(opening=True) if self._guarded(now):
                yield self.prompt(self.begin(now, since=now), now, self.text("exit.prompt", now))
            case Presence(possibly_out=False):
                why = "Two sensors have shown life since the door closed, or the person answered."
                yield from self.end(now, self.text("exit.clear", now), why)

    def begins(self) -> float:
        out_since = self.situation.out_since
        if out_since is None:
            return NEVER
        spans = self.calendar.spans(self._exit.between, after=out_since)
        if (alone := self.situation.in_company_until) > out_since:
            return max(alone, next(self.calendar.spans(self._exit.between, after=alone))[0])
        return next(start for start, _ in spans if start >= out_since)

    def fall_due(self, now: float) -> Iterator[Event]:
        self.begin(now, since=self.situation.out_since or now)
        yield from ()  # they are not there to be prompted

    def message(self, alarm: Alarm, now: float) -> str:
        text = self.text("exit.notify", now, alarm.since, sensor=self._door(alarm))
        places = self._exit.likely_places
        return f"{text} {self.words('exit.places', places=places)}" if places else text

    def evidence(self, alarm: Alarm, now: float) -> str:
        opened = f"{self._door(alarm)} opened at {self.clock(alarm.since, now)}"
        return f"{opened}, and nothing has shown since that {self.plan.person.name} is indoors."

    def _guarded(self, now: float) -> bool:
        """While nobody knows the time, it may be night."""
        if now < self.situation.in_company_until:
            return False
        return not self.situation.clock_trusted or self.calendar.inside(self._exit.between, now)

    def _door(self, alarm: Alarm) -> str:
        opened = self.situation.sensor(self._exit.sensor).opened
        return self._exit.sensor if opened and opened >= alarm.since else "a door"

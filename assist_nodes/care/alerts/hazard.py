"""Smoke, gas, a leak or an SOS button. They need no rule in the plan, and call at once."""

from collections.abc import Iterator

from assist_nodes.care.alerts.alert import Alarm, AlertRecord, AlertRule
from assist_nodes.care.situation import Situation
from assist_nodes.careplan.model import Alert, CarePlan, SensorType
from assist_nodes.events.base import NEVER, Event
from assist_nodes.events.home import SensorChange
from assist_nodes.events.inputs import Acknowledgement


class HazardRule(AlertRule):
    """A detector's episode ends when it clears. A button's ends when a caregiver takes it on."""

    def __init__(
        self, name: str, plan: CarePlan, situation: Situation, record: AlertRecord
    ) -> None:
        super().__init__(name, plan, situation, record, Alert.model_construct(call_after=0.0))
        self.sensors = {name}
        self._type = plan.home.sensors[name].type
        self.ends_when_acknowledged = self._is_button = self._type is SensorType.SOS

    def hear(self, event: Event) -> Iterator[Event]:
        yield from super().hear(event)
        now = event.time
        match event:
            case SensorChange(active=True) if event.opening or not self._is_button:
                if not self.episode:
                    yield from self.fall_due(now)
                elif self.episode.calls.state == "hourly":
                    self.episode.calls.start_afresh(now)
                yield from self.wake(now)
            case SensorChange(active=False) if not self._is_button:
                yield from self.end(now, self.text("hazard.clear", now), f"{self.name} is clear.")
            case Acknowledgement() if self._is_button and self.is_acknowledged_by(event):
                yield from self.end(
                    now, self.text("sos.clear", now), "A caregiver acknowledged it."
                )

    def begins(self) -> float:
        since = self.situation.sensor(self.name).active_since
        return since if since and not self._is_button else NEVER

    def fall_due(self, now: float) -> Iterator[Event]:
        yield self.prompt(self.begin(now, since=now), now, self.text(f"{self._type}.prompt", now))

    def message(self, alarm: Alarm, now: float) -> str:
        return self.text(f"{self._type}.notify", now, alarm.since)

    def evidence(self, alarm: Alarm, now: float) -> str:
        return f"{self.name} went off at {self.clock(alarm.since, now)}."

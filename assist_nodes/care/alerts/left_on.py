"""Something left on, or open, with nobody in its room."""

from collections.abc import Iterator

from assist_nodes.care.alerts.alert import Alarm, AlertRecord, AlertRule
from assist_nodes.care.rule import LIFE
from assist_nodes.care.situation import Situation
from assist_nodes.careplan.model import CarePlan, LeftOnAlert, SensorType
from assist_nodes.events.base import NEVER, Event
from assist_nodes.events.home import SensorChange


class LeftOnRule(AlertRule):
    def __init__(
        self,
        name: str,
        plan: CarePlan,
        situation: Situation,
        record: AlertRecord,
        alert: LeftOnAlert,
    ) -> None:
        super().__init__(name, plan, situation, record, alert)
        self._left_on = alert
        self.sensors = {alert.sensor, LIFE}
        sensor = plan.home.sensors[alert.sensor]
        self._room = sensor.room
        self._facts = situation.sensor(alert.sensor)
        self._on, self._off = (
            ("open", "shut") if sensor.type is SensorType.CONTACT else ("on", "off")
        )

    def hear(self, event: Event) -> Iterator[Event]:
        yield from super().hear(event)
        alarm, now, sensor = self.episode, event.time, self._left_on.sensor
        if not alarm or not isinstance(event, SensorChange):
            return
        if self._facts.active_since is None:
            text = self.text(
                "left_on.clear", now, sensor=sensor, off=self.words(f"state.{self._off}")
            )
            yield from self.end(now, text, f"{sensor} is {self._off}.")
        elif not alarm.calls.notified and event.life and self._attended() == now:
            yield from self.end(now, "", "")

    def begins(self) -> float:
        if self._facts.active_since is None:
            return NEVER
        due = max(self._facts.active_since, self._attended()) + self._left_on.after
        return max(due, next(self.calendar.spans(self._left_on.between, after=due))[0])

    def fall_due(self, now: float) -> Iterator[Event]:
        alarm = self.begin(now, since=self._facts.active_since or now)
        text = self.text(
            "left_on.prompt", now, sensor=self._left_on.sensor, on=self.words(f"state.{self._on}")
        )
        yield self.prompt(alarm, now, text)

    def message(self, alarm: Alarm, now: float) -> str:
        sensor = self._left_on.sensor
        return self.text(
            "left_on.notify", now, alarm.since, sensor=sensor, on=self.words(f"state.{self._on}")
        )

    def evidence(self, alarm: Alarm, now: float) -> str:
        attended = max(alarm.since, self._attended())
        return (
            f"{self._left_on.sensor} has been {self._on} since {self.clock(alarm.since, now)}, "
            f"with no sign of life in the {self._room} since {self.clock(attended, now)}."
        )

    def _attended(self) -> float:
        return self.situation.life_by_room.get(self._room, 0.0)

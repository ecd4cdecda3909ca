"""Reports a sensor that has gone offline or is running flat."""

from collections.abc import Iterator
from dataclasses import dataclass

from assist_nodes.care.calling import Calls, Reach
from assist_nodes.care.rule import Episode, Rule
from assist_nodes.care.situation import Situation
from assist_nodes.careplan.model import CarePlan
from assist_nodes.events.base import MINUTE, NEVER, Event
from assist_nodes.events.decisions import Concern, Kind
from assist_nodes.events.home import Availability
from assist_nodes.events.inputs import BatteryReport

_OFFLINE_AFTER = 30 * MINUTE


@dataclass
class HealthRecord:
    outage: Episode | None = None
    low_battery: bool = False


class SensorHealthRule(Rule):
    """Every outage is recorded. A contact is told only if a medication or an alert needs it."""

    concern = Concern.SENSOR

    def __init__(
        self, name: str, plan: CarePlan, situation: Situation, record: HealthRecord, *, needed: bool
    ) -> None:
        super().__init__(name, plan, situation, plan.call_list() if needed else ())
        self._record = record
        self._facts = situation.sensor(name)
        self.sensors = {name}

    @property
    def episode(self) -> Episode | None:
        return self._record.outage

    @property
    def reach(self) -> Reach:
        return Reach.FIRST

    def hear(self, event: Event) -> Iterator[Event]:
        yield from super().hear(event)
        now = event.time
        match event:
            case Availability(available=True) if outage := self.episode:
                why = f"{self.name} is reporting again."
                yield self.decide(now, Kind.SENSOR, why, status="ok")
                self._record.outage = None
                yield from self.end_well(outage, now, self.text("offline.clear", now), why)
            case BatteryReport() if event.low != self._record.low_battery:
                self._record.low_battery = event.low
                why = f"{self.name} reports that its battery is {'low' if event.low else 'good'}."
                yield self.decide(
                    now, Kind.SENSOR, why, status="low_battery" if event.low else "ok"
                )

    def next_wake(self) -> float:
        if self.episode:
            return self.call_due()
        since = self._facts.unavailable_since
        return self.voiced(since + _OFFLINE_AFTER) if since else NEVER

    def wake(self, now: float) -> Iterator[Event]:
        since = self._facts.unavailable_since or now
        why = f"{self.name} has been unavailable since {self.clock(since, now)}."
        if not (outage := self.episode):
            outage = self._record.outage = Episode(self.episode_id(since), since, Calls(due=now))
            yield self.decide(now, Kind.SENSOR, why, status="offline")
        if self.call_due() <= now:
            yield self.call(outage, now, self.text("offline.notify", now, since), why)

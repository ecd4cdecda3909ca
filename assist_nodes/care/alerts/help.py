"""The person asks for help. It calls at once, until a caregiver takes it on."""

from collections.abc import Iterator

from assist_nodes.care.alerts.alert import Alarm, AlertRecord, AlertRule
from assist_nodes.care.situation import Situation
from assist_nodes.careplan.model import Alert, CarePlan
from assist_nodes.events.base import NEVER, Event
from assist_nodes.events.inputs import Acknowledgement, HelpRequest

HELP = "call for help"


class HelpRule(AlertRule):
    ends_when_acknowledged = True

    def __init__(self, plan: CarePlan, situation: Situation, record: AlertRecord) -> None:
        super().__init__(HELP, plan, situation, record, Alert.model_construct(call_after=0.0))
        self._put_first(record.watches)

    def hear(self, event: Event) -> Iterator[Event]:
        yield from super().hear(event)
        now = event.time
        if isinstance(event, HelpRequest) and self.plan.contacts:
            if self.episode:  # they may well ask again and again, and be answered each time
                yield self.prompt(self.episode, now, self.text("sos.prompt", now))
                if self.episode.calls.state == "hourly":
                    self.episode.calls.start_afresh(now)
            else:
                self._put_first(event.contact)
                yield from self.fall_due(now)
            yield from self.wake(now)
        elif isinstance(event, Acknowledgement) and self.is_acknowledged_by(event):
            yield from self.end(now, self.text("sos.clear", now), "A caregiver acknowledged it.")

    def begins(self) -> float:
        return NEVER

    def fall_due(self, now: float) -> Iterator[Event]:
        yield self.prompt(self.begin(now, since=now), now, self.text("sos.prompt", now))

    def message(self, alarm: Alarm, now: float) -> str:
        return self.text("help.notify", now, alarm.since)

    def evidence(self, alarm: Alarm, now: float) -> str:
        return f"{self.plan.person.name} asked for help at {self.clock(alarm.since, now)}."

    def _put_first(self, contact: str) -> None:
        self.record.watches = contact
        asked = [contact] if contact in self.plan.contacts else []
        self.contacts = tuple(dict.fromkeys([*asked, *self.plan.call_list()]))

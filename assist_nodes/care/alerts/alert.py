"""What the alerts share."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass

from assist_nodes.care.calling import Calls, Reach
from assist_nodes.care.rule import Episode, Rule
from assist_nodes.care.situation import Situation
from assist_nodes.careplan.model import Alert, CarePlan
from assist_nodes.careplan.schedule import Calendar
from assist_nodes.events.base import MINUTE, NEVER, Event
from assist_nodes.events.decisions import Concern, Kind
from assist_nodes.events.inputs import Acknowledgement

_PROMPT_LASTS = 5 * MINUTE


@dataclass
class Alarm(Episode):
    since: float = 0.0  # when its cause began, such as the door's opening
    once: bool = False  # the list is called once only
    emergency_from: float | None = None  # the wait for the emergency call starts here


@dataclass
class AlertRecord:
    alarm: Alarm | None = None
    watches: str = ""  # its type and sensor, by which it is known again under a new name


class AlertRule(Rule):
    concern = Concern.ALERT

    def __init__(
        self, name: str, plan: CarePlan, situation: Situation, record: AlertRecord, alert: Alert
    ) -> None:
        super().__init__(name, plan, situation, plan.call_list(alert))
        self.record = record
        self.calendar = Calendar(plan.person.timezone, alert.days)
        self._alert = alert

    @property
    def episode(self) -> Alarm | None:
        return self.record.alarm

    @property
    def reach(self) -> Reach:
        return Reach.LIST if self.episode and self.episode.once else Reach.ROUNDS

    @abstractmethod
    def begins(self) -> float:
        """When an episode will begin if nothing happens first."""

    @abstractmethod
    def fall_due(self, now: float) -> Iterator[Event]:
        """Begin the episode that `begins` named."""

    @abstractmethod
    def message(self, alarm: Alarm, now: float) -> str: ...

    @abstractmethod
    def evidence(self, alarm: Alarm, now: float) -> str: ...

    def hear(self, event: Event) -> Iterator[Event]:
        yield from super().hear(event)
        alarm = self.episode
        if alarm and isinstance(event, Acknowledgement) and self.is_acknowledged_by(event):
            # A caregiver has it in hand. If the calls start afresh, so does this wait.
            alarm.emergency_from = alarm.emergency_from and alarm.calls.due

    def next_wake(self) -> float:
        return min(self.call_due(), self._emergency_due()) if self.episode else self.begins()

    def wake(self, now: float) -> Iterator[Event]:
        if not self.episode and self.begins() <= now:
            yield from self.fall_due(now)
        if (alarm := self.episode) and self.call_due() <= now:
            yield self.call(alarm, now, self.message(alarm, now), self.evidence(alarm, now))
        if alarm and self._alert.emergency and self._emergency_due() <= now:
            to = self._alert.emergency.contact
            text = f"{self.words('emergency')} {self.message(alarm, now)}"
            alarm.emergency_from = None
            alarm.calls.note(to)
            why = self.evidence(alarm, now)
            yield self.decide(now, Kind.NOTIFY, why, text=text, to=to, urgent=True)

    def _emergency_due(self) -> float:
        alarm, emergency = self.episode, self._alert.emergency
        if alarm and emergency and alarm.emergency_from:
            return self.voiced(alarm.emergency_from + emergency.after)
        return NEVER

    def begin(self, now: float, *, since: float) -> Alarm:
        calls = Calls(due=now + self._alert.call_after)
        self.record.alarm = Alarm(self.episode_id(now), now, calls, since=since, emergency_from=now)
        return self.record.alarm

    def prompt(self, alarm: Alarm, now: float, text: str) -> Event:
        alarm.prompts += 1
        return self.decide(
            now,
            Kind.PROMPT,
            self.evidence(alarm, now),
            text=self._alert.say or text,
            expires=self.voiced(now) + _PROMPT_LASTS,
            urgent=True,
        )

    def end(self, now: float, text: str, why: str) -> Iterator[Event]:
        if alarm := self.episode:
            self.record.alarm = None
            yield from self.end_well(alarm, now, text, why)

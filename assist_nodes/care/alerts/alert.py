"""What the alerts share."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass

from assist_nodes.care.calling import Calls, Reach
from assist_nodes.care.rule import Episode, Rule
from assist_nodes.care.situation import Situation
from assist_nodes.careplan.model import Alert, CarePlan
from assist_nodes.careplan.schedule import Calendar
from assist_nodes.events.base import MINUTE, Event
from assist_nodes.events.decisions import Concern, Kind

_PROMPT_LASTS = 5 * MINUTE


@dataclass
class Alarm(Episode):
    since: float = 0.0  # when its cause began, such as the door's opening
    once: bool = False  # the list is called once only


@dataclass
class AlertRecord:
    alarm: Alarm | None = None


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

    def next_wake(self) -> float:
        return self.call_due() if self.episode else self.begins()

    def wake(self, now: float) -> Iterator[Event]:
        if not self.episode and self.begins() <= now:
            yield from self.fall_due(now)
        if (alarm := self.episode) and self.call_due() <= now:
            yield self.call(alarm, now, self.message(alarm, now), self.evidence(alarm, now))

    def begin(self, now: float, *, since: float) -> Alarm:
        calls = Calls(due=now + self._alert.call_after)
        self.record.alarm = Alarm(self.episode_id(now), now, calls, since=since)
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

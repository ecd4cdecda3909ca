"""What every rule has: an episode that prompts the person, calls contacts, and ends."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from assist_nodes.care.calling import Calls, Reach
from assist_nodes.care.situation import Situation
from assist_nodes.care.wording import word
from assist_nodes.careplan.model import CarePlan
from assist_nodes.events.base import NEVER, Event
from assist_nodes.events.decisions import Concern, Decision, Kind
from assist_nodes.events.inputs import Acknowledgement, SendFailure
from assist_nodes.events.prompts import PromptStanding, Standing

LIFE = "@life"  # in `Rule.sensors`: every sign of life


@dataclass
class Episode:
    id: str
    at: float  # when it fell due, or began
    calls: Calls = field(default_factory=Calls)
    prompts: int = 0  # how many of its prompts are behind it, said or not


class Rule(ABC):
    """Rules look at what is due by `now`, so waking one late or twice does no harm."""

    concern: Concern
    ends_when_acknowledged = False

    def __init__(
        self, name: str, plan: CarePlan, situation: Situation, contacts: tuple[str, ...]
    ) -> None:
        self.name = name
        self.plan = plan
        self.words = plan.words
        self.situation = situation
        self.contacts = contacts
        self.sensors: set[str] = set()  # whose changes it hears; it hears every other event

    @property
    @abstractmethod
    def episode(self) -> Episode | None:
        """The episode that is under way."""

    @property
    def reach(self) -> Reach:
        return Reach.LIST

    @abstractmethod
    def next_wake(self) -> float: ...

    @abstractmethod
    def wake(self, now: float) -> Iterator[Event]: ...

    def hear(self, event: Event) -> Iterator[Event]:
        """React to an event that `situation` already holds."""
        episode = self.episode
        match event:
            case Acknowledgement() if episode and self.is_acknowledged_by(event):
                episode.calls.acknowledge(event.time, self.reach, event.pause)
                why = "A caregiver acknowledged the call."
                yield self.decide(event.time, Kind.FINDING, why, status="acknowledged")
            case SendFailure() if episode and episode.id == event.episode and self.contacts:
                episode.calls.move_on(event.to, event.time, self.contacts, self.reach)

    def is_acknowledged_by(self, ack: Acknowledgement) -> bool:
        """It counts only when someone has been notified in the current episode."""
        if not (episode := self.episode) or not episode.calls.notified:
            return False
        return ack.episode == episode.id if ack.episode else ack.rule == self.name

    def episode_id(self, at: float) -> str:
        return f"{self.concern}/{self.name}/{at:.3f}"

    def decide(self, now: float, kind: Kind, why: str, **fields: Any) -> Decision:
        fields = {"episode": self.episode.id if self.episode else "", **fields}
        return Decision(
            time=now, kind=kind, concern=self.concern, rule=self.name, why=why, **fields
        )

    def text(self, key: str, now: float, at: float = 0.0, **more: str) -> str:
        now = self.voiced(now)
        times = {"now": self.clock(now, now), "at": self.clock(at, now)}
        names = {"person": self.plan.person.name, "rule": self.name, **more}
        return word(self.words, key, **names, **times)

    def clock(self, moment: float, now: float) -> str:
        return self.words.time(moment, self.plan.person.timezone, now=now)

    def voiced(self, due: float) -> float:
        """What fell due while the system was down waits for the restart."""
        return max(due, self.situation.voice_from)

    def call_due(self) -> float:
        due = self.episode and self.contacts and self.episode.calls.due
        return self.voiced(due) if due else NEVER

    def call(self, episode: Episode, now: float, text: str, why: str) -> Decision:
        to = episode.calls.place(now, self.contacts, self.plan.escalation.next_after, self.reach)
        urgent = self.concern is Concern.ALERT
        return self.decide(now, Kind.NOTIFY, why, text=text, to=to, urgent=urgent)

    def end_well(self, episode: Episode, now: float, text: str, why: str) -> Iterator[Event]:
        yield from self.withdraw(episode, now)
        for contact in episode.calls.notified:
            yield self.decide(now, Kind.CLEAR, why, text=text, to=contact, episode=episode.id)

    def withdraw(self, episode: Episode, now: float) -> Iterator[Event]:
        if episode.prompts:
            yield PromptStanding(now, episode.id, Standing.OVER)

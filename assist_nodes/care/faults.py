"""Reports a part of the assistant that stays broken, such as a silent node or a full disk."""

from collections.abc import Iterator
from dataclasses import dataclass

from assist_nodes.care.calling import Calls, Reach
from assist_nodes.care.rule import Episode, Rule
from assist_nodes.care.situation import Situation
from assist_nodes.careplan.model import CarePlan
from assist_nodes.events.base import MINUTE, Event
from assist_nodes.events.decisions import Concern, Kind
from assist_nodes.events.system import Fault

_GRACE = 10 * MINUTE  # for a respawn, or for whoever is editing the plan to mend it


@dataclass
class FaultRecord:
    episode: Episode | None = None
    problem: str = ""


class FaultRule(Rule):
    concern = Concern.SYSTEM

    def __init__(
        self, part: str, plan: CarePlan, situation: Situation, record: FaultRecord
    ) -> None:
        super().__init__(part, plan, situation, plan.call_list())
        self._record = record

    @property
    def episode(self) -> Episode | None:
        return self._record.episode

    @property
    def reach(self) -> Reach:
        return Reach.FIRST

    def hear(self, event: Event) -> Iterator[Event]:
        yield from super().hear(event)
        if not isinstance(event, Fault) or event.part != self.name:
            return
        now, record = event.time, self._record
        record.problem = event.problem
        if event.problem and not record.episode:
            record.episode = Episode(self.episode_id(now), now, Calls(due=now + _GRACE))
            yield self.decide(now, Kind.FINDING, event.problem, status="fault")
        elif not event.problem and (episode := record.episode):
            why = f"{self.name} is working again."
            yield self.decide(now, Kind.FINDING, why, status="ok")
            record.episode = None
            yield from self.end_well(episode, now, self.text("fault.clear", now), why)

    def next_wake(self) -> float:
        return self.call_due()

    def wake(self, now: float) -> Iterator[Event]:
        if (episode := self.episode) and self.call_due() <= now:
            problem = self._record.problem
            yield self.call(
                episode, now, f"{self.text('fault.notify', now, episode.at)} {problem}", problem
            )

"""Between the rules and the world: holds what is decided for a time when the system was down."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field, replace

from assist_nodes.events.base import DAY, NEVER, Event
from assist_nodes.events.decisions import Decision, Kind
from assist_nodes.events.prompts import PromptStanding, Standing


@dataclass
class Outgoing:
    held: list[Decision] = field(default_factory=list)
    prompted: dict[str, float] = field(default_factory=dict)  # by episode: when its prompt expires
    dropped: list[str] = field(default_factory=list)  # episodes that an edit did away with

    def voice(self, events: Iterable[Event], voice_from: float) -> Iterator[Event]:
        for event in events:
            match event:
                case PromptStanding(standing=Standing.OVER):
                    stale = (Kind.PROMPT, event.episode)
                    self.held = [one for one in self.held if (one.kind, one.episode) != stale]
                    self.prompted.pop(event.episode, None)
                case Decision(kind=Kind.PROMPT, urgent=False):
                    live = {id_: end for id_, end in self.prompted.items() if end > event.time}
                    self.prompted = live | {event.episode: event.expires}
            if isinstance(event, Decision) and (self.held or event.time < voice_from):
                self.held.append(event)
            else:
                yield event

    def keep_only(self, episodes: Container[str]) -> None:
        self.dropped = [episode for episode in self.prompted if episode not in episodes]

    def release(self, now: float, voice_from: float) -> Iterator[Event]:
        dropped, self.dropped = self.dropped, []
        yield from self.voice((PromptStanding(now, id_, Standing.OVER) for id_ in dropped), now)
        if now >= voice_from:
            held, self.held = self.held, []
            for decision in held:
                if now < _stale_at(decision):
                    yield replace(decision, time=now)


def _stale_at(decision: Decision) -> float:
    if decision.kind in (Kind.NOTIFY, Kind.CLEAR):
        # After months switched off, a message for every dose would bury the ones that matter.
        return decision.time + 7 * DAY
    return decision.expires if decision.kind is Kind.PROMPT else NEVER

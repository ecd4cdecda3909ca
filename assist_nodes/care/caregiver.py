"""Records a caregiver's pauses, and says their messages."""

from collections.abc import Iterator

from assist_nodes.care.rule import Rule
from assist_nodes.care.situation import Situation
from assist_nodes.careplan.model import CarePlan
from assist_nodes.events.base import MINUTE, NEVER, Event
from assist_nodes.events.caregiver import Pause, SpokenMessage
from assist_nodes.events.decisions import Concern, Kind

_MESSAGE_LASTS = 10 * MINUTE


class CaregiverRule(Rule):
    concern = Concern.REMINDER

    def __init__(self, plan: CarePlan, situation: Situation) -> None:
        super().__init__("caregiver", plan, situation, ())

    @property
    def episode(self) -> None:
        return None

    def hear(self, event: Event) -> Iterator[Event]:
        now = event.time
        match event:
            case Pause():
                why = f"A caregiver ended the pause for the {event.reason}."
                if event.until > now:
                    why = (
                        f"A caregiver paused until {self.clock(event.until, now)}: {event.reason}."
                    )
                yield self.decide(now, Kind.FINDING, why, status=event.reason)
            case SpokenMessage():
                said = {"text": event.text, "expires": now + _MESSAGE_LASTS}
                why = "A caregiver sent it."
                yield self.decide(now, Kind.PROMPT, why, episode=self.episode_id(now), **said)

    def next_wake(self) -> float:
        return NEVER

    def wake(self, now: float) -> Iterator[Event]:
        yield from ()

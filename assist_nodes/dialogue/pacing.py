"""How often reminders and hints are said, and when a reminder waits for a better moment."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from assist_nodes.careplan.model import CarePlan
from assist_nodes.events.activity import ActivityEstimate
from assist_nodes.events.base import HOUR, NEVER, Event
from assist_nodes.events.decisions import Concern, Decision, Kind
from assist_nodes.events.home import SensorChange
from assist_nodes.events.inputs import Answer, Reply
from assist_nodes.events.prompts import PromptStanding, Standing

_PRIVATE_ACTIVITIES = ("sleeping", "bathroom use")
_PRIVATE_ROOM = re.compile(r"\b(?:bath|toilet|shower|wc\b|loo\b|lavatory|restroom)", re.IGNORECASE)
_PHONE = re.compile(r"\b(?:tele)?phone\b", re.IGNORECASE)
_ASKED_FOR = 5.0  # seconds within which a hint is the reply to a request
_KEPT_FOR_REMINDERS = 1 / 3  # of the hourly limit


@dataclass
class Pace:
    said: list[float] = field(default_factory=list)  # in the last hour
    held: dict[str, Decision] = field(default_factory=dict)  # by episode
    told: dict[str, str] = field(default_factory=dict)  # each reminder's last episode
    asked: float = 0.0  # when the person last asked for a hint
    reviewed: float = 0.0
    activity: str = ""
    phones: list[str] = field(default_factory=list)  # that are in use


class Pacing:
    """It holds back only what is said. A reminder's decisions and calls keep their times."""

    def __init__(self, plan: CarePlan, pace: Pace) -> None:
        self._plan, self._pace, self._most = plan, pace, plan.dialogue.most_per_hour
        sensors = plan.home.sensors.items()
        self._phones = {name for name, it in sensors if _PHONE.search(it.object or name)}
        pace.phones = [name for name in pace.phones if name in self._phones]

    def hear(self, event: Event) -> None:
        pace = self._pace
        match event:
            case SensorChange() if event.sensor in self._phones:
                others = [name for name in pace.phones if name != event.sensor]
                pace.phones = others + [event.sensor] * event.active
            case Answer(reply=Reply.NEXT):
                pace.asked = event.time
            case ActivityEstimate():
                pace.activity = event.activity
            case PromptStanding(standing=Standing.OVER) if held := pace.held.get(event.episode):
                if event.time < held.expires:  # one that lapsed is left to be recorded
                    del pace.held[event.episode]

    def admits_hint(self, now: float) -> bool:
        if now < self._pace.asked + _ASKED_FOR:
            return True
        if admitted := self._lately(now) < self._most - int(self._most * _KEPT_FOR_REMINDERS):
            self._pace.said.append(now)
        return admitted

    def holds(self, prompt: Decision) -> bool:
        """Takes a reminder's prompt, to come out of `release`."""
        if held := prompt.concern is Concern.REMINDER and prompt.rule in self._plan.reminders:
            self._pace.held[prompt.episode] = prompt
        return held

    def release(self, now: float, room: str) -> Iterator[Decision]:
        """The prompts to say now, and a finding for each that was never said."""
        pace = self._pace
        pace.reviewed = now
        for episode, prompt in list(pace.held.items()):
            busy = self._is_busy(room) and now < self._waits_until(prompt)
            if now >= prompt.expires:
                del pace.held[episode]
                why = "It was not said: the hourly limit held, or no good moment came."
                yield replace(prompt, time=now, kind=Kind.FINDING, text="", why=why, status="held")
            elif not busy and self._lately(now) < self._most:
                del pace.held[episode]
                pace.said.append(now)
                yield replace(prompt, time=now, text=self._graded(prompt))

    def next_wake(self) -> float:
        pace = self._pace
        if not pace.held:
            return NEVER
        waits = [*map(self._waits_until, pace.held.values()), *(t + HOUR for t in pace.said)]
        return min(
            [*(p.expires for p in pace.held.values()), *(t for t in waits if t > pace.reviewed)]
        )

    def _graded(self, prompt: Decision) -> str:
        again = self._pace.told.get(prompt.rule) == prompt.episode
        self._pace.told[prompt.rule] = prompt.episode
        person = self._plan.person.name
        return (
            self._plan.words("reminder.again", person=person, text=prompt.text)
            if again
            else prompt.text
        )

    def _waits_until(self, prompt: Decision) -> float:
        reminder = self._plan.reminders.get(prompt.rule)
        return prompt.time + (reminder.may_wait if reminder else 0.0)

    def _is_busy(self, room: str) -> bool:
        pace = self._pace
        return bool(
            pace.activity in _PRIVATE_ACTIVITIES or pace.phones or _PRIVATE_ROOM.search(room)
        )

    def _lately(self, now: float) -> int:
        self._pace.said = [time for time in self._pace.said if time + HOUR > now]
        return len(self._pace.said)

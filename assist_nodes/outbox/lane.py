"""One contact's unsent messages: which goes next, and when. Times are on the steady clock."""

from dataclasses import dataclass, field
from enum import StrEnum

from assist_nodes.events.base import DAY, MINUTE, NEVER
from assist_nodes.events.decisions import Decision, Kind

_STUCK_AFTER = 3  # tries


@dataclass(frozen=True, slots=True)
class Timing:
    first_retry: float = 5.0
    longest_retry: float = 5 * MINUTE
    longest_urgent_retry: float = MINUTE
    slow: float = 15.0  # a try that takes this long is reported as failed, and goes on
    give_up: float = DAY  # after the decision
    least_effort: float = 10 * MINUTE  # whatever its age, which a wrong clock may overstate


class Status(StrEnum):
    WAITING = "waiting"
    SENT = "sent"
    REPLACED = "replaced"
    ABANDONED = "abandoned"


@dataclass(eq=False)
class Message:
    place: tuple[int, int]  # in care's stream: the batch, and the event in it
    call: Decision
    status: Status = Status.WAITING
    reported: bool = False  # care knows that it failed
    tries: int = 0
    since: float = 0.0

    def shares_episode(self, other: "Message") -> bool:
        return bool(self.call.episode) and self.call.episode == other.call.episode


@dataclass
class Lane:
    """Methods return the messages that they changed, to be recorded."""

    timing: Timing
    waiting: list[Message] = field(default_factory=list)
    sending: Message | None = None
    due: float = 0.0  # of the next try or, during one, when it counts as slow
    problem: str = ""
    _failures: int = 0
    _overtaker: Message | None = None

    def add(self, message: Message, now: float) -> list[Message]:
        message.since = now
        self.waiting = sorted([*self.waiting, message], key=lambda one: one.place)
        self.hurry()
        return [message, *self._drop_replaced()]

    def hurry(self) -> None:
        self._failures = 0
        if not self.sending:
            self.due = 0.0

    def next_wake(self) -> float:
        return self.due if self.waiting else NEVER

    def begin(self, now: float) -> Message:
        overtaker, self._overtaker = self._overtaker, None
        self.sending = overtaker if overtaker and overtaker in self.waiting else self.waiting[0]
        self.sending.tries += 1
        self.due = now + self.timing.slow
        return self.sending

    def has_ended(self, message: Message) -> bool:
        return any(
            one.call.kind is Kind.CLEAR and one.shares_episode(message) for one in self.waiting
        )

    def unreported(self) -> list[Message]:
        """The calls that care has yet to hear are held up: the first, and all behind it."""
        return [one for one in self.waiting if one.call.kind is Kind.NOTIFY and not one.reported]

    def succeed(self, message: Message) -> list[Message]:
        self.sending = None
        self.hurry()
        return self._retire([message], Status.SENT)

    def fail(self, message: Message, now: float, wall_time: float) -> list[Message]:
        self.sending, timing = None, self.timing
        stale = [
            one
            for one in self.waiting
            if wall_time - one.call.time >= timing.give_up
            and now - one.since >= timing.least_effort
        ]
        changed = [*self._retire(stale, Status.ABANDONED), *self._drop_replaced()]
        urgent = [one for one in self.waiting if one.call.urgent]
        longest = timing.longest_urgent_retry if urgent else timing.longest_retry
        self.due = now + min(timing.first_retry * 2 ** min(self._failures, 20), longest)
        self._failures += 1
        # A service may be refusing this one message, which must not hold up an alert for a day.
        if message.tries >= _STUCK_AFTER:
            self._overtaker = next((one for one in urgent if not one.tries), None)
        if self._overtaker or message not in self.waiting:
            self.due = now
        return changed

    def _drop_replaced(self) -> list[Message]:
        calls = [one for one in self.waiting if one.call.kind is Kind.NOTIFY and one.call.episode]
        newest = {one.call.episode: one for one in calls}
        older = [one for one in calls if one not in (newest[one.call.episode], self.sending)]
        return self._retire(older, Status.REPLACED)

    def _retire(self, messages: list[Message], status: Status) -> list[Message]:
        for message in messages:
            message.status = status
            self.waiting.remove(message)
        return messages

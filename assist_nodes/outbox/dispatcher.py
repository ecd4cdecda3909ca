"""Starts each try when it is due, and deals with its outcome. It lives on the outbox's thread."""

import logging
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from assist_nodes.careplan.model import CarePlan
from assist_nodes.events.base import NEVER, Event
from assist_nodes.events.decisions import Kind
from assist_nodes.events.inputs import SendFailure
from assist_nodes.outbox import sender
from assist_nodes.outbox.lane import Lane, Message, Status, Timing
from assist_nodes.outbox.letter import write_letter
from assist_nodes.outbox.links import make_link, signing_key
from assist_nodes.outbox.store import Store

log = logging.getLogger(__name__)

Job = Callable[[], object]


class Dispatcher:
    """Whatever may wait on the network has a thread of its own, and comes back through `post`."""

    def __init__(
        self,
        plan: CarePlan,
        folder: Path,
        report: Callable[[Event], None],
        post: Callable[[Job], None],
        timing: Timing,
    ) -> None:
        self.plan = plan
        self.store = Store(folder)
        self._folder, self._report, self._post = folder, report, post
        self._lanes: defaultdict[str, Lane] = defaultdict(lambda: Lane(timing))
        self._key_fault = ""

    @property
    def busy(self) -> bool:
        return any(lane.sending for lane in self._lanes.values())

    def use(self, plan: CarePlan) -> None:
        """Find out now, and not at the first call, what cannot work."""
        before, self.plan = self.plan.contacts, plan
        self.key()
        for name, lane in self._lanes.items():
            if plan.contacts.get(name) != before.get(name):
                lane.problem = ""
                lane.hurry()
        self._aside(partial(self._inspect, plan))

    def take(self, messages: Iterable[Message]) -> None:
        for message in messages:
            self.store.note(self._lanes[message.call.to].add(message, time.monotonic()))

    def next_wake(self) -> float:
        return min([NEVER, *(lane.next_wake() for lane in self._lanes.values())])

    def wake(self) -> None:
        now = time.monotonic()
        for lane in [lane for lane in self._lanes.values() if lane.next_wake() <= now]:
            if lane.sending:
                lane.due = now + lane.timing.slow
                self._report_held_up(lane)
            else:
                self._begin(lane, lane.begin(now))

    def problems(self) -> dict[str, str]:
        lanes = {name: lane for name, lane in self._lanes.items() if name in self.plan.contacts}
        found = {f"calls to {name}": lane.problem for name, lane in lanes.items()}
        found |= {"outbox": self.store.fault, "acknowledgement links": self._key_fault}
        return {part: problem for part, problem in found.items() if problem}

    def key(self) -> bytes:
        self._key_fault = ""
        try:
            return signing_key(self._folder) if self.plan.web.url else b""
        except OSError as error:
            self._key_fault = f"Their key cannot be kept: {error.strerror}."
            return b""

    def _begin(self, lane: Lane, message: Message) -> None:
        plan, call, link = self.plan, message.call, ""
        if call.kind is Kind.NOTIFY and call.episode and (key := self.key()):
            link = make_link(plan, key, call.rule, call.episode, time.time())
        ended = lane.has_ended(message)
        letter = write_letter(
            call, plan.person.timezone, time.time(), link=link, ended=ended, words=plan.words
        )
        urls = plan.contacts[call.to].notify if call.to in plan.contacts else ()
        self._aside(lambda: partial(self._finish, lane, message, sender.send(urls, letter)))

    def _finish(self, lane: Lane, message: Message, outcomes: list[sender.Outcome]) -> None:
        name, problem = message.call.to, _say(outcomes)
        if problem and problem != lane.problem:
            log.warning("calls to %s: %s", name, problem)
        lane.problem = problem
        if any(outcome.taken for outcome in outcomes):
            self.store.note(lane.succeed(message))
            return
        self._report_held_up(lane)
        changed = lane.fail(message, time.monotonic(), time.time())
        self.store.note(changed)
        for call in [one.call for one in changed if one.status is Status.ABANDONED]:
            log.error("gave up telling %s about %s", name, call.rule)

    def _report_held_up(self, lane: Lane) -> None:
        for message in lane.unreported():
            message.reported, call = True, message.call
            self.store.note([message])
            names = ("rule", "concern", "episode", "to", "text", "why", "urgent")
            try:
                self._report(SendFailure(time=0.0, **{name: getattr(call, name) for name in names}))
            except Exception:
                log.exception("care could not be told that a call to %s failed", call.to)

    def _inspect(self, plan: CarePlan) -> Job:
        found = {name: _say(sender.faults(one.notify)) for name, one in plan.contacts.items()}

        def note() -> None:
            for name, problem in found.items():
                if problem and plan is self.plan:
                    self._lanes[name].problem = problem

        return note

    def _aside(self, slow: Callable[[], Job]) -> None:
        threading.Thread(target=lambda: self._post(slow()), name="outbox try", daemon=True).start()


def _say(outcomes: list[sender.Outcome]) -> str:
    return " ".join(f"{outcome}." for outcome in outcomes if outcome.problem)

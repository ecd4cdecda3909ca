"""Says the deliveries meant for a speaker, on a thread of its own."""

import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from assist_nodes.careplan.model import Home
from assist_nodes.events.prompts import Delivery, DeliveryReport, Outcome
from assist_nodes.hubs.speakers import Speakers

log = logging.getLogger(__name__)


class RoomVoice:
    """With no speakers in the home it does nothing, and leaves `deliveries` to a lab's own node."""

    def __init__(
        self, home: Home, may_say: Callable[[str], bool], report: Callable[[DeliveryReport], None]
    ) -> None:
        self.home = home
        self._speakers = Speakers(home, log.warning) if home.speakers else None
        self._may_say, self._report = may_say, report
        self._turns = ThreadPoolExecutor(max_workers=1, thread_name_prefix="voice")
        self.problem = ""

    def deliver(self, delivery: Delivery) -> None:
        if self._speakers:
            self._turns.submit(self._say, self._speakers, delivery)

    def close(self) -> None:
        self._turns.shutdown(wait=False, cancel_futures=True)
        if self._speakers:
            self._speakers.close()

    def _say(self, speakers: Speakers, delivery: Delivery) -> None:
        outcome = Outcome.DROPPED
        if self._may_say(delivery.id):
            said = speakers.say(delivery.text, delivery.room)
            outcome = Outcome.SPOKEN if said else Outcome.FAILED
            self.problem = "" if said else "No speaker took the last prompt."
        self._report(DeliveryReport(0.0, delivery.id, outcome))

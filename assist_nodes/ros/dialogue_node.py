"""The reminder and dialogue node: the care rules, and all that is said or sent."""

import logging
import time
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, cast

from elder_assist.srv import Acknowledge, ConfirmDelivery, ConfirmDose

from assist_nodes.care.stage import CareStage
from assist_nodes.careplan.names import fold
from assist_nodes.dialogue.manager import warm_up
from assist_nodes.dialogue.stage import DialogueStage
from assist_nodes.events.base import Event
from assist_nodes.events.decisions import Concern, Decision
from assist_nodes.events.home import Downtime
from assist_nodes.events.inputs import Acknowledgement, DoseConfirmation, HelpRequest
from assist_nodes.events.prompts import Delivery
from assist_nodes.events.talk import Channel, Heard
from assist_nodes.pipeline.batch import Batch
from assist_nodes.ros.pages import Pages
from assist_nodes.ros.stage_node import StageNode
from assist_nodes.ros.supervisor import Supervisor
from assist_nodes.ros.timekeeper import Timekeeper

if TYPE_CHECKING:
    from assist_nodes.ros.outside import Outside

log = logging.getLogger(__name__)

_ANSWER_WITHIN = 5.0


class DialogueNode(StageNode):
    """Serves `confirm_delivery`, `acknowledge` and `confirm_dose`.

    What caregivers and the outbox say goes straight to care, so that it counts without sensing.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__("dialogue", **options)
        self._care = self.group.runners["care"]
        self._outside: Outside | None = None
        self._timekeeper: Timekeeper | None = None
        self._pages = Pages(self, self._care, self._tell_from_page)

    def start(self) -> None:
        if not self.rehearsal:
            self._go_live()
        super().start()
        self._pages.start()
        self.show(self._dialogue().outstanding())
        self.create_service(ConfirmDelivery, "confirm_delivery", self._serve_confirm_delivery)
        self.create_service(Acknowledge, "acknowledge", self._serve_acknowledge)
        self.create_service(ConfirmDose, "confirm_dose", self._serve_confirm_dose)
        if not self.lockstep:
            Supervisor(self, self._rules().faults(), self.tell_care)

    def hear(self, batch: Batch) -> None:
        news = batch.source == "sensing" and batch.seq >= self._care.cursors.get("sensing", 0)
        super().hear(batch)
        if batch.source == "planning":
            self._pages.hear([batch])
        if news and self._timekeeper:
            self.tell_care(self._timekeeper.heard_sensing())

    def publish(self, batches: Sequence[Batch]) -> None:
        for batch in batches:  # sensing follows dialogue's stream, and ticks at the time it names
            batch.next_wake = min(batch.next_wake, self._care.next_wake)
        super().publish(batches)
        self._pages.hear(batches)
        if self._outside:
            self._outside.use(self._care.stage.plan)
            for batch in batches:
                self._outside.hear(batch)

    def show(self, events: Iterable[Event]) -> None:
        events = list(events)
        super().show(events)
        for event in events if self._outside else ():
            if isinstance(event, Delivery) and self._outside:
                self._outside.deliver(event)
            elif isinstance(event, Decision):
                log.info("%s", event.headline())

    def tell_care(self, events: Sequence[Event]) -> None:
        if events:
            self.publish(self.group.feed("care", self._care.time, events))

    def may_say(self, delivery_id: str) -> bool:
        self.publish(self.group.catch_up())  # the box may have opened a moment ago
        unsure = self._timekeeper is not None and not self._timekeeper.fresh
        now = self._care.time
        doses = [d.id for d in self._dialogue().outstanding() if d.concern is Concern.MEDICATION]
        return self._dialogue().may_say(delivery_id, now) and not (unsure and delivery_id in doses)

    def problems(self) -> dict[str, str]:
        outside = self._outside.problems() if self._outside else {}
        return super().problems() | self._pages.problems() | outside

    def destroy_node(self) -> None:
        self._pages.stop()
        if self._outside:
            self._outside.stop()
        super().destroy_node()

    def _go_live(self) -> None:
        from assist_nodes.ros.outside import Outside

        self._outside = Outside(
            self._care.stage.plan,
            self.folder,
            report=self._report,
            may_say=self._ask_from_thread,
        )
        warm_up()
        now = time.time()
        self._timekeeper = Timekeeper(self._care, now)
        self.tell_care([Downtime(self._care.time, until=now)])
        self.every(1.0, self._keep_time)

    def _keep_time(self) -> None:
        if self._timekeeper and (tick := self._timekeeper.tick()):
            self.publish(self.group.feed("care", *tick))
        if self._outside:
            self._outside.heartbeat.beat()
            self._outside.weather.poll(self._care.stage.plan)

    def _tell_from_page(self, events: Sequence[Event]) -> None:
        """Dialogue's conclusions go round by sensing, and the Help button cannot wait for that."""
        cut_off = self._timekeeper is not None and not self._timekeeper.fresh
        pressed = cut_off and Heard(0.0, "help", Channel.BUTTON) in events
        self.tell_care([HelpRequest(0.0)] if pressed else events)

    def _report(self, event: Event) -> None:
        self.soon(lambda: self.tell_care([event]))

    def _ask_from_thread(self, delivery_id: str) -> bool:
        try:
            return self.soon(lambda: self.may_say(delivery_id)).result(_ANSWER_WITHIN)
        except TimeoutError:
            return False

    def _serve_confirm_delivery(self, request: Any, response: Any) -> Any:
        response.say = self.may_say(request.id)
        return response

    def _serve_acknowledge(self, request: Any, response: Any) -> Any:
        ack = Acknowledgement(0.0, self._spelt(request.rule), request.episode)
        response.accepted = self._pages.desk.acknowledge_here(ack)
        refusal = f"Nobody is being called about {request.rule!r}."
        response.message = "Acknowledged." if response.accepted else refusal
        return response

    def _serve_confirm_dose(self, request: Any, response: Any) -> Any:
        rule = self._spelt(request.rule)
        response.accepted = rule in self._care.stage.plan.medications
        response.message = "Recorded." if response.accepted else f"{rule!r} is not a medication."
        if not self._rules().state.situation.clock_trusted:
            response.accepted, response.message = False, "The clock is not set yet. Try again soon."
        if response.accepted:
            self.tell_care([DoseConfirmation(0.0, rule)])
        return response

    def _spelt(self, rule: str) -> str:
        names = [one.name for one in self._rules().rules()]
        return rule if rule in names else next((n for n in names if fold(n) == fold(rule)), rule)

    def _rules(self) -> CareStage:
        return cast(CareStage, self._care.stage)

    def _dialogue(self) -> DialogueStage:
        return cast(DialogueStage, self.group.runners["dialogue"].stage)

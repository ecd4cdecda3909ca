"""The speech node: the assistant's voice and ears. It may run on the robot."""

import logging
import shlex
import threading
import time
from collections import deque
from functools import partial
from pathlib import Path
from typing import Any

import rclpy
from elder_assist.srv import ConfirmDelivery

from assist_nodes.dialogue.phrases import AWAY, Phrases
from assist_nodes.errors import InputError
from assist_nodes.events.base import Event
from assist_nodes.events.decisions import Concern
from assist_nodes.events.prompts import Delivery, DeliveryReport, Outcome, Voice
from assist_nodes.events.talk import Channel, Heard, Move, MoveRequest, Remark
from assist_nodes.pipeline.live_plan import LivePlan
from assist_nodes.robot.speaking import seconds_to_say
from assist_nodes.ros import topics
from assist_nodes.ros.base import AssistNode
from assist_nodes.ros.convert import message_type, to_message
from assist_nodes.ros.main import run_alone
from assist_nodes.ros.robot.voice import ANSWER_WITHIN, SPEECH
from assist_nodes.speech.ear import Ear
from assist_nodes.speech.microphone import Microphone
from assist_nodes.speech.mouth import Line, Mouth
from assist_nodes.speech.recogniser import RATE, Recogniser
from assist_nodes.speech.synthesis import sounds, synthesiser

log = logging.getLogger(__name__)

_ARECORD = f"arecord -q -t raw -f S16_LE -c 1 -r {RATE} --buffer-time=200000"
_FRESH = 10.0  # seconds for which a reply, or a dose prompt that the robot has checked, holds
_HUB_LAG = 3.0  # seconds that a hub's speaker may take to begin
_REMEMBERED = 200  # deliveries


class SpeechNode(AssistNode):
    """Says `speech`, `remarks` and, in a home with no `speakers`, the speakers' `deliveries`.

    Publishes `heard`, `delivery_reports` and `move_requests`.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__("speech", **options)
        self._live_plan = LivePlan(self.plan_file())
        voice = self.setting("voice", "en-us", "An espeak-ng voice, or a Piper .onnx file.")
        self._speak = synthesiser(voice)
        self._model = {
            key: Path(path).expanduser()
            for key in ("model", "dictionary")
            if (path := self.setting(key, "", f"PocketSphinx's {key}, for another language."))
        }
        record = self._command("microphone", _ARECORD, "It writes raw sound; empty for none.")
        play = self._command("loudspeaker", "aplay -q", "It plays a WAV file from its input.")
        self._phrases = Phrases(self._live_plan.plan)
        self._microphone = Microphone(record, self._ear(), self._hear) if record else None
        self._mouth = Mouth(play, self._sounds, self._microphone)
        self._taken: deque[str] = deque(maxlen=_REMEMBERED)
        self._confirm = self.create_client(ConfirmDelivery, "confirm_delivery")
        self._outputs: dict[type[Event], Any] = {
            kind: self.create_publisher(message_type(kind), *(topics.INPUTS | topics.OUTPUTS)[kind])
            for kind in (Heard, DeliveryReport, MoveRequest)
        }
        self.listen(Delivery, SPEECH, self._say_for_the_robot)
        self.listen(Delivery, topics.OUTPUTS[Delivery], self._deliver)
        self.listen(Remark, topics.OUTPUTS[Remark], self._remark)
        self.every(2.0, self._poll_plan)
        if self._microphone:
            self._microphone.start()

    def problems(self) -> dict[str, str]:
        deafness = self._microphone.problem if self._microphone else ""
        return {"microphone": deafness, "loudspeaker": self._mouth.problem}

    def destroy_node(self) -> None:
        if self._microphone:
            self._microphone.stop()
        super().destroy_node()

    def _command(self, name: str, default: str, meaning: str) -> list[str]:
        try:
            return shlex.split(self.setting(name, default, f"A program. {meaning}"))
        except ValueError as error:
            raise InputError(f"the parameter {name} is not a command: {error}") from None

    def _ear(self) -> Ear:
        recogniser = Recogniser(self._phrases, **self._model)
        if unknown := ", ".join(recogniser.unknown_words):
            log.warning("phrases with these words cannot be heard: %s", unknown)
        return Ear(recogniser.read)

    def _sounds(self, text: str) -> list[bytes]:
        return list(sounds(text, self._speak, self._live_plan.plan.dialogue.recordings))

    def _poll_plan(self) -> None:
        if self._live_plan.poll():
            self._phrases = Phrases(self._live_plan.plan)
            if self._microphone:
                self._microphone.ear = self._ear()

    def _hear(self, text: str) -> None:
        if self._phrases.meaning(text).word == AWAY:  # it must work with the base station down
            self._publish(MoveRequest(self._now(), Move.AWAY))
        self._publish(Heard(self._now(), text, Channel.SPEECH))

    def _remark(self, remark: Remark) -> None:
        until = remark.time + _FRESH
        self._mouth.say(Line(remark.text, lambda: self._now() < until, question=remark.question))

    def _say_for_the_robot(self, delivery: Delivery) -> None:
        """The robot has asked, and reported, already."""
        dose = delivery.concern is Concern.MEDICATION and not delivery.urgent
        until = min(self._now() + _FRESH, delivery.expires) if dose else delivery.expires
        line = Line(delivery.text, lambda: self._now() < until, urgent=dose or delivery.urgent)
        self._mouth.say(line)

    def _deliver(self, delivery: Delivery) -> None:
        """A base station that restarts sends its deliveries again."""
        if delivery.voice is not Voice.SPEAKER or delivery.id in self._taken:
            return
        self._taken.append(delivery.id)
        if not self._live_plan.plan.home.speakers:
            wanted, said = partial(self._may_say, delivery), partial(self._report, delivery)
            self._mouth.say(Line(delivery.text, wanted, said, urgent=delivery.urgent))
        elif self._microphone:
            seconds = _HUB_LAG + seconds_to_say(delivery.text)
            self._microphone.ignore(delivery.room, seconds, question=True)

    def _may_say(self, delivery: Delivery) -> bool:
        answered = threading.Event()
        answer = self._confirm.call_async(ConfirmDelivery.Request(id=delivery.id))
        answer.add_done_callback(lambda _: answered.set())
        if answered.wait(ANSWER_WITHIN):
            return bool(answer.result().say)
        self._confirm.remove_pending_request(answer)
        return delivery.concern is not Concern.MEDICATION and self._now() < delivery.expires

    def _report(self, delivery: Delivery, outcome: Outcome) -> None:
        self._publish(DeliveryReport(self._now(), delivery.id, outcome))

    def _publish(self, event: Event) -> None:
        self.soon(lambda: self._outputs[type(event)].publish(to_message(event)))

    def _now(self) -> float:
        return self.get_clock().now().nanoseconds / 1e9 if self.rehearsal else time.time()


def main() -> None:
    run_alone(_serve)


def _serve() -> None:
    node = SpeechNode()
    try:
        rclpy.spin(node)
    finally:
        node.destroy_node()

"""The live conversation. Buttons and text are certain; a POMDP says when to confirm speech."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from assist_nodes.careplan.model import CarePlan
from assist_nodes.dialogue.deeds import ANSWERS, Deeds, outcome
from assist_nodes.dialogue.manager import CONVERSATION, ESCORT, Exchange, Manager
from assist_nodes.dialogue.models import conversation, escort
from assist_nodes.dialogue.phrases import AWAY, NEXT, NOTHING, OTHER, Meaning, Phrases
from assist_nodes.dialogue.topic import Topic
from assist_nodes.events.base import MINUTE, NEVER, Event
from assist_nodes.events.decisions import Concern
from assist_nodes.events.inputs import Answer, Reply, SignOfLife
from assist_nodes.events.prompts import Delivery, DeliveryReport, Outcome, Voice
from assist_nodes.events.talk import Channel, Forecast, Heard, Move, MoveRequest

_BUTTONS = ("yes", "no", "help")
_WISH_FOR = {wish.word: name for name, wish in conversation.WISHES.items()}
# These end a prompt or an alert, so hearing them twice is not enough: they need a yes.
_ON_THEIR_WORD = ("pills_taken", "done")
_OPPOSITE = {"bring": "release", "release": "bring"}
_REPORT_WITHIN = 40.0  # seconds: to speak, to wait for an answer, and to hear one out
_TELEVISION_LASTS = MINUTE  # after other speech was heard
_MOST_TURNS, _MOST_SILENCES = 6, 2


@dataclass
class Talk:
    manager: Manager = field(default_factory=Manager)
    topic: Topic = field(default_factory=Topic)
    exchange: Exchange | None = None
    names: dict[str, str] = field(default_factory=dict)  # the room or contact heard for a wish
    until: float | None = None  # when the exchange, or the wait for an answer, ends
    unanswered: Delivery | None = None  # a prompt that was said, and has no outcome yet
    microphone: bool = False  # one has been heard from, and has not failed since
    chatter: float = 0.0  # when other speech was last heard
    forecast: Forecast | None = None


class Conversation:
    def __init__(self, plan: CarePlan, talk: Talk) -> None:
        self._plan, self._talk = plan, talk

    def hear(self, event: Event, room: str) -> Iterator[Event]:
        talk = self._talk
        talk.topic.hear(event)
        match event:
            case Forecast():
                talk.forecast = event
            case DeliveryReport() if prompt := talk.topic.sent_as(event.id):
                yield from self._follow(prompt, event, self._deeds(event.time, room))
            case Heard():
                yield from self._take(event, self._deeds(event.time, room))

    def next_wake(self) -> float:
        return self._talk.until or NEVER

    def wake(self, now: float, room: str) -> Iterator[Event]:
        """A working microphone reports even silence."""
        talk = self._talk
        if now >= self.next_wake():
            waited_for = not talk.exchange or talk.exchange.asked != conversation.WAIT
            if talk.unanswered and talk.microphone and waited_for:
                why = "The microphone did not report, so an answer may have been missed."
                yield outcome(talk.unanswered, now, "device_failed", why)
                talk.unanswered, talk.microphone = None, False
            yield from self._give_up(self._deeds(now, room))

    @cached_property
    def _phrases(self) -> Phrases:
        return Phrases(self._plan)

    def _deeds(self, now: float, room: str) -> Deeds:
        return Deeds(self._plan, self._talk.topic, self._talk.forecast, room, now)

    def _follow(self, prompt: Delivery, report: DeliveryReport, deeds: Deeds) -> Iterator[Event]:
        talk, now = self._talk, report.time
        if report.outcome is Outcome.FAILED and prompt.voice is Voice.SPEAKER:
            yield outcome(prompt, now, "device_failed", "The speaker could not say it.")
        elif report.outcome is Outcome.SPOKEN:
            talk.unanswered = None
            yield from self._give_up(
                deeds
            )  # or its answer would be taken for an earlier question's
            talk.topic.prompt, talk.topic.spoken = prompt, now
            if talk.microphone:
                talk.unanswered, talk.until = prompt, now + _REPORT_WITHIN

    def _take(self, heard: Heard, deeds: Deeds) -> Iterator[Event]:
        if heard.channel is Channel.BUTTON:
            if heard.text in _BUTTONS:
                yield from self._obey(Meaning(heard.text), deeds, alive=True)
                yield SignOfLife(heard.time)
            return
        meaning = self._phrases.meaning(heard.text)
        if meaning.word == AWAY:
            self._end()
            if self._plan.home.robot:
                yield MoveRequest(heard.time, Move.AWAY)
                yield deeds.say("say.away")
        elif meaning.word == NEXT:  # a hint costs no more than a question would
            self._talk.unanswered = None
            yield from self._give_up(deeds)
            yield Answer(heard.time, "", Reply.NEXT)
        elif heard.channel is Channel.TEXT:
            yield from self._obey(meaning, deeds)
        else:
            yield from self._weigh(meaning, deeds)
            self._talk.microphone = True
            if meaning.word == OTHER:
                self._talk.chatter = heard.time

    def _obey(self, meaning: Meaning, deeds: Deeds, *, alive: bool = False) -> Iterator[Event]:
        talk, (word, name) = self._talk, meaning
        verb, _, asked = talk.exchange.asked.partition("_") if talk.exchange else ("", "", "")
        said = talk.topic.just_said(deeds.now)
        if verb == "verify" and word == "yes":
            yield from self._do(asked, said, deeds, confirmed=not alive)
        elif verb == "verify" and word == "no" and asked in _OPPOSITE:
            yield from self._do(_OPPOSITE[asked], said, deeds)
        elif verb == "verify" and word == "no":
            self._end()
            yield deeds.say("say.all_right")
        elif word in _WISH_FOR:
            talk.names[word] = name
            shown = talk.topic.on_show(deeds.now) if word in ("yes", "no") else said
            yield from self._do(_WISH_FOR[word], shown, deeds)
        elif word == OTHER:
            yield deeds.say("say.again")

    def _weigh(self, meaning: Meaning, deeds: Deeds) -> Iterator[Event]:
        talk, (word, name) = self._talk, meaning
        prompt = talk.topic.just_said(deeds.now)
        if talk.exchange and talk.exchange.model == ESCORT and word not in ("yes", "no", OTHER):
            talk.exchange = None
        talk.exchange = exchange = talk.exchange or self._open(word, prompt, deeds.now)
        if exchange is None:
            yield from self._give_up(deeds)
            return
        talk.names |= {word: name} if name else {}
        asked = exchange.asked
        verb, _, wish = talk.manager.choose(exchange, word).partition("_")
        confirmed = asked == f"verify_{wish}" and word == "yes"
        on_their_word = wish in _ON_THEIR_WORD or (wish in ANSWERS and deeds.asks_if_well(prompt))
        if word == "help" and wish != "help":
            verb, wish = "verify", "help"  # however likely the television is
        elif verb == "do" and on_their_word and not confirmed:
            verb = "verify"
        silences = sum(heard == NOTHING for _, heard in exchange.turns)
        if verb == "do" and (word != NOTHING or wish == "help"):
            yield from self._do(wish, prompt, deeds, confirmed=confirmed)
        elif verb == "do" or silences >= _MOST_SILENCES or len(exchange.turns) >= _MOST_TURNS:
            yield from self._give_up(deeds)
        elif verb in ("verify", "ask"):
            yield self._ask(exchange, wish if verb == "verify" else "", prompt, deeds)
        else:
            exchange.asked, talk.until = conversation.WAIT, deeds.now + _REPORT_WITHIN

    def _open(self, word: str, prompt: Delivery | None, now: float) -> Exchange | None:
        talk = self._talk
        if word == NOTHING or (word == OTHER and not talk.unanswered):
            return None
        if _WISH_FOR.get(word) in ANSWERS and not prompt:
            return None
        television = now < talk.chatter + _TELEVISION_LASTS
        leading = prompt and prompt.lead_to and prompt.voice is Voice.ROBOT
        if leading and word in ("yes", "no"):
            return Exchange(ESCORT, escort.opening(questions=False))
        opening = conversation.opening(prompted=bool(prompt), television=television)
        return Exchange(CONVERSATION, opening)

    def _ask(self, exchange: Exchange, wish: str, prompt: Delivery | None, deeds: Deeds) -> Event:
        talk = self._talk
        talk.until = deeds.now + _REPORT_WITHIN
        if not wish or (wish in ("go", "call") and wish not in talk.names):
            exchange.asked = conversation.ASK_AGAIN
            return deeds.say("say.again", question=True)
        exchange.asked, name = f"verify_{wish}", talk.names.get(wish, "")
        if wish == "done" and prompt and prompt.concern is Concern.MEDICATION:
            wish = "pills_taken"
        return deeds.say(f"ask.{wish}", question=True, room=name, contact=name)

    def _do(
        self, wish: str, prompt: Delivery | None, deeds: Deeds, *, confirmed: bool = False
    ) -> Iterator[Event]:
        talk = self._talk
        made = list(deeds.do(wish, talk.names.get(wish, ""), prompt))
        self._end()
        if wish in ANSWERS or wish == "pills_taken":
            talk.topic.forget()
        if wish == "unwell":
            opening = {"help": 1.0, conversation.QUIET: 1.0}
            talk.exchange = Exchange(CONVERSATION, opening, "verify_help")
            talk.until = deeds.now + _REPORT_WITHIN
        yield from made
        if confirmed:
            yield SignOfLife(deeds.now)

    def _give_up(self, deeds: Deeds) -> Iterator[Event]:
        """Someone who calls for help may then be unable to answer."""
        talk, exchange = self._talk, self._talk.exchange
        if talk.unanswered:
            yield outcome(talk.unanswered, deeds.now, "silence", "No answer was heard.")
        cried = exchange and any(heard == "help" for _, heard in exchange.turns)
        if exchange and cried and talk.manager.likeliest(exchange) == "help":
            yield from deeds.do("help", "", None)
        self._end()

    def _end(self) -> None:
        talk = self._talk
        if talk.exchange:
            talk.manager.learn(talk.exchange)
        talk.exchange, talk.until, talk.unanswered, talk.names = None, None, None, {}

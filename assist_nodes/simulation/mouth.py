"""The resident's spoken answers, as a microphone that sometimes mishears would report them."""

from random import Random

from assist_nodes.careplan.model import CarePlan
from assist_nodes.dialogue.phrases import Phrases
from assist_nodes.events.base import MINUTE, NEVER
from assist_nodes.events.talk import OTHER_SPEECH, SILENCE, Channel, Heard, Remark

_THINKS = 4.0  # seconds from a question to its answer
_MICROPHONE_WAITS = 15.0
_KEEPS_IN_MIND = MINUTE
_WISHES = {"yes": ("agree", "bring"), "no": ("refuse", "release"), "done": ("done", "pills_taken")}


class Mouth:
    def __init__(self, plan: CarePlan, misheard: float, rng: Random) -> None:
        self._words, self._misheard, self._rng = plan.words, misheard, rng
        self._phrases = list(Phrases(plan).meanings)
        self._coming: list[tuple[float, str]] = []  # when, and a key of the wording under `hear`
        self._last = -NEVER, ""

    def next_wake(self) -> float:
        return min((when for when, _ in self._coming), default=NEVER)

    def collect(self, now: float) -> list[Heard]:
        due = [word for when, word in self._coming if when <= now]
        self._coming = [(when, word) for when, word in self._coming if when > now]
        return [Heard(now, self._as_heard(word), Channel.SPEECH) for word in due]

    def prompted(self, now: float) -> None:
        self._speak(now + _MICROPHONE_WAITS, SILENCE)

    def say(self, when: float, word: str) -> None:
        self._last = when, word
        self._speak(when, word)

    def answer(self, remark: Remark) -> None:
        """They know what they meant, and so whether a question has it right."""
        if remark.question:
            when, meant = self._last
            meant = meant if remark.time < when + _KEEPS_IN_MIND else SILENCE
            right = [self._words.texts.get(f"ask.{w}") for w in _WISHES.get(meant, (meant,))]
            word = "yes" if remark.text in right else "no"
            again = remark.text == self._words.texts["say.again"]
            self._speak(remark.time + _THINKS, meant if again else word)

    def _speak(self, when: float, word: str) -> None:
        silences = [(at, w) for at, w in self._coming if w == SILENCE and at > when - MINUTE]
        if word == SILENCE or any(when <= at for at, _ in silences):
            self._coming = [each for each in self._coming if each not in silences]
        self._coming.append((when, word))

    def _as_heard(self, word: str) -> str:
        if word == SILENCE:
            return word
        if self._rng.random() >= self._misheard:
            return self._words.each(f"hear.{word}")[0]
        return self._rng.choice([OTHER_SPEECH, self._rng.choice(self._phrases)])

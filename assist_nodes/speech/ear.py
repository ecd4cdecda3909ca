"""Turns a microphone's stream into what was heard. It holds a few seconds of sound, in memory."""

from collections.abc import Callable

from assist_nodes.events.talk import OTHER_SPEECH, SILENCE
from assist_nodes.speech.recogniser import RATE

FRAME = 0.03  # seconds
FRAME_BYTES = 2 * round(RATE * FRAME)
ANSWER_WITHIN = 10.0  # seconds of quiet that count as no answer
_LONGEST = 5.0  # seconds; no phrase is longer
_CHATTER_EVERY = 30.0  # seconds between two reports of speech that is not for the assistant


class Ear:
    def __init__(self, read: Callable[[bytes], str]) -> None:
        self._read = read
        self._time = 0.0  # seconds of sound so far
        self._answer_by: float | None = None
        self._chatter_at = -_CHATTER_EVERY
        self._rambling = False  # the rest of a long utterance is no phrase either
        self._forget()

    def expect_answer(self) -> None:
        self._answer_by = self._time + ANSWER_WITHIN

    def hear(self, frame: bytes, *, own_voice: bool = False) -> str | None:
        """Take one frame. Returns a phrase, OTHER_SPEECH or SILENCE when there is news."""
        self._time += FRAME
        if own_voice:
            self._answer_by = None
            if self._sound or self._endpointer.in_speech:
                self._forget()
            return None
        self._sound += self._endpointer.process(frame) or b""
        too_long = len(self._sound) > 2 * RATE * _LONGEST
        if too_long or (self._sound and not self._endpointer.in_speech):
            text = OTHER_SPEECH if too_long or self._rambling else self._read(bytes(self._sound))
            self._sound.clear()
            self._rambling = too_long and self._endpointer.in_speech
            return self._news(text)
        if self._answer_by is not None and self._time > self._answer_by and not self._sound:
            return self._news(SILENCE)
        return None

    def _news(self, text: str) -> str | None:
        awaited, self._answer_by = self._answer_by is not None, None
        if text == OTHER_SPEECH:
            if not awaited and self._time < self._chatter_at + _CHATTER_EVERY:
                return None
            self._chatter_at = self._time
        return text

    def _forget(self) -> None:
        from pocketsphinx import Endpointer, Vad

        self._endpointer = Endpointer(0.36, 0.75, Vad.MEDIUM_STRICT, RATE, FRAME)
        self._sound = bytearray()
        self._rambling = False

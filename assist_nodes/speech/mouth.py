"""Says one thing at a time through a playing program, such as `aplay`, the most urgent first."""

import logging
import subprocess
import threading
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from queue import PriorityQueue

from assist_nodes.events.prompts import Outcome
from assist_nodes.speech.microphone import Microphone

log = logging.getLogger(__name__)

_LONGEST = 120.0  # seconds for one sound
_MUTE = "The loudspeaker does not work."


@dataclass(frozen=True)
class Line:
    text: str
    wanted: Callable[[], bool]  # asked once the sound is ready to play
    said: Callable[[Outcome], None] = lambda _: None
    question: bool = True
    urgent: bool = False


class Mouth:
    def __init__(
        self,
        command: Sequence[str],
        sounds: Callable[[str], Iterable[bytes]],
        microphone: Microphone | None,
    ) -> None:
        self.problem = ""
        self._command, self._sounds, self._microphone = command, sounds, microphone
        self._lines: PriorityQueue[tuple[bool, int, Line]] = PriorityQueue()
        self._order = count()
        threading.Thread(target=self._run, daemon=True).start()

    def say(self, line: Line) -> None:
        self._lines.put((not line.urgent, next(self._order), line))

    def _run(self) -> None:
        while True:
            *_, line = self._lines.get()
            try:
                outcome = self._speak(line)
            except Exception as error:  # whatever a voice raises, the next line must be tried
                log.warning("%s %s", _MUTE, error)
                outcome, self.problem = Outcome.FAILED, _MUTE
            line.said(outcome)

    def _speak(self, line: Line) -> Outcome:
        sounds, played = list(self._sounds(line.text)), False
        if not line.wanted():
            return Outcome.DROPPED
        self._ignore(_LONGEST * len(sounds), question=False)
        try:
            for sound in sounds:
                subprocess.run(self._command, input=sound, check=True, timeout=_LONGEST)
            played, self.problem = True, ""
        finally:
            self._ignore(0.0, question=played and line.question)
        return Outcome.SPOKEN

    def _ignore(self, seconds: float, *, question: bool) -> None:
        if self._microphone:
            self._microphone.ignore("loudspeaker", seconds, question=question)

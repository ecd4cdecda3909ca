"""Listens to a recording program, such as `arecord`, and starts it again if it stops."""

import logging
import subprocess
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from queue import Full, Queue

from assist_nodes.speech.ear import FRAME, FRAME_BYTES, Ear

log = logging.getLogger(__name__)

_AGAIN_AFTER = 5.0
_STALLED_AFTER = 10.0
_BACKLOG = 10.0  # seconds of sound that may wait for the recogniser
_ECHO = 0.4  # seconds for which a room and the sound buffers keep a voice


class Microphone:
    """Each frame is marked as it is read, so that a slow recogniser never hears the own voice."""

    def __init__(self, command: Sequence[str], ear: Ear, report: Callable[[str], None]) -> None:
        self.ear = ear
        self._command, self._report = command, report
        self._frames: Queue[tuple[bytes, bool, bool]] = Queue(round(_BACKLOG / FRAME))
        self._stopped = threading.Event()
        self._process: subprocess.Popen[bytes] | None = None
        self._voices: dict[str, float] = {}  # when each of the assistant's voices is quiet again
        self._question = False
        self._last_frame = time.monotonic()
        self._threads = [
            threading.Thread(target=w, daemon=True) for w in (self._read, self._listen)
        ]

    @property
    def problem(self) -> str:
        stalled = time.monotonic() > self._last_frame + _STALLED_AFTER
        deaf = stalled or not all(thread.is_alive() for thread in self._threads)
        return "The microphone does not work, so nothing that is said is heard." * deaf

    def start(self) -> None:
        for thread in self._threads:
            thread.start()

    def ignore(self, voice: str, seconds: float, *, question: bool = False) -> None:
        """That voice goes on for `seconds`. After a `question`, silence is news too."""
        self._voices = self._voices | {voice: time.monotonic() + seconds + _ECHO}
        self._question = question

    def stop(self) -> None:
        self._stopped.set()
        if self._process:
            self._process.kill()

    def _read(self) -> None:
        while not self._stopped.is_set():
            try:
                self._record()
            except OSError as error:
                log.warning("the microphone's program cannot be run: %s", error)
            self._stopped.wait(_AGAIN_AFTER)

    def _record(self) -> None:
        with subprocess.Popen(self._command, stdout=subprocess.PIPE) as self._process:
            sound = self._process.stdout
            while sound and len(frame := sound.read(FRAME_BYTES)) == FRAME_BYTES:
                now = self._last_frame = time.monotonic()
                own = any(now < quiet for quiet in self._voices.values())
                asked = self._question and not own
                self._question &= not asked
                with suppress(Full):
                    self._frames.put_nowait((frame, own, asked))

    def _listen(self) -> None:
        while not self._stopped.is_set():
            frame, own, asked = self._frames.get()
            if asked:
                self.ear.expect_answer()
            if (text := self.ear.hear(frame, own_voice=own)) is not None:
                self._report(text)

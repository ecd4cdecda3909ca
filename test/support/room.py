"""A room's air, as a microphone and a loudspeaker program: `room.py record|play FOLDER`.

A `.raw` file in the folder is heard once, in real time. So is all that is played, loud and clear.
"""

import os
import sys
import time
from pathlib import Path

import numpy as np

RATE, FRAME = 16_000, 480


def utter(folder, sound):
    (draft := folder / f"{time.time_ns()}.draft").write_bytes(sound)
    draft.replace(draft.with_suffix(".raw"))


def record(folder):
    rng, waiting, due = np.random.default_rng(0), b"", time.monotonic()
    while not (folder / "unplugged").exists():
        for file in sorted(folder.glob("*.raw")):
            waiting += file.read_bytes()
            file.unlink()
        frame, waiting = waiting[: 2 * FRAME], waiting[2 * FRAME :]
        os.write(1, frame + rng.normal(0, 20, FRAME - len(frame) // 2).astype("<i2").tobytes())
        due += FRAME / RATE
        time.sleep(max(due - time.monotonic(), 0))


def play(folder):
    wav = sys.stdin.buffer.read()
    sound, rate = np.frombuffer(wav[44:], "<i2"), int.from_bytes(wav[24:28], "little")
    sound = np.interp(np.arange(0, len(sound), rate / RATE), np.arange(len(sound)), sound)
    utter(folder, sound.astype("<i2").tobytes())
    time.sleep(len(sound) / RATE)
    (folder / f"{time.time_ns()}.played").touch()


if __name__ == "__main__":
    {"record": record, "play": play}[sys.argv[1]](Path(sys.argv[2]))

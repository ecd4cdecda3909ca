"""Text to WAV: by espeak-ng, by Piper, or from a family member's recording."""

import io
import logging
import re
import subprocess
import wave
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path

from assist_nodes.errors import InputError

log = logging.getLogger(__name__)

Synthesiser = Callable[[str], bytes]

_WORDS_A_MINUTE = 140  # slower than espeak-ng's 175, for older ears
_PIPER_SLOWNESS = 1.15
_GIVE_UP_AFTER = 30.0


def synthesiser(voice: str) -> Synthesiser:
    """`voice` is the name of one of espeak-ng's, or the path of a Piper `.onnx` file."""
    speak = _piper(Path(voice).expanduser()) if voice.endswith(".onnx") else partial(espeak, voice)
    try:
        speak("test")
    except (OSError, subprocess.SubprocessError):
        problem = f"espeak-ng cannot speak as {voice!r}. Install it, and see `espeak-ng --voices`."
        raise InputError(problem) from None
    return speak


def espeak(voice: str, text: str) -> bytes:
    command = ["espeak-ng", "--stdout", "--stdin", "-v", voice, "-s", str(_WORDS_A_MINUTE)]
    sayable = text.replace("[[", "[ [").encode()  # two brackets would start phoneme codes
    return subprocess.run(
        command, input=sayable, capture_output=True, check=True, timeout=_GIVE_UP_AFTER
    ).stdout


def sounds(text: str, speak: Synthesiser, recordings: Mapping[str, Path]) -> Iterator[bytes]:
    """A recording stands in for its own whole sentence only, and so never says the wrong thing."""
    ordered = sorted(recordings, key=len, reverse=True)
    groups = "|".join(f"({re.escape(one.rstrip('.!?'))})" for one in ordered)
    said = 0
    pattern = rf"(?:^|(?<=[.!?] ))(?:{groups})(?:[.!?]+(?!\S)|$)"
    for match in re.finditer(pattern, text, re.IGNORECASE) if recordings else ():
        if recorded := _recorded(recordings[ordered[(match.lastindex or 1) - 1]]):
            if before := text[said : match.start()].strip():
                yield speak(before)
            yield recorded
            said = match.end()
    if rest := text[said:].strip():
        yield speak(rest)


def _recorded(path: Path) -> bytes:
    try:
        with wave.open(io.BytesIO(sound := path.read_bytes())):
            return sound
    except (OSError, EOFError, wave.Error) as error:
        log.warning("%s is not a PCM WAV file, so the usual voice says it: %s", path, error)
        return b""


def _piper(model: Path) -> Synthesiser:
    try:
        from piper import PiperVoice, SynthesisConfig

        voice = PiperVoice.load(model)
    except ImportError:
        raise InputError("Piper is not installed. Run `pip install piper-tts`.") from None
    except Exception as error:  # onnxruntime's errors have no common base
        raise InputError(f"this Piper voice cannot be loaded: {error}", file=model) from None

    def speak(text: str) -> bytes:
        with wave.open(sound := io.BytesIO(), "wb") as file:
            voice.synthesize_wav(text, file, SynthesisConfig(length_scale=_PIPER_SLOWNESS))
        return sound.getvalue()

    return speak

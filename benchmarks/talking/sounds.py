"""Synthetic speakers in a noisy room."""

import io
import wave

import numpy as np
from scipy.signal import lfilter, resample_poly

from assist_nodes.speech.ear import FRAME_BYTES, Ear
from assist_nodes.speech.recogniser import RATE

_LOUDNESS = 2000.0  # the RMS of speech, in 16-bit steps

# Made up, in the manner of daytime television. Some come close to a phrase on purpose.
TELEVISION = (
    "The minister said that talks would go on next week.",
    "Add the flour and stir until it is smooth.",
    "What a goal that was.",
    "I never wanted it to end like this.",
    "Our next guest has written eleven books.",
    "That is the wrong answer.",
    "Prices start at just nine ninety nine.",
    "He went to the station alone.",
    "Nobody could help him that night.",
    "Call now for your free brochure.",
    "Welcome back.",
    "Rain will spread from the west by evening.",
    "Where did you put the money?",
    "She took them to the seaside.",
    "It is worth about two hundred pounds.",
    "Absolutely.",
    "Tell me about your garden.",
    "We will be right back after the break.",
    "Why would anyone do that?",
    "Good heavens.",
)


def samples(wav: bytes) -> np.ndarray:
    """At the recogniser's rate, and at one loudness."""
    with wave.open(io.BytesIO(wav)) as file:
        sound = np.frombuffer(file.readframes(file.getnframes()), "<i2").astype(float)
        sound = resample_poly(sound, RATE, file.getframerate())
    return sound * _LOUDNESS / sound[abs(sound) > 100].std()


def in_a_room(speech: np.ndarray, snr: float, rng: np.random.Generator) -> bytes:
    """With a second before and after it, in low-pitched noise `snr` decibels below the speech."""
    sound = np.pad(speech, RATE)
    noise = lfilter([1.0], [1.0, -0.9], rng.normal(size=len(sound)))
    sound = sound + noise * _LOUDNESS / noise.std() / 10 ** (snr / 20)
    return sound.clip(-32768, 32767).astype("<i2").tobytes()


def heard_in(sound: bytes, ear: Ear) -> list[str]:
    starts = range(0, len(sound) - FRAME_BYTES + 1, FRAME_BYTES)
    news = (ear.hear(sound[start : start + FRAME_BYTES]) for start in starts)
    return [text for text in news if text is not None]

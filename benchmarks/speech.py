"""How synthetic voices in noise are heard: the first numbers of the dialogue's observation model.

The recogniser was tuned on other voices. More voices can be named: espeak-ng's, or Piper files.
"""

import argparse
import sys
import time
from collections import Counter
from dataclasses import asdict

import numpy as np

from assist_nodes.careplan.loader import load_plan
from assist_nodes.dialogue.models.hearing import LEVELS
from assist_nodes.dialogue.phrases import NOTHING, OTHER, Phrases
from assist_nodes.resources import CONFIG
from assist_nodes.speech.ear import Ear
from assist_nodes.speech.recogniser import RATE, Recogniser
from assist_nodes.speech.synthesis import synthesiser
from benchmarks.talking.sounds import TELEVISION, heard_in, in_a_room, samples

VOICES = ("en-us+m2", "en-us+m7", "en-us+f2", "en-us+f4", "en-gb+m3", "en-gb-x-rp+f1")
NOISE = (25.0, 15.0)  # decibels below the speech
SAYINGS_A_WORD = 2
TOLERANCE = 0.03


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("voices", nargs="*", default=VOICES)
    voices = parser.parse_args().voices
    phrases, rng = Phrases(load_plan(CONFIG / "care.yaml")), np.random.default_rng(0)
    recogniser, sayings = Recogniser(phrases), {}
    for phrase, meaning in phrases.meanings.items():
        sayings.setdefault(meaning.word, []).append(phrase)
    fates, work, length = Counter(), 0.0, 0.0
    for voice in voices:
        speak = synthesiser(voice)
        said = [text for each in sayings.values() for text in rng.choice(each, SAYINGS_A_WORD)]
        for text in [*said, *TELEVISION]:
            speech, meant = samples(speak(text)), phrases.meaning(text)
            for snr in NOISE:
                sound, began = in_a_room(speech, snr, rng), time.process_time()
                heard = phrases.meaning(" ".join(heard_in(sound, Ear(recogniser.read))))
                work, length = work + time.process_time() - began, length + len(speech) / RATE
                caught = heard.word not in (OTHER, NOTHING)
                if text in TELEVISION:
                    fates.update(["chatter", *["imagined"] * caught])
                else:
                    fates.update(
                        ["phrases", "lost" if not caught else "confused" * (heard != meant)]
                    )
    print(f"{fates['phrases']} phrases and {fates['chatter']} other sentences")
    print(f"{work / length:.3f} s of CPU for a second of speech")
    missed = False
    for fate, assumed in asdict(LEVELS["clear"]).items():
        share = fates[fate] / fates["chatter" if fate == "imagined" else "phrases"]
        off = voices == VOICES and abs(share - assumed) > TOLERANCE
        print(f"{fate:10}{share:7.1%}   the model assumes {assumed:.0%}{'   MISSED' * off}")
        missed |= off
    sys.exit(missed)


if __name__ == "__main__":
    main()

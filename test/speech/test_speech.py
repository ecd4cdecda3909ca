"""Real synthesis and real recognition, with voices that nothing was tuned on."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from assist_nodes.careplan.loader import load_plan
from assist_nodes.dialogue.phrases import Phrases
from assist_nodes.errors import InputError
from assist_nodes.events.talk import OTHER_SPEECH, SILENCE
from assist_nodes.resources import CONFIG
from assist_nodes.speech.ear import FRAME_BYTES, Ear
from assist_nodes.speech.recogniser import Recogniser
from assist_nodes.speech.synthesis import espeak, sounds, synthesiser
from benchmarks.talking.sounds import TELEVISION, heard_in, in_a_room, samples
from test.support.scenario import HOME, make_plan

pytest.importorskip("pocketsphinx", reason="run `make speech`")
pytestmark = pytest.mark.skipif(not shutil.which("espeak-ng"), reason="espeak-ng is not installed")

PHRASES = Phrases(load_plan(CONFIG / "care.yaml"))
VOICE = "en-us+m1"


def spoken(text, voice=VOICE):
    return in_a_room(samples(espeak(voice, text)), 30, np.random.default_rng(0))


@pytest.fixture(scope="module")
def recogniser():
    return Recogniser(PHRASES)


@pytest.fixture
def ear(recogniser):
    return Ear(recogniser.read)


def test_most_phrases_are_understood_in_other_voices(recogniser):
    texts = ["what time is it", "call my daughter", "where are my pills", "move away", "yes"]
    right = [
        PHRASES.meaning(" ".join(heard_in(spoken(text, voice), Ear(recogniser.read))))
        == PHRASES.meaning(text)
        for text in texts
        for voice in (VOICE, "en-us+m4", "en-us+f1")
    ]
    assert sum(right) >= 11
    assert recogniser.unknown_words == []


def test_a_television_s_words_are_neither_kept_nor_reported_one_by_one(ear):
    assert heard_in(b"".join(map(spoken, TELEVISION[:5])), ear) == [OTHER_SPEECH]


def test_the_end_of_a_long_speech_is_no_phrase(ear):
    assert heard_in(spoken("and so " * 9 + "then he said to me call my daughter"), ear) == [
        OTHER_SPEECH
    ]


def test_silence_is_news_only_after_a_question(ear):
    quiet = in_a_room(np.zeros(160_000), 30, np.random.default_rng(0))
    assert heard_in(quiet, ear) == []
    ear.expect_answer()
    assert heard_in(quiet * 2, ear) == [SILENCE]


def test_its_own_voice_is_not_heard(ear):
    sound = spoken("what time is it")
    for start in range(0, len(sound) - FRAME_BYTES, FRAME_BYTES):
        assert ear.hear(sound[start : start + FRAME_BYTES], own_voice=True) is None
    assert heard_in(sound, ear) == ["what time is it"]


def test_a_name_that_cannot_be_pronounced_is_named(tmp_path):
    plan = make_plan(tmp_path, "", HOME.replace("centre", "xqzwy"))
    assert Recogniser(Phrases(plan)).unknown_words == ["xqzwy"]


@pytest.mark.parametrize(
    ("text", "played"),
    [
        ("Time to eat!", ["recording"]),
        ("Dad, just so. time to eat. Come.", ["Dad, just so.", "recording", "Come."]),
        ("It is not time to eat.", ["It is not time to eat."]),
        ("Time to eat less.", ["Time to eat less."]),
        ("Gone.", ["Gone."]),
    ],
)
def test_a_recording_stands_in_for_its_own_sentence_only(tmp_path, text, played):
    (file := tmp_path / "eat.wav").write_bytes(recording := espeak(VOICE, "eat"))
    made = sounds(text, str, {"Time to eat.": file, "Gone": Path("missing.wav")})
    assert ["recording" if each == recording else each for each in made] == played


def test_a_text_is_never_an_option():
    assert len(samples(espeak(VOICE, "--version"))) > 4000


@pytest.mark.parametrize("voice", ["zzzz", "missing.onnx"])
def test_a_voice_that_is_not_there_is_refused(voice):
    with pytest.raises(InputError):
        synthesiser(voice)

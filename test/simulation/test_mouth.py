from random import Random

import pytest

from assist_nodes.events.talk import SILENCE, Remark
from assist_nodes.simulation.mouth import Mouth


def said(mouth):
    return [heard.text for heard in mouth.collect(1e6)]


@pytest.mark.parametrize(
    ("question", "reply"),
    [("ask.pills_lost", "yes"), ("ask.help", "no"), ("say.again", "where are my pills")],
)
def test_they_confirm_only_what_they_meant(plan, question, reply):
    mouth = Mouth(plan, 0, Random(0))
    mouth.prompted(100)
    mouth.say(105, "pills_lost")
    assert said(mouth) == ["where are my pills"]
    mouth.answer(Remark(105, plan.words(question), question=True))
    assert said(mouth) == [reply]


def test_an_unanswered_prompt_is_reported_as_silence(plan):
    mouth = Mouth(plan, 1, Random(0))
    mouth.prompted(100)
    assert said(mouth) == [SILENCE]


def test_they_are_misheard_about_as_often_as_their_trait_says(plan):
    mouth = Mouth(plan, 0.2, Random(0))
    for second in range(500):
        mouth.say(second, "yes")
    assert 370 < said(mouth).count("yes") < 430

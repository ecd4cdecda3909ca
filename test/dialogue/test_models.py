import json
import subprocess
import sys

import pytest

from assist_nodes.dialogue import solving
from assist_nodes.dialogue.manager import CONVERSATION, ESCORT, Exchange, Manager, model_for
from assist_nodes.dialogue.models import conversation
from assist_nodes.dialogue.models.hearing import LEVELS


def exchange():
    return Exchange(CONVERSATION, conversation.opening(prompted=False, television=False))


def test_the_models_have_the_sizes_of_the_slides():
    escort = model_for(ESCORT, "clear")
    assert (len(escort.states), len(escort.actions), len(escort.observations)) == (288, 14, 15)
    assert len(model_for(CONVERSATION, "clear").states) == 20


def test_the_shipped_policies_are_those_of_the_models():
    """If this fails, run `python -m assist_nodes.dialogue.solving`."""
    assert json.loads(solving.SOLVED_FOR.read_text()) == solving.fingerprints()


def test_running_a_policy_loads_no_solver():
    code = (
        "import sys, assist_nodes.dialogue.stage, assist_nodes.dialogue.manager as m; m.warm_up(); "
        "print([name for name in ('scipy', 'numba') if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("word", ["help", "call", "pills_taken", "pills_lost", "go"])
def test_a_costly_wish_is_never_met_on_one_hearing(level, word):
    assert not Manager({level: 1.0}).choose(exchange(), word).startswith("do_")


@pytest.mark.parametrize("level", LEVELS)
def test_the_first_reply_is_never_about_another_wish(level):
    for name, wish in conversation.WISHES.items():
        action = Manager({level: 1.0}).choose(exchange(), wish.word)
        assert not wish.often or action in (f"do_{name}", f"verify_{name}", "ask_again")


def test_it_grows_more_careful_with_a_person_who_is_often_misheard_and_recovers():
    def talk(*words):
        for _ in range(15):
            one = exchange()
            for word in words:
                manager.choose(one, word)
            manager.learn(one)
        return manager.level, manager.choose(exchange(), "weather_now").startswith("do_")

    manager = Manager()
    assert talk("call", "yes") == ("clear", True)
    assert talk("call", "go", "done", "come") == ("hard", False)
    assert [talk("call", "yes") for _ in range(12)][-1][0] != "hard"

"""The conversation: 20 states, each what the person wants just now, after slide 52.

The slide's three people to phone and its places become `call` and `go`, which carry the name that
was heard, since a plan may have any number of either.
"""

from typing import NamedTuple

import numpy as np

from assist_nodes.dialogue.models.hearing import Chances, Hearing, row
from assist_nodes.dialogue.phrases import NOTHING, OTHER
from assist_nodes.solvers.pomdp.model import Pomdp

QUIET, TELEVISION = "quiet", "television"
WAIT, ASK_AGAIN = "wait", "ask_again"


class Wish(NamedTuple):
    word: str  # what the person says for it
    mistake: float  # the cost of doing it unasked
    often: float  # its weight when the person speaks first


WISHES = {
    "greet": Wish("greet", 4, 3),
    "goodnight": Wish("goodnight", 4, 1),
    "thanks": Wish("thanks", 4, 2),
    "time": Wish("time", 10, 4),
    "weather_now": Wish("weather_now", 10, 1),
    "weather_today": Wish("weather_today", 10, 1),
    "weather_tomorrow": Wish("weather_tomorrow", 10, 1),
    "come": Wish("come", 30, 1),
    "go": Wish("go", 30, 1),
    "pills_due": Wish("pills_due", 15, 1),
    "pills_lost": Wish("pills_lost", 40, 1),
    "pills_taken": Wish("pills_taken", 80, 1),
    "unwell": Wish("unwell", 10, 0.5),
    "help": Wish("help", 300, 0.5),
    "call": Wish("call", 150, 1),
    "agree": Wish("yes", 20, 0),
    "refuse": Wish("no", 20, 0),
    "done": Wish("done", 80, 0),
}
STATES = (QUIET, TELEVISION, *WISHES)
WORDS = tuple(wish.word for wish in WISHES.values())
OBSERVATIONS = (NOTHING, OTHER, *WORDS)
ACTIONS = (WAIT, ASK_AGAIN, *(f"{verb}_{wish}" for verb in ("do", "verify") for wish in WISHES))

_SERVED, _QUESTION, _INTRUSION, _NEGLECT, _DELAYED_HELP = 10.0, 1.0, 2.0, 4.0, 3.0
_REPETITION = 1.4  # saying it all again is harder than saying yes, and is often misheard again
_UNWELL_WANTS_HELP = 0.5


def opening(*, prompted: bool, television: bool) -> Chances:
    """What the person may want when a sound is heard, just after a prompt or out of the blue."""
    wishes = {name: wish.often for name, wish in WISHES.items()}
    if prompted:
        wishes |= {"agree": 14, "refuse": 7, "done": 4, "pills_taken": 4, "pills_lost": 3}
    total = sum(wishes.values())
    return wishes | {QUIET: 0.1 * total, TELEVISION: (10 if television else 0.3) * total}


def build(hearing: Hearing) -> Pomdp:
    said = [[row(_said(action, state), OBSERVATIONS) for state in STATES] for action in ACTIONS]
    return Pomdp.from_arrays(
        states=STATES,
        actions=ACTIONS,
        observations=OBSERVATIONS,
        transition=[[row(_next(action, state), STATES) for state in STATES] for action in ACTIONS],
        emission=np.array(said) @ hearing.matrix(OBSERVATIONS, WORDS),
        reward=[[_reward(action, state) for state in STATES] for action in ACTIONS],
        start=row(opening(prompted=True, television=False), STATES),
        discount=0.95,
    )


def _next(action: str, state: str) -> Chances:
    if action != f"do_{state}":
        return {state: 1}
    return (
        {"help": _UNWELL_WANTS_HELP, QUIET: 1 - _UNWELL_WANTS_HELP}
        if state == "unwell"
        else {QUIET: 1}
    )


def _said(action: str, state: str) -> Chances:
    """What is said after the action, in the state that it led to."""
    action = "verify_help" if action == "do_unwell" else action  # it offers help
    asked = action.startswith("verify_")
    if state == TELEVISION:
        return {OTHER: 0.85, NOTHING: 0.15}
    if state == QUIET:
        return {NOTHING: 0.6, "no": 0.3, OTHER: 0.1} if asked else {NOTHING: 0.8, OTHER: 0.2}
    word, mute = WISHES[state].word, 0.3 if state == "help" else 0.07
    if action == WAIT:
        return {word: 0.3, NOTHING: 0.7}
    if not asked:
        return {word: 0.9, NOTHING: 0.07, OTHER: 0.03}
    answer = "yes" if action == f"verify_{state}" else "no"
    return {word: 0.15, NOTHING: mute, OTHER: 0.03} | {answer: 0.75 + 0.15 * (answer == word)}


def _reward(action: str, state: str) -> float:
    if action == f"do_{state}":
        return _SERVED
    if action.startswith("do_"):
        cost = WISHES[action.removeprefix("do_")].mistake
    elif state in WISHES:
        cost = {WAIT: _NEGLECT, ASK_AGAIN: _REPETITION}.get(action, _QUESTION)
    else:
        cost = 0.0 if action == WAIT else _INTRUSION
    return -cost - _DELAYED_HELP * (state == "help")

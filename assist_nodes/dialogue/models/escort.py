"""Remind and escort: the 288 states, 14 actions and 15 observations of slides 47 and 53.

A reminder comes in, and the robot goes to the person's room, rings, tells them, answers any
question, takes them to physiotherapy if they want to go, and returns.
"""

from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from assist_nodes.dialogue.models.hearing import Chances, Hearing, row
from assist_nodes.dialogue.phrases import NOTHING, OTHER
from assist_nodes.solvers.pomdp.arrays import Floats
from assist_nodes.solvers.pomdp.model import Pomdp

NONE = "none"
_REMINDERS = ("physio", "vitamin", "checkup")
_QUESTIONS = ("time", "weather")


class State(NamedTuple):
    robot: str
    person: str
    attention: str
    motion: str  # where the person wants to be taken
    reminder: str
    question: str

    @property
    def together(self) -> bool:
        return self.robot == self.person and self.attention == "present"

    def __str__(self) -> str:
        return "-".join(self)


_STATES = [
    State(*features)
    for features in product(
        ("home", "room", "physio"),
        ("room", "physio"),
        ("absent", "present"),
        (NONE, "physio"),
        (NONE, *_REMINDERS),
        (NONE, *_QUESTIONS),
    )
]
STATES = tuple(map(str, _STATES))
WISHES = {"bring": "yes", "release": "no", "time": "time", "weather": "weather"}  # and their words
WORDS = (*WISHES.values(), "greet", "thanks")
OBSERVATIONS = (NOTHING, OTHER, *WORDS, "nobody", *_REMINDERS, "at_home", "at_room", "at_physio")
ACTIONS = (
    *("wait", "go_home", "go_to_room", "ring_bell", "remind", "ask_again"),
    *(f"{verb}_{wish}" for verb in ("do", "verify") for wish in WISHES),
)

_START = State("home", "room", "absent", NONE, NONE, NONE)
_NEW_REMINDER, _COMES_TO_THE_DOOR, _ASKS, _WANTS_TO_GO = 0.1, 0.8, 0.2, 0.7
_SERVED = {"bring": 20.0, "release": 5.0, "time": 10.0, "weather": 10.0}
_MISTAKE = {"bring": 80.0, "release": 60.0, "time": 30.0, "weather": 30.0}
_REMINDED, _STEP, _DRIVE, _RUDE = 20.0, 1.0, 2.0, 10.0


def opening(*, questions: bool) -> Chances:
    """Just after the reminder to go. Without `questions`, it is only a matter of yes or no."""
    told = State("room", "room", "present", NONE, NONE, NONE)
    asks = {NONE: 1 - 2 * _ASKS} | dict.fromkeys(_QUESTIONS, _ASKS * questions)
    return {
        str(told._replace(motion=motion, question=question)): going * asking
        for motion, going in (("physio", _WANTS_TO_GO), (NONE, 1 - _WANTS_TO_GO))
        for question, asking in asks.items()
    }


def build(hearing: Hearing) -> Pomdp:
    transition, said, reward = _tables()
    return Pomdp.from_arrays(
        states=STATES,
        actions=ACTIONS,
        observations=OBSERVATIONS,
        transition=transition,
        emission=said @ hearing.matrix(OBSERVATIONS, WORDS),
        reward=reward,
        start=row({str(_START): 1}, STATES),
        discount=0.95,
    )


@cache
def _tables() -> tuple[Floats, Floats, Floats]:
    place = {state: index for index, state in enumerate(_STATES)}
    transition = np.zeros((len(ACTIONS), len(STATES), len(STATES)))
    for (a, action), state in product(enumerate(ACTIONS), _STATES):
        for after, chance in _next(action, state):
            transition[a, place[state], place[after]] += chance
    said = [[row(_said(action, state), OBSERVATIONS) for state in _STATES] for action in ACTIONS]
    reward = [[_reward(action, state) for state in _STATES] for action in ACTIONS]
    return transition, np.array(said), np.array(reward)


def _wants(state: State, wish: str) -> bool:
    if wish == "release":
        return state.together and state.motion == state.reminder == state.question == NONE
    return state.together and (state.motion != NONE if wish == "bring" else state.question == wish)


def _next(action: str, state: State) -> list[tuple[State, float]]:
    change, wish = state._replace, action.removeprefix("do_")
    if action == "wait" and state.robot == "home" and state.reminder == NONE:
        new = [(change(reminder=reminder), _NEW_REMINDER) for reminder in _REMINDERS]
        return [*new, (state, 1 - len(new) * _NEW_REMINDER)]
    if action == "go_home":
        return [(_START._replace(reminder=state.reminder), 1)]
    if action == "go_to_room":
        return [(change(robot="room"), 1)]
    if action == "ring_bell" and state.robot == state.person and not state.together:
        came = change(attention="present")
        return [(came, _COMES_TO_THE_DOOR), (state, 1 - _COMES_TO_THE_DOOR)]
    if action == "remind" and state.together and state.reminder != NONE:
        going = _WANTS_TO_GO * (state.reminder == "physio")
        return [
            (change(reminder=NONE, motion=motion, question=question), moves * asks)
            for motion, moves in (("physio", going), (state.motion, 1 - going))
            for question, asks in ((state.question, 1 - 2 * _ASKS), *product(_QUESTIONS, [_ASKS]))
        ]
    if action == "do_release" and state.together:
        return [(change(attention="absent", motion=NONE, question=NONE), 1)]
    if action == "do_bring" and _wants(state, wish):
        return [(change(robot="physio", person="physio", motion=NONE), 1)]
    if wish in _QUESTIONS and _wants(state, wish):
        return [(change(question=NONE), 1)]
    return [(state, 1)]


def _said(action: str, state: State) -> Chances:
    if state.robot == "home" and state.reminder != NONE:
        return {state.reminder: 1}
    if state.robot == "home" or action in ("go_to_room", "do_bring"):
        return {f"at_{state.robot}": 1}
    if not state.together:
        return {"nobody": 0.9, NOTHING: 0.07, OTHER: 0.03}
    word = state.question if state.question != NONE else "yes" if state.motion != NONE else "no"
    rest = {NOTHING: 0.07, OTHER: 0.03, "nobody": 0.01}
    if action == "ring_bell":
        return {"greet": 0.9} | rest
    if action == "wait":
        return rest | {word: 0.3, NOTHING: 0.7}
    if action.startswith("verify_"):
        answer = "yes" if _wants(state, action.removeprefix("verify_")) else "no"
        return {answer: 0.9} | rest
    return {word: 0.8, "thanks": 0.1} | rest


def _reward(action: str, state: State) -> float:
    if action.startswith("do_"):
        wish = action.removeprefix("do_")
        return _SERVED[wish] if _wants(state, wish) else -_MISTAKE[wish]
    if action == "remind":
        return _REMINDED if state.together and state.reminder != NONE else -_RUDE
    if action in ("go_home", "go_to_room"):
        return -_DRIVE - _RUDE * state.together * (action == "go_home")
    if action == "wait":
        return -_STEP * ((state.robot != "home") + (state.reminder != NONE))
    return -_STEP

"""Runs the shipped policies, and learns how hard the person is to understand."""

from dataclasses import dataclass, field
from functools import cache
from math import log
from pathlib import Path

from assist_nodes.dialogue.models import conversation, escort
from assist_nodes.dialogue.models.hearing import LEVELS, Chances, row
from assist_nodes.resources import CONFIG
from assist_nodes.solvers.pomdp.arrays import Floats
from assist_nodes.solvers.pomdp.belief import predict, update
from assist_nodes.solvers.pomdp.executor import HierarchicalPolicy
from assist_nodes.solvers.pomdp.model import Pomdp

FOLDER = CONFIG / "dialogue"
CONVERSATION, ESCORT = "conversation", "escort"
BUILDERS = {CONVERSATION: conversation.build, ESCORT: escort.build}

_MEMORY = 0.98  # what an exchange's evidence still weighs after the next
_IMPOSSIBLE = 1e-9


@dataclass
class Exchange:
    """Its first word is taken as the reply to `ask_again`, which changes no state."""

    model: str
    opening: Chances
    asked: str = conversation.ASK_AGAIN
    turns: list[tuple[str, str]] = field(default_factory=list)  # action and observation


@dataclass
class Manager:
    evidence: dict[str, float] = field(default_factory=dict)  # a log-likelihood for each level

    @property
    def level(self) -> str:
        return max(LEVELS, key=lambda level: self.evidence.get(level, 0.0))

    def choose(self, exchange: Exchange, observation: str) -> str:
        """Take in the reply to the last action, and give the next."""
        exchange.turns.append((exchange.asked, observation))
        belief = _follow(model := model_for(exchange.model, self.level), exchange)[0]
        exchange.asked = model.actions[policy_for(exchange.model, self.level).action(belief)]
        return exchange.asked

    def likeliest(self, exchange: Exchange) -> str:
        model = model_for(exchange.model, self.level)
        return model.states[_follow(model, exchange)[0].argmax()]

    def learn(self, exchange: Exchange) -> None:
        """One word alone says nothing of how well it was heard."""
        for level in LEVELS if len(exchange.turns) > 1 else ():
            fit = _follow(model_for(exchange.model, level), exchange)[1]
            self.evidence[level] = _MEMORY * self.evidence.get(level, 0.0) + fit


@cache
def model_for(name: str, level: str) -> Pomdp:
    return BUILDERS[name](LEVELS[level])


@cache
def policy_for(name: str, level: str) -> HierarchicalPolicy:
    return HierarchicalPolicy.load(policy_file(name, level))


def policy_file(name: str, level: str) -> Path:
    return FOLDER / f"{name}-{level}.npz"


def warm_up() -> None:
    """So that the first turn is as quick as any other."""
    for name in BUILDERS:
        for level in LEVELS:
            model_for(name, level)
            policy_for(name, level)


def _follow(model: Pomdp, exchange: Exchange) -> tuple[Floats, float]:
    """The belief, and the log-likelihood of every reply after the first."""
    belief, fit = row(exchange.opening, model.states), 0.0
    for turn, (asked, heard) in enumerate(exchange.turns):
        action, observation = model.actions.index(asked), model.observations.index(heard)
        if turn:
            chance = predict(model, belief, action) @ model.emission[action, :, observation]
            fit += log(max(float(chance), _IMPOSSIBLE))
        belief = update(model, belief, action, observation)
    return belief, fit

"""Solves the shipped policies again: `python -m assist_nodes.dialogue.solving`."""

import hashlib
import json
import time
from itertools import product

import numpy as np

from assist_nodes.careplan.action_hierarchy import read_hierarchy
from assist_nodes.dialogue.manager import (
    BUILDERS,
    CONVERSATION,
    ESCORT,
    FOLDER,
    model_for,
    policy_file,
)
from assist_nodes.dialogue.models import conversation, escort
from assist_nodes.dialogue.models.hearing import LEVELS, row
from assist_nodes.solvers.pomdp.arrays import Floats
from assist_nodes.solvers.pomdp.belief import update
from assist_nodes.solvers.pomdp.hierarchical import (
    Abstraction,
    HierarchicalSolution,
    solve_hierarchy,
)
from assist_nodes.solvers.pomdp.hierarchy import Hierarchy
from assist_nodes.solvers.pomdp.model import Pomdp

SOLVED_FOR = FOLDER / "solved-for.json"
_EFFORT: dict[str, tuple[int, Abstraction]] = {CONVERSATION: (6, "exact"), ESCORT: (4, "coarse")}


def hierarchy_for(name: str, model: Pomdp) -> Hierarchy:
    return read_hierarchy(FOLDER / f"{name}.yaml", model)


def first_beliefs(name: str, model: Pomdp) -> Floats:
    """After each first word, in each kind of opening."""
    either = (False, True)
    if name == ESCORT:
        openings, words = [escort.opening(questions=q) for q in either], escort.WORDS
    else:
        kinds, words = product(either, either), conversation.WORDS
        openings = [conversation.opening(prompted=p, television=t) for p, t in kinds]
    listen = model.actions.index(conversation.ASK_AGAIN)
    return np.array(
        [
            update(model, row(opening, model.states), listen, model.observations.index(word))
            for opening, word in product(openings, words)
        ]
    )


def fingerprints() -> dict[str, str]:
    """Of all that each policy depends on."""
    prints = {}
    for name, level in product(BUILDERS, LEVELS):
        model = model_for(name, level)
        parts = model.fingerprint, hierarchy_for(name, model), first_beliefs(name, model).round(6)
        text = repr((*parts[:2], parts[2].tolist()))
        prints[policy_file(name, level).name] = hashlib.sha256(text.encode()).hexdigest()
    return prints


def solved(name: str, level: str, rng: np.random.Generator) -> HierarchicalSolution:
    """Its `seconds` are those of the processor."""
    model = model_for(name, level)
    rounds, abstraction = _EFFORT[name]
    return solve_hierarchy(
        model,
        hierarchy_for(name, model),
        rng=rng,
        rounds=rounds,
        beliefs=first_beliefs(name, model),
        abstraction=abstraction,
        clock=time.process_time,
    )


def main() -> None:
    for name, level in product(BUILDERS, LEVELS):
        solved(name, level, np.random.default_rng(0)).policy.save(policy_file(name, level))
    SOLVED_FOR.write_text(json.dumps(fingerprints(), indent=2) + "\n")


if __name__ == "__main__":
    main()

"""Reads a model in the format of Cassandra's pomdp-solve."""

from itertools import product
from math import prod
from pathlib import Path

import numpy as np

from assist_nodes.errors import InputError
from assist_nodes.solvers.pomdp.cassandra.preamble import (
    ANY,
    KEYWORDS,
    Axis,
    Preamble,
    read_preamble,
)
from assist_nodes.solvers.pomdp.cassandra.tables import Chances, Rewards
from assist_nodes.solvers.pomdp.cassandra.words import END, Words
from assist_nodes.solvers.pomdp.limits import MOST_CELLS
from assist_nodes.solvers.pomdp.model import Pomdp, Transitions, join


def read_pomdp(path: Path) -> Pomdp:
    """Costs become negative rewards. Raises InputError, with the line, for a malformed file."""
    words = Words(path)
    head = read_preamble(words)
    moves = Chances(words, "T", head, head.states)
    sights = Chances(words, "O", head, head.observations)
    rewards = Rewards(head)
    tables = {"T": moves, "t": moves, "O": sights, "o": sights}
    at = head.end
    while (word := words.all[at]) != END:
        if word in tables:
            at = _read_chances(words, at, tables[word], head)
        elif word in ("R", "r"):
            at = _read_rewards(words, at, rewards)
        elif word.lower() in KEYWORDS:
            raise words.error(at, f"`{word}` belongs above the tables.")
        else:
            hint = " The entry before has too many numbers." * (word[0] in "0123456789+-.")
            raise words.error(at, f"found {words.shown(at)} in place of `T:`, `O:` or `R:`.{hint}")
    transitions = Transitions(*moves.settle())
    emission = np.zeros((head.actions.size, head.states.size, head.observations.size))
    row, column, chance = sights.settle()
    emission.reshape(-1, head.observations.size)[row, column] = chance
    possible = np.count_nonzero(emission, axis=2)
    if possible[transitions.origin // head.states.size, transitions.target].sum() > MOST_CELLS:
        problem = f"T and O together give over {MOST_CELLS:,} possible outcomes, the limit."
        raise InputError(problem, file=path)
    return Pomdp(
        states=head.states.names,
        actions=head.actions.names,
        observations=head.observations.names,
        transitions=transitions,
        emission=emission,
        reward=rewards.expected(join(transitions, emission)) * (-1 if head.costs else 1),
        start=head.start,
        discount=head.discount,
    )


def _read_indices(words: Words, at: int, axes: tuple[Axis, ...]) -> tuple[list[int], int]:
    """The fields of `T: a : s`, and the place of the word after them."""
    text, indices = words.all, []
    at += 1
    for axis in axes:
        if text[at] != ":":
            break
        index = axis.index.get(text[at + 1])
        indices.append(axis.find(at + 1) if index is None else index)
        at += 2
    if not indices:
        raise words.error(at - 1, f"a colon is missing after {words.shown(at - 1)}.")
    if text[at] == ":":
        raise words.error(at, f"this has a colon too many. It takes up to {len(axes)} fields.")
    return indices, at


def _read_chances(words: Words, at: int, table: Chances, head: Preamble) -> int:
    indices, at = _read_indices(words, at, table.axes)
    if len(indices) == 3:
        table.set_cell(at, indices[0], indices[1], indices[2], words.number(at, 0, 1))
        return at + 1
    action, state = indices[0], indices[1] if indices[1:] else ANY
    width, keyword = table.axes[2].size, words.all[at].lower()
    if keyword == "uniform":
        table.set_cell(at, action, state, ANY, 1 / width)
    elif keyword == "identity" and len(indices) == 1 and width == head.states.size:
        table.set_identity(at, action)
    elif keyword == "reset" and table.letter == "T":
        table.set_rows(at, action, state, head.start)
    else:
        states = [state] if indices[1:] else range(head.states.size)
        rows = words.numbers(at, len(states) * width, 0, 1).reshape(-1, width)
        for number, (state, row) in enumerate(zip(states, rows, strict=True)):
            table.set_rows(at + number * width, action, state, row)
        return at + rows.size
    return at + 1


def _read_rewards(words: Words, at: int, table: Rewards) -> int:
    indices, at = _read_indices(words, at, table.axes)
    if len(indices) == 4:
        table.set_cell(at, indices, words.number(at))
        return at + 1
    if len(indices) == 1:
        raise words.error(at - 1, "a reward needs a state too, as in `R: listen : * : * : * -1`.")
    sizes = [axis.size for axis in table.axes[len(indices) :]]
    values = words.numbers(at, prod(sizes))
    for rest, value in zip(product(*map(range, sizes)), values.tolist(), strict=True):
        table.set_cell(at, [*indices, *rest], value)
    return at + len(values)

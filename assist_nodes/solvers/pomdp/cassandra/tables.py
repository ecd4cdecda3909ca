"""Tables written by statements with wildcards, in which a later statement overrides an earlier one.

Statements are only noted as they are read, each with its place in the file, and settled at the end.
"""

from math import prod

import numpy as np

from assist_nodes.solvers.pomdp.arrays import Floats, Ints, totals
from assist_nodes.solvers.pomdp.cassandra.preamble import ANY, SLACK, Axis, Preamble
from assist_nodes.solvers.pomdp.cassandra.words import Words
from assist_nodes.solvers.pomdp.dynamics import Outcomes
from assist_nodes.solvers.pomdp.limits import MOST_CELLS


class Chances:
    """T or O: a distribution over `columns` for each action and state."""

    def __init__(self, words: Words, letter: str, head: Preamble, columns: Axis) -> None:
        self._words, self.letter = words, letter
        self.axes = head.actions, head.states, columns
        self._states, self._width = head.states.size, columns.size
        self._replaced = np.full(head.actions.size * self._states, -1)
        self._singles: list[float] = []  # cell, chance, place, and so on
        self._blocks: list[Floats] = []
        self._written = 0

    def set_cell(self, at: int, action: int, state: int, column: int, chance: float) -> None:
        if action != ANY and state != ANY and column != ANY:
            self._singles += (action * self._states + state) * self._width + column, chance, at
        elif column == ANY:
            self.set_rows(at, action, state, np.full(self._width, chance))
        else:
            self._write(at, self._rows(at, action, state), np.array([column]), np.array([chance]))

    def set_rows(self, at: int, action: int, state: int, row: Floats) -> None:
        rows, columns = self._rows(at, action, state), np.flatnonzero(row)
        self._replaced[rows] = at
        self._write(at, rows, columns, row[columns])

    def set_identity(self, at: int, action: int) -> None:
        self._replaced[self._rows(at, action, ANY)] = at
        diagonal = np.arange(self._states) * (self._width + 1)
        self._write(at, self._rows(at, action, 0), diagonal, np.ones(self._states))

    def settle(self) -> tuple[Ints, Ints, Floats]:
        """The row, column and chance of each non-zero entry."""
        notes = np.concatenate([np.reshape(self._singles, (-1, 3)), *self._blocks])
        cell, chance, place = _latest(notes)
        row, column = np.divmod(cell, self._width)
        chance = chance * (place >= self._replaced[row])
        sums = totals(row, chance, len(self._replaced))
        for wrong in np.flatnonzero(abs(sums - 1) > SLACK)[:1]:
            at = max(self._replaced[wrong], place[row == wrong].max(initial=-1))
            action, state = divmod(int(wrong), self._states)
            name = f"`{self.letter}: {self.axes[0].names[action]} : {self.axes[1].names[state]}`"
            if at < 0:
                raise self._words.error(len(self._words.all), f"the file ends with no row {name}.")
            raise self._words.error(at, f"the row {name} sums to {sums[wrong]:g}, not 1.")
        used = chance > 0
        return row[used], column[used], (chance / sums[row])[used]

    def _rows(self, at: int, action: int, state: int) -> Ints:
        actions = np.arange(self.axes[0].size) if action == ANY else np.array([action])
        states = np.arange(self._states) if state == ANY else np.array([state])
        self._count(at, len(actions) * len(states) // 10)  # clearing a row is cheap, but not free
        return np.add.outer(actions * self._states, states).ravel()

    def _write(self, at: int, rows: Ints, columns: Ints, chances: Floats) -> None:
        self._count(at, len(rows) * len(columns))
        block = np.empty((len(rows), len(columns), 3))
        block[..., 0] = np.add.outer(rows * self._width, columns)
        block[..., 1], block[..., 2] = chances, at
        self._blocks.append(block.reshape(-1, 3))

    def _count(self, at: int, cells: int) -> None:
        self._written += cells
        if self._written > MOST_CELLS:
            problem = f"this takes `{self.letter}` over the limit of {MOST_CELLS:,} entries."
            raise self._words.error(at, problem)


class Rewards:
    """R(a, s, s', z). Wildcards are never written out, since only possible outcomes matter."""

    def __init__(self, head: Preamble) -> None:
        self.axes = head.actions, head.states, head.states, head.observations
        self._notes: list[float] = []  # four indices, the reward, the place, and so on

    def set_cell(self, at: int, indices: list[int], reward: float) -> None:
        self._notes += *indices, reward, at

    def expected(self, outcomes: Outcomes) -> Floats:
        """R(a, s): the mean over next states and observations."""
        sizes = [axis.size for axis in self.axes]
        notes = np.reshape(self._notes, (-1, 6))
        strides = np.array([prod(sizes[axis + 1 :]) for axis in range(4)])
        indices = *np.divmod(outcomes.origin, sizes[1]), outcomes.target, outcomes.observation
        reward, newest = np.zeros(len(outcomes.chance)), np.full(len(outcomes.chance), -1)
        patterns = (notes[:, :4] != ANY) @ (1 << np.arange(4))
        for pattern in np.unique(patterns):
            own, weights = notes[patterns == pattern], strides * (pattern >> np.arange(4) & 1)
            cell, value, place = _latest(np.column_stack([own[:, :4] @ weights, own[:, 4:]]))
            wanted = sum(index * weight for index, weight in zip(indices, weights, strict=True))
            found = np.searchsorted(cell, wanted).clip(max=len(cell) - 1)
            newer = (cell[found] == wanted) & (place[found] > newest)
            reward[newer], newest[newer] = value[found[newer]], place[found[newer]]
        means = totals(outcomes.origin, outcomes.chance * reward, sizes[0] * sizes[1])
        return means.reshape(sizes[:2])


def _latest(notes: Floats) -> tuple[Ints, Floats, Ints]:
    """From rows of (cell, value, place), the last one for each cell, in the order of the cells."""
    cell, value, place = notes[np.lexsort((notes[:, 2], notes[:, 0]))].T
    last = np.diff(cell, append=np.inf) > 0
    return cell[last].astype(int), value[last], place[last].astype(int)

"""The building domain of Kim, "Applying Abstract Markov Decision Process on Building Domain".

An agent walks a square map and puts blocks on the cells beside it, each on the ground or on
another block. It cannot walk through what it has built. Every action costs 1. Illegal actions are
left out, since they only cost more, and so is the reward at the end, which every plan gets.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from assist_nodes.solvers.abstract_mdp import AbstractMdp
from assist_nodes.solvers.mdp import Choice

Cell = tuple[int, int]
_STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))
_DETOUR = 4
# The heights of the columns. Six blocks are the paper's own example; it does not print the others.
_HEIGHTS = {3: (2, 1), 6: (3, 2, 1), 12: (3, 3, 2, 2, 1, 1)}


class Site(NamedTuple):
    agent: Cell
    heights: tuple[int, ...]


class Move(NamedTuple):
    to: Cell


class Put(NamedTuple):
    column: int


@dataclass(frozen=True)
class Blueprint:
    size: int
    columns: tuple[Cell, ...]
    heights: tuple[int, ...]

    def after(self, site: Site, action: Move | Put) -> Site:
        if isinstance(action, Move):
            return Site(action.to, site.heights)
        heights = list(site.heights)
        heights[action.column] += 1
        return Site(site.agent, tuple(heights))

    def moved_on(self, site: Site, stance: Cell) -> Site:
        """With the columns beside the agent finished, except one on which it is to stand next."""
        heights = (
            full if _apart(at, site.agent) == 1 and at != stance else now
            for at, now, full in zip(self.columns, site.heights, self.heights, strict=True)
        )
        return Site(stance, tuple(heights))


def draw(blocks: int, size: int, rng: Random) -> tuple[Blueprint, Site]:
    """A building two cells deep, clear of the map's edge, and a random place to start."""
    heights = rng.sample(_HEIGHTS[blocks], len(_HEIGHTS[blocks]))
    x, y = rng.randint(1, size - 4), rng.randint(1, size - 3)
    columns = tuple((x + n // 2, y + n % 2) for n in range(len(heights)))
    start = rng.randrange(size), rng.randrange(size)
    return Blueprint(size, columns, tuple(heights)), Site(start, (0,) * len(heights))


class BuildUpTo(AbstractMdp[Site, Site, Move | Put]):
    """Primitive actions until the columns are as high as wanted. In full, it is the flat MDP."""

    def __init__(self, blueprint: Blueprint, wanted: tuple[int, ...]) -> None:
        self._blueprint, self._wanted = blueprint, wanted

    def project(self, ground: Site) -> Site:
        return ground

    def is_goal(self, state: Site) -> bool:
        return state.heights == self._wanted

    def choices(self, state: Site) -> Iterator[Choice[Site, Move | Put]]:
        plan, (x, y) = self._blueprint, state.agent
        for cell in ((x + dx, y + dy) for dx, dy in _STEPS):
            column = plan.columns.index(cell) if cell in plan.columns else None
            actions: list[Move | Put] = []
            if column is not None and state.heights[column] < self._wanted[column]:
                actions.append(Put(column))
            if (
                min(cell) >= 0
                and max(cell) < plan.size
                and (column is None or not state.heights[column])
            ):
                actions.append(Move(cell))
            for action in actions:
                yield Choice(action, 1.0, ((plan.after(state, action), 1.0),))

    def bounds(self, state: Site) -> tuple[float, float]:
        """Every block, and the walk to the farthest column; or a walk round the map for each."""
        plan = self._blueprint
        left = [want - have for want, have in zip(self._wanted, state.heights, strict=True)]
        walks = [_apart(state.agent, at) - 1 for at, n in zip(plan.columns, left, strict=True) if n]
        return sum(left) + max(*walks, 0), sum(left) * (4 * plan.size + 1)


class ByFloors(AbstractMdp[Site, int, int]):
    """The paper's hierarchy: the root builds one floor after another."""

    def __init__(self, blueprint: Blueprint) -> None:
        self._blueprint = blueprint

    def project(self, ground: Site) -> int:
        pairs = zip(ground.heights, self._blueprint.heights, strict=True)
        return min((have for have, want in pairs if have < want), default=3)

    def is_goal(self, state: int) -> bool:
        return state >= max(self._blueprint.heights)

    def choices(self, state: int) -> Iterator[Choice[int, int]]:
        yield Choice(state, 1.0, ((state + 1, 1.0),))

    def bounds(self, state: int) -> tuple[float, float]:
        return 1, 3

    def subtask(self, action: int, ground: Site) -> BuildUpTo:
        wanted = tuple(min(height, action + 1) for height in self._blueprint.heights)
        return BuildUpTo(self._blueprint, wanted)


class MoveOn(BuildUpTo):
    """Finish the columns beside the agent, and then walk to the next stance."""

    def __init__(self, blueprint: Blueprint, site: Site, stance: Cell) -> None:
        self._end = blueprint.moved_on(site, stance)
        super().__init__(blueprint, self._end.heights)

    def is_goal(self, state: Site) -> bool:
        return state == self._end

    def choices(self, state: Site) -> Iterator[Choice[Site, Move | Put]]:
        building = state.heights != self._wanted
        return (one for one in super().choices(state) if isinstance(one.action, Put) == building)

    def bounds(self, state: Site) -> tuple[float, float]:
        blocks = sum(self._wanted) - sum(state.heights)
        return blocks + _apart(state.agent, self._end.agent), blocks + 4 * self._blueprint.size


class ByStances(AbstractMdp[Site, Site, Cell]):
    """Ours: the root chooses where to stand next, from a guess at each walk."""

    def __init__(self, blueprint: Blueprint) -> None:
        self._blueprint, self._flat = blueprint, BuildUpTo(blueprint, blueprint.heights)

    def project(self, ground: Site) -> Site:
        return ground

    def is_goal(self, state: Site) -> bool:
        return self._flat.is_goal(state)

    def choices(self, state: Site) -> Iterator[Choice[Site, Cell]]:
        plan = self._blueprint
        left = {at for at, height in zip(plan.columns, state.heights, strict=True) if not height}
        beside = {(x + dx, y + dy) for x, y in left for dx, dy in _STEPS}
        for stance in sorted(beside):
            end = plan.moved_on(state, stance)
            built = {at for at, height in zip(plan.columns, end.heights, strict=True) if height}
            useful = self.is_goal(end) or any(_apart(stance, at) == 1 for at in left - built)
            if useful and stance not in built:
                cost = sum(end.heights) - sum(state.heights) + _walk(state.agent, stance, built)
                yield Choice(stance, cost, ((end, 1.0),))

    def bounds(self, state: Site) -> tuple[float, float]:
        return self._flat.bounds(state)

    def subtask(self, action: Cell, ground: Site) -> MoveOn:
        return MoveOn(self._blueprint, ground, action)


def _walk(start: Cell, end: Cell, built: set[Cell]) -> int:
    """No search: a detour is charged if both routes with one turn are blocked."""

    def blocked(one: Cell, other: Cell) -> bool:
        return any(_apart(one, at) + _apart(at, other) == _apart(one, other) for at in built)

    turns = (start[0], end[1]), (end[0], start[1])
    return _apart(start, end) + _DETOUR * all(blocked(start, t) or blocked(t, end) for t in turns)


def _apart(one: Cell, other: Cell) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])

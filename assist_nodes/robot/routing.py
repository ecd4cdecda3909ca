"""Finds a way over the roadmap, one bounded decision at a time, and pulls it straight."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from assist_nodes.robot.geometry import Point
from assist_nodes.robot.grid import Grid
from assist_nodes.robot.methods import Methods, Routing
from assist_nodes.robot.roadmap import SPACING, Roadmap, Trip
from assist_nodes.robot.surroundings import along
from assist_nodes.solvers.search.best_first import a_star
from assist_nodes.solvers.search.dxes import dxes
from assist_nodes.solvers.search.nancy import Nancy
from assist_nodes.solvers.search.problem import Run
from assist_nodes.solvers.search.realtime import LssLrtaStar

_WINDOW = 24  # points tried at once for a straight line


def stretches(roadmap: Roadmap, trip: Trip, start: int, methods: Methods) -> Iterator[list[int]]:
    """The nodes that each decision adds to the route. A goal must be joined to the start."""
    if methods.routing in (Routing.A_STAR, Routing.DXES):
        optimal = methods.routing is Routing.A_STAR
        run = Run(a_star(trip, start) if optimal else dxes(trip, start, factor=methods.factor))
        while not (path := run.advance(methods.expansions)):
            yield []
        yield list(path.states)
        return
    # The agent runs ahead of the wheels, so most wrong turns are cut out before they are driven.
    agent = LssLrtaStar(trip, lookahead=methods.lookahead)
    if methods.routing is not Routing.LSS_LRTA:
        beliefs = roadmap.beliefs if methods.routing is Routing.DATA_DRIVEN_NANCY else None
        agent = Nancy(trip, lookahead=methods.lookahead, beliefs=beliefs)
    stretch = [start]
    while (ahead := agent.decide(stretch[-1])) and not trip.is_goal(ahead[-1]):
        # The far half of a lookahead is the least sure, so it is decided again.
        stretch = [stretch[-1], *ahead[: len(ahead) // 2 + 1]]
        yield stretch
    yield [stretch[-1], *(ahead or ())]


def pull_straight(grid: Grid, mask: NDArray[np.bool_], points: Sequence[Point]) -> list[Point]:
    """Fewer corners and a shorter way. A leg either keeps to the mask or lies on the old path."""
    corners = _skip(grid, mask, points)
    # Each pass overshoots its corners, which a pass from the other end takes back.
    corners = _skip(grid, mask, along(corners[::-1], SPACING))[::-1]
    return _skip(grid, mask, corners)


def _skip(grid: Grid, mask: NDArray[np.bool_], points: Sequence[Point]) -> list[Point]:
    corners, at, array = [points[0]], 0, np.array(points)
    while at < len(points) - 1:
        furthest = at + 1
        for first in range(at + 2, len(points), _WINDOW):
            seen = np.flatnonzero(
                grid.lines_within(mask, points[at], array[first : first + _WINDOW])
            )
            furthest = first + int(seen[-1]) if seen.size else furthest
            if furthest < first + _WINDOW - 1:
                break
        at = furthest
        corners.append(points[at])
    return corners

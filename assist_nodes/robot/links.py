"""How the robot's place and its goal are joined to the roadmap."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from assist_nodes.robot.geometry import Point
from assist_nodes.robot.methods import Docking
from assist_nodes.robot.surroundings import MARGIN, Surroundings

_MANOEUVRE = 1.5  # metres from a tight place to the roadmap, at the most
_LINES_TRIED = 24
_STAGING = 0.3  # metres from the dock at which a planned approach starts, at the least


class Goal(NamedTuple):
    point: Point
    within: float = 0.0
    heading: float | None = None  # only the dock has one, and only the dock must be met exactly

    def is_met_at(self, point: Point) -> bool:
        return math.dist(point, self.point) < MARGIN


class Link(NamedTuple):
    """The node by which a place joins the roadmap."""

    node: int
    straight: bool


def link(
    world: Surroundings, place: Point, usable: NDArray[np.bool_], *, beyond: float = 0.0
) -> Link | None:
    """The nearest node in a clear line, or else the nearest in sight, or else the nearest."""
    roadmap = world.roadmap
    nodes = roadmap.near(place, _MANOEUVRE)
    nodes = nodes[usable[nodes] & (roadmap.distances(place)[nodes] >= beyond)]
    if not nodes.size:
        return None
    if world.is_clear(place, roadmap.point(nodes[0])):
        return Link(int(nodes[0]), straight=True)
    seen = nodes[world.grid.lines_within(world.grid.free, place, roadmap.points[nodes])]
    for node in seen[:_LINES_TRIED].tolist():
        if world.is_clear(place, roadmap.point(node)):
            return Link(node, straight=True)
    fits = world.gaps([place])[0] > 0
    return Link(int((seen if seen.size else nodes)[0]), straight=False) if fits else None


class Links(NamedTuple):
    entry: Link
    ends: NDArray[np.intp]
    straight_in: bool  # whether a clear line leads from the first end to the goal itself


def find_links(world: Surroundings, start: Point, goal: Goal, docking: Docking) -> Links | None:
    """Where a trip joins and leaves the roadmap, or None if nothing joins the two now."""
    if not (world.grid.contains(start) and world.grid.contains(goal.point)):
        return None
    ways, mask = world.survey()
    roadmap = world.roadmap
    usable = mask[roadmap.cells]
    if goal.heading is None:
        ends = world.ends(goal.point, goal.within, usable & ways.sizeable)
        straight_in = bool(ends.size and world.gaps([goal.point])[0] >= MARGIN) and world.is_clear(
            roadmap.point(ends[0]), goal.point
        )
    else:
        planned = docking in (Docking.BEAST, Docking.RRT)
        last = link(world, goal.point, usable & ways.sizeable, beyond=_STAGING * planned)
        if last is None or world.gaps([goal.point])[0] <= 0:
            return None
        ends, straight_in = np.array([last.node]), last.straight and not planned
    entry = link(world, start, usable & np.isin(ways.islands, ways.islands[ends]))
    if entry is None:
        return None
    needs_planning = not entry.straight or (goal.heading is not None and not straight_in)
    if needs_planning and docking is Docking.STRAIGHT:
        return None
    return Links(entry, ends[ways.islands[ends] == ways.islands[entry.node]], straight_in)

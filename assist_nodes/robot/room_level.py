"""The middle level: in which room to look next."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from assist_nodes.robot.cell_level import CellLevel, drive
from assist_nodes.robot.geometry import Point
from assist_nodes.robot.layout import Layout
from assist_nodes.robot.scene import Scene
from assist_nodes.robot.search import Search
from assist_nodes.solvers.abstract_mdp import AbstractMdp
from assist_nodes.solvers.mdp import Choice

_AT_ONCE = 6  # rooms in a plan; the less likely ones move up as these are searched


class Prospect(NamedTuple):
    room: str
    weight: float  # in proportion to the chance of finding the person there
    first: Point  # its best lookout
    sweep: float  # seconds through the others


class Rooms(NamedTuple):
    here: Point
    left: tuple[Prospect, ...]


def prospects(search: Search) -> list[Prospect]:
    """The rooms that are not yet searched, likeliest first."""
    found = []
    for room, weight in search.weights.items():
        if views := search.views(room):
            stops = sorted(views, key=lambda at: -views[at].bit_count())
            share = search.unseen[room].bit_count() / search.lookouts[room].visible.bit_count()
            sweep = sum(drive(search.layout, *leg) for leg in pairwise(stops))
            found.append(Prospect(room, weight * share, stops[0], sweep))
    return sorted(found, key=lambda each: -each.weight)


class RoomLevel(AbstractMdp[Scene, Rooms, str]):
    """The least expected time to find the person. A room is swept only if they do not show."""

    pre_empts = True

    def __init__(self, layout: Layout) -> None:
        self._layout = layout

    def project(self, ground: Scene) -> Rooms:
        return Rooms(ground.search.here, tuple(prospects(ground.search)[:_AT_ONCE]))

    def is_goal(self, state: Rooms) -> bool:
        return not state.left

    def choices(self, state: Rooms) -> Iterator[Choice[Rooms, str]]:
        total = sum(each.weight for each in state.left)
        for each in state.left:
            found = each.weight / total
            left = tuple(other for other in state.left if other is not each)
            outcomes = (Rooms(each.first, ()), found), (Rooms(each.first, left), 1 - found)
            cost = drive(self._layout, state.here, each.first) + (1 - found) * each.sweep
            yield Choice(each.room, cost, outcomes)

    def bounds(self, state: Rooms) -> tuple[float, float]:
        drives = [drive(self._layout, state.here, each.first) for each in state.left]
        return min(drives), 2 * sum(drives) + sum(each.sweep for each in state.left)

    def subtask(self, action: str, ground: Scene) -> CellLevel:
        return CellLevel(self._layout, action)

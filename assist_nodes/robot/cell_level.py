"""The lowest level: from where to look next, within one room."""

from collections.abc import Iterator
from typing import NamedTuple

from assist_nodes.robot.geometry import Point
from assist_nodes.robot.layout import Layout
from assist_nodes.robot.scene import Scene
from assist_nodes.solvers.abstract_mdp import AbstractMdp
from assist_nodes.solvers.mdp import Choice

LOOK = 1.0  # seconds at a lookout
_FAR = 600.0  # seconds, for a drive that the map thinks impossible


class Look(NamedTuple):
    """A primitive action: the navigator drives to the lookout."""

    room: str
    lookout: Point


class Corners(NamedTuple):
    here: Point
    views: tuple[tuple[Point, int], ...]  # the lookouts left, and the unseen cells of each


def drive(layout: Layout, start: Point, end: Point) -> float:
    return min(layout.seconds(start, end), _FAR) + LOOK


class CellLevel(AbstractMdp[Scene, Corners, Look]):
    """The least expected time to see someone who is equally likely to be at any unseen cell."""

    def __init__(self, layout: Layout, room: str) -> None:
        self._layout, self._room = layout, room

    def project(self, ground: Scene) -> Corners:
        return Corners(ground.search.here, tuple(ground.search.views(self._room).items()))

    def is_goal(self, state: Corners) -> bool:
        return not state.views

    def choices(self, state: Corners) -> Iterator[Choice[Corners, Look]]:
        unseen = 0
        for _, view in state.views:
            unseen |= view
        for lookout, view in state.views:
            left = tuple((at, other & ~view) for at, other in state.views if other & ~view)
            found = view.bit_count() / unseen.bit_count()
            outcomes = (Corners(lookout, ()), found), (Corners(lookout, left), 1 - found)
            cost = drive(self._layout, state.here, lookout)
            yield Choice(Look(self._room, lookout), cost, outcomes)

    def bounds(self, state: Corners) -> tuple[float, float]:
        """The nearest lookout, and every one with a return to here in between."""
        drives = [drive(self._layout, state.here, lookout) for lookout, _ in state.views]
        return min(drives), 2 * sum(drives)

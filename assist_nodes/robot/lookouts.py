"""A few stands in each room from which, together, all of it can be seen."""

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

from assist_nodes.robot.geometry import Point
from assist_nodes.robot.layout import Layout
from assist_nodes.robot.sight import in_sight

_MOST = 7
_CANDIDATES = 120
_PEEP = 2.5  # metres
_CELL = 0.15  # metres
_BODY = 0.1  # metres of clearance where a person can be


class Lookouts:
    """A set of the room's floor cells is an int, with a bit for each."""

    def __init__(self, layout: Layout, room: str, sight: float) -> None:
        self._grid, self._sight = layout.grid, sight
        floor = layout.floor_of(room) & (layout.grid.clearance >= _BODY)
        self._cells = layout.lattice(floor, _CELL)
        self._neighbours = KDTree(self._cells).query_pairs(1.5 * _CELL, output_type="ndarray")
        self.views: dict[Point, int] = {}  # the widest first
        self.visible = 0
        stands = [(x, y) for x, y in layout.stands.tolist() if layout.room_at((x, y)) == room]
        if not stands and room in layout.spots and room not in layout.private:
            stands = layout.stands_by(layout.spots[room], 0.0, _PEEP)  # too small to stand in
        stands = stands[:: len(stands) // _CANDIDATES + 1]
        stands.sort(key=lambda stand: layout.seconds(stand, layout.dock))
        views = {stand: self.view_from(stand) for stand in stands}
        while views and len(self.views) < _MOST:  # greedy set cover
            best = max(views, key=lambda stand: (views[stand] & ~self.visible).bit_count())
            if not views[best] & ~self.visible:
                break
            self.views[best] = views[best]
            self.visible |= views[best]

    def view_from(self, eye: Point) -> int:
        """A cell at the edge of a shadow does not count, since someone may be just beside it."""
        seen = in_sight(self._grid, eye, self._cells, self._sight)
        seen[self._neighbours[~seen[self._neighbours].all(axis=1)]] = False
        return _bits(seen)


def _bits(flags: NDArray[np.bool_]) -> int:
    return int.from_bytes(np.packbits(flags).tobytes())

"""Inner doors. A shut one stops the robot and its sight; the resident opens and shuts it again."""

from dataclasses import replace

import numpy as np
from scipy.ndimage import binary_dilation

from assist_nodes.robot.grid import OCCUPIED, Grid
from assist_nodes.robot.layout import Layout


class Doors:
    def __init__(self, layout: Layout) -> None:
        self.grid = layout.grid  # as it is now
        self.shut: frozenset[str] = frozenset()
        self._layout = layout
        self._grids = {self.shut: self.grid}

    def set(self, room: str, *, shut: bool) -> None:
        """Every way into the room at once."""
        self.shut = self.shut | {room} if shut else self.shut - {room}
        if self.shut not in self._grids:
            self._grids[self.shut] = self._draw()
        self.grid = self._grids[self.shut]

    def _draw(self) -> Grid:
        plain = self._layout.grid
        cells = plain.cells.copy()
        for room in self.shut:
            inside = self._layout.floor_of(room)
            cells[binary_dilation(inside, np.ones((3, 3), bool)) & ~inside] = OCCUPIED
        return replace(plain, cells=cells)

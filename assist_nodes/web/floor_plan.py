"""Where to draw the rooms, sensors and robot: on the map if there is one, or else as boxes."""

import io
import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from assist_nodes.careplan.model import Home
from assist_nodes.errors import InputError

Point = tuple[float, float]

WIDTH = 400.0  # of the drawing, whatever the size of the home
_BOX_HEIGHT = 96.0


@dataclass(frozen=True, slots=True)
class Backdrop:
    png: bytes
    height: float
    place: Callable[[Point], Point]  # from metres on the map


@dataclass(frozen=True, slots=True)
class FloorPlan:
    height: float
    rooms: dict[str, Point]
    sensors: dict[str, Point]
    robot: Point | None
    boxes: tuple[float, float] | None  # the size of each, if there is no map


def floor_plan(home: Home, robot_at: Point | None) -> FloorPlan:
    spots = {name: _middle(room.area) or room.at for name, room in home.rooms.items()}
    backdrop = backdrop_of(home) if all(spots.values()) else None
    if backdrop:
        rooms = {name: backdrop.place(spot) for name, spot in spots.items() if spot}
        robot = backdrop.place(robot_at) if robot_at else None
        return FloorPlan(backdrop.height, rooms, _beside(home, rooms), robot, None)
    across = 2 if len(spots) < 5 else 3
    size = WIDTH / across, _BOX_HEIGHT
    rooms = {
        name: ((n % across + 0.5) * size[0], (n // across + 0.5) * size[1])
        for n, name in enumerate(spots)
    }
    height = math.ceil(len(spots) / across) * size[1]
    return FloorPlan(height, rooms, _beside(home, rooms), None, size)


def backdrop_of(home: Home) -> Backdrop | None:
    try:
        return _backdrop(home.map, home.map.stat().st_mtime) if home.map else None
    except (OSError, InputError):
        return None


@lru_cache(maxsize=1)
def _backdrop(path: Path, _edited: float) -> Backdrop:
    import numpy as np
    from PIL import Image

    from assist_nodes.robot.grid import FREE, OCCUPIED, UNKNOWN
    from assist_nodes.robot.map_file import read_map

    grid = read_map(path)
    rows, columns = np.nonzero(grid.cells != UNKNOWN)
    if not len(rows):
        raise InputError("the map is empty")
    top, left = int(rows.max()) + 1, int(columns.min())
    cells = grid.cells[rows.min() : top, left : columns.max() + 1][::-1]
    colours = np.zeros((*cells.shape, 4), np.uint8)
    colours[cells == FREE], colours[cells == OCCUPIED] = (250, 248, 244, 255), (203, 208, 214, 255)
    Image.fromarray(colours).save(png := io.BytesIO(), "PNG")
    scale = WIDTH / cells.shape[1]

    def place(point: Point) -> Point:
        row, column = grid.in_cells(point)
        return (column - left) * scale, (top - row) * scale

    return Backdrop(png.getvalue(), cells.shape[0] * scale, place)


def _middle(area: tuple[float, float, float, float] | None) -> Point | None:
    return area and ((area[0] + area[2]) / 2, (area[1] + area[3]) / 2)


def _beside(home: Home, rooms: dict[str, Point]) -> dict[str, Point]:
    """The plan gives a sensor only its room, so they stand in rows under the room's name."""
    places = {}
    for room, (x, y) in rooms.items():
        names = [name for name, sensor in home.sensors.items() if sensor.room == room]
        for n, name in enumerate(names):
            row, column = divmod(n, 8)
            places[name] = x + 13 * (column - (min(len(names), 8) - 1) / 2), y + 17 + 13 * row
    return places

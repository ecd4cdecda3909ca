"""The home's rooms on its map, and the ways that a person walks between them."""

import math
from functools import lru_cache
from random import Random

from assist_nodes.careplan.model import Home
from assist_nodes.errors import InputError
from assist_nodes.robot.geometry import Point
from assist_nodes.robot.map_file import read_map
from assist_nodes.robot.planner import Planner

BODY_RADIUS = 0.15  # metres, edging sideways
_SPREAD = 2.0  # metres from a room's `at` to the things in it
_OFF_THE_DOCK = 1.0


class Floor:
    def __init__(self, home: Home) -> None:
        if home.map is None:
            raise InputError(
                "the simulator needs a map: add one to the home, such as `map: maps/flat.yaml`"
            )
        self.grid = read_map(home.map)
        self.places: dict[str, Point] = {}
        for name, room in home.rooms.items():
            if room.at is None:
                raise InputError(
                    f"the simulator needs each room's place on the map, and '{name}' has none: "
                    f"write, for example, `{name}: {{at: [2.5, 1.0]}}`"
                )
            self.require_space(f"the `at` of '{name}'", room.at, BODY_RADIUS)
            self.places[name] = room.at
        if not self.places:
            raise InputError("the simulator needs a room, such as `hall: {at: [2.5, 1.0]}`")
        self._home = home
        self._planner = Planner(self.grid, BODY_RADIUS)
        self._spots: dict[tuple[str, str], Point] = {}
        self.way = lru_cache(maxsize=1024)(self._find_way)
        for name, place in home.places.items():
            self.require_space(f"the `at` of '{name}'", place.at, BODY_RADIUS)
        self.named = self.places | {name: place.at for name, place in home.places.items()}
        first = next(iter(self.places))
        self.require_ways(self._planner, self.places[first], f"a person from '{first}'")

    def require_space(self, what: str, point: Point, radius: float) -> None:
        if not self.grid.fits(point, radius):
            fault = f"has less than {radius:.2f} m of free space around it"
            raise InputError(
                f"{what}, {list(point)}, {fault if self.grid.contains(point) else 'is off the map'}"
                ": move it to open floor, in metres on the map"
            )

    def require_ways(self, planner: Planner, start: Point, traveller: str) -> None:
        for name, place in self.named.items():
            if planner.path(start, place) is None:
                raise InputError(
                    f"the map has no way wide enough for {traveller} to '{name}': "
                    "move its `at`, or clear the doorway in the map's image"
                )

    def room_at(self, point: Point) -> str:
        """The room whose area holds the point, or else the nearest one in sight."""
        for name, room in self._home.rooms.items():
            if room.area and _inside(point, room.area):
                return name
        nearest = sorted(self.places, key=lambda name: math.dist(point, self.places[name]))
        return next((n for n in nearest if self.grid.sees(point, self.places[n])), nearest[0])

    def spot(self, room: str, thing: str) -> Point:
        """Where one stands to use a thing. Plans do not say, so it is drawn once, by its name."""
        if (room, thing) not in self._spots:
            near = self._planner.places_near(self.places[room], _SPREAD)
            Random(f"{room}/{thing}").shuffle(near)
            suitable = (point for point in near if self._suits(point, room))
            self._spots[room, thing] = next(suitable, self.places[room])
        return self._spots[room, thing]

    def _find_way(self, start: Point, end: Point) -> list[Point]:
        """The corners of a walk between two spots."""
        path = self._planner.path(start, end)
        assert path, "every spot is joined to its room, and every room to the first"
        return [*path, end]

    def _suits(self, point: Point, room: str) -> bool:
        robot, place = self._home.robot, self.places[room]
        return (
            (robot is None or math.dist(point, robot.dock[:2]) > _OFF_THE_DOCK)
            and self._planner.is_straight(place, point)
            and self.room_at(point) == room
        )


def _inside(point: Point, area: tuple[float, float, float, float]) -> bool:
    (x, y), (x0, y0, x1, y1) = point, area
    return x0 <= x <= x1 and y0 <= y <= y1

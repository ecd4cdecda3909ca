"""The person, as the pilot must reckon with them."""

import math
from collections.abc import Sequence
from itertools import pairwise

from assist_nodes.robot.follower import stopping_speed
from assist_nodes.robot.geometry import Point, Pose, distance_to_segment
from assist_nodes.robot.grid import Grid
from assist_nodes.robot.surroundings import MARGIN, Berth

HALT = 0.5  # the robot never drives towards a person whose centre is nearer, in metres
_NOTICE = 1.5  # metres at which a person on the route is planned round
_STEP = 0.3  # metres that count as having moved
_SETTLED = 8.0  # seconds
# Someone walking will soon be gone, so they are worth a swerve but not another door.
_PASSING_DETOUR, _STANDING_DETOUR = 1.0, 20.0  # metres


class Company:
    def __init__(self, grid: Grid) -> None:
        self.person: Point | None = None
        self._grid = grid
        self._spot: Berth | None = None
        self._since = 0.0

    def see(self, now: float, here: Point, person: Point | None) -> None:
        """Someone who stood still is remembered until their place is seen to be empty."""
        self.person, spot = person, self._spot
        if person and (spot is None or math.dist(spot.centre, person) > _STEP):
            self._spot, self._since = Berth(person, _PASSING_DETOUR), now
        elif person and spot and now >= self._since + _SETTLED:
            self._spot = Berth(spot.centre, _STANDING_DETOUR)
        elif spot and not person:
            near = math.dist(here, spot.centre) < _NOTICE
            if spot.detour < _STANDING_DETOUR or (near and self._grid.sees(here, spot.centre)):
                self._spot = None

    def forget(self) -> None:
        self._spot = None

    def berth(self, route: Sequence[Point], planned: Berth | None) -> Berth | None:
        """What a route should go round, given the one that was planned and its berth."""
        spot = self._spot
        if spot is None or spot == planned:
            return spot
        in_the_way = math.dist(route[0], spot.centre) < _NOTICE and any(
            distance_to_segment(spot.centre, *leg) < HALT + MARGIN for leg in pairwise(route)
        )
        return (
            spot if in_the_way or (planned and math.dist(route[0], spot.centre) < _NOTICE) else None
        )

    def speed_limit(self, pose: Pose) -> float:
        if self.person is None or math.cos(pose.bearing(self.person)) <= 0:
            return math.inf
        return stopping_speed(math.dist(pose.point, self.person) - HALT)

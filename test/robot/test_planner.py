import math
from itertools import pairwise

import numpy as np
import pytest

from assist_nodes.robot.geometry import Pose
from assist_nodes.robot.grid import OCCUPIED, Grid
from assist_nodes.robot.planner import Planner


def two_rooms(door):
    """6 m by 4 m, with a wall at x = 3 whose door begins at y = 2.5."""
    cells = np.zeros((80, 120), np.int8)
    cells[:, 60] = OCCUPIED
    cells[50 : 50 + round(door / 0.05), 60] = 0
    return Grid(cells, 0.05, Pose(0, 0, 0))


def length(path):
    return sum(math.dist(*leg) for leg in pairwise(path))


def test_open_floor_is_crossed_in_one_line():
    assert len(Planner(two_rooms(0.9), 0.2).path((0.5, 0.5), (2.4, 3.1))) == 2


def test_the_way_through_a_door_is_nearly_the_shortest():
    path = Planner(two_rooms(0.9), 0.2).path((1, 1), (5, 1))
    least = 2 * math.hypot(2, 1.7)
    assert least < length(path) < 1.06 * least
    assert math.dist(path[-1], (5, 1)) < 0.05


def test_no_way_through_a_narrow_door_or_off_the_map():
    planner = Planner(two_rooms(0.35), 0.2)
    assert planner.path((1, 1), (5, 1)) is None
    assert planner.path((1, 1), (3.1, 1)) is None  # near open floor, but behind the wall
    assert planner.path((1, 1), (-3, 1)) is None
    assert planner.path((-3, 1), (1, 1)) is None


def test_an_approach_ends_in_sight_and_not_behind_a_wall():
    x, y = Planner(two_rooms(0.9), 0.2).path((1, 1), (3.4, 1), within=1.0)[-1]
    assert x > 3
    assert 0.9 < math.dist((x, y), (3.4, 1)) <= 1.0


@pytest.mark.parametrize(
    ("point", "fits"),
    [
        ((2.79, 1), True),
        ((2.81, 1), False),
        ((2.85, 2.64), True),  # 0.205 m from the door post's corner
        ((2.87, 2.64), False),
        ((0.19, 1), False),
        ((9, 9), False),
    ],
)
def test_whether_a_disc_fits_is_exact(point, fits):
    assert two_rooms(0.9).fits(point, 0.2) is fits

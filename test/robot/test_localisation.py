import math

import numpy as np
import pytest

from assist_nodes.resources import CONFIG
from assist_nodes.robot.geometry import Pose, between, direction
from assist_nodes.robot.grid import FREE, OCCUPIED, Grid
from assist_nodes.robot.localisation.frames import apart, compose, inverse, placed
from assist_nodes.robot.localisation.localiser import SEARCHES, Localiser
from assist_nodes.robot.localisation.people import People
from assist_nodes.robot.localisation.walls import EXPLAINED, Walls
from assist_nodes.robot.map_file import read_map
from test.support import lidar

FLAT = read_map(CONFIG / "maps" / "flat.yaml")
WALLS = Walls(FLAT)
EYE = Pose(1.5, 5.6, 0.3)


def random_poses(grid, count, rng):
    cells = rng.choice(np.argwhere(grid.clearance > 0.2), count)
    return [Pose(x, y, rng.uniform(-3, 3)) for x, y in grid.centres(*cells.T)]


def test_a_frame_and_its_inverse_cancel():
    frame, pose = Pose(1.0, 2.0, math.pi / 2), Pose(3.0, 0.0, 0.5)
    assert compose(frame, pose) == pytest.approx((1.0, 5.0, math.pi / 2 + 0.5))
    assert compose(inverse(frame), compose(frame, pose)) == pytest.approx(pose)


@pytest.mark.parametrize("origin", [FLAT.origin, Pose(4.0, -7.0, 2.0)])
def test_a_scan_corrects_a_guess_with_someone_standing_near(origin):
    grid, rng = Grid(FLAT.cells, FLAT.resolution, origin), np.random.default_rng(1)
    walls = Walls(grid)
    for pose in random_poses(grid, 15, rng):
        hits = lidar.hits(grid, pose, lidar.legs((pose.x + 0.6, pose.y)), rng)
        guess = Pose(*(pose + rng.uniform(-0.06, 0.06, 3)))
        assert apart(walls.refine(guess, hits), pose) < 0.04


def test_it_follows_a_drive_on_which_odometry_goes_far_astray():
    corners = [(0.5, 5.1), (4.4, 5.3), (4.7, 3.7), (9.0, 3.7), (6.8, 3.7), (6.8, 6.0)]
    rng, pose = np.random.default_rng(2), Pose(*corners[0], 0.0)
    localiser, odometry, worst, now = Localiser(WALLS, pose), pose, 0.0, 0.0
    localiser.move(now, odometry)
    for corner in corners[1:]:
        while (left := math.dist(pose.point, corner)) > 0.1:
            turn = min(max(pose.turn_to(direction(pose.point, corner)), -0.3), 0.3)
            point = between(pose.point, corner, 0.1 / left) if abs(turn) < 0.1 else pose.point
            forward, side, _ = compose(inverse(pose), pose := Pose(*point, pose.heading + turn))
            odometry = compose(odometry, Pose(1.05 * forward, side, 1.08 * turn + 0.003))
            localiser.move(now := now + 0.3, odometry)
            assert localiser.correct(now, lidar.hits(FLAT, pose, rng=rng))
            worst = max(worst, apart(localiser.pose, pose))
    assert worst < 0.05
    assert math.dist(odometry.point, pose.point) > 1


def test_a_search_of_the_whole_map_is_mostly_right_and_never_wrong():
    rng = np.random.default_rng(3)
    found = [(WALLS.search(lidar.hits(FLAT, p, rng=rng)), p) for p in random_poses(FLAT, 8, rng)]
    errors = [apart(guess, pose) for guess, pose in found if guess]
    assert len(errors) >= 6
    assert max(errors) < 0.15


def test_a_room_that_looks_the_same_both_ways_round_gives_no_pose():
    cells = np.full((60, 100), OCCUPIED, np.int8)
    cells[5:-5, 5:-5] = FREE
    room = Grid(cells, 0.05, Pose(0.0, 0.0, 0.0))
    localiser, hits = Localiser(Walls(room), Pose(4.0, 1.0, 1.0)), lidar.hits(room, Pose(1, 1, 0))
    for now in range(20):
        localiser.move(now, Pose(0.0, 0.0, 0.0))
        assert localiser.correct(now, hits) is None
    assert (localiser.located, localiser.failed_searches) == (False, SEARCHES)


def watch(scenes):
    people, rng = People(), np.random.default_rng(4)
    for number, discs in enumerate(scenes):
        points = placed(EYE, lidar.hits(FLAT, EYE, discs, rng))
        people.see(number / 10, EYE.point, points[WALLS.distance(points) > EXPLAINED])
    return people, number / 10


def test_legs_are_found_and_forgotten_once_they_are_gone():
    people, now = watch([lidar.legs((3.5, 5.8))] * 3)
    assert math.dist(people.person(now, EYE.point, lambda _: True), (3.5, 5.8)) < 0.08
    assert people.nearest(now + 2, EYE.point) is None


@pytest.mark.parametrize(
    "things",
    [[], [(2.5, 5.8, 0.015)], [(3.0, 5.2 + step / 20, 0.03) for step in range(18)]],
    ids=["an empty room", "a chair's leg", "a door"],
)
def test_what_is_no_person(things):
    people, now = watch([things] * 5)
    assert people.nearest(now, EYE.point) is None


def test_still_legs_count_only_where_expected_and_a_walker_comes_first():
    bag = [(2.2, 5.2, 0.15)]
    people, now = watch([bag] * 5)
    assert people.person(now, EYE.point, lambda _: False) is None
    assert people.nearest(now, EYE.point)
    people, now = watch([bag + lidar.legs((3.0 + step / 10, 6.0)) for step in range(9)])
    for expected in (True, False):
        assert math.dist(people.person(now, EYE.point, lambda _, e=expected: e), (3.8, 6.0)) < 0.1

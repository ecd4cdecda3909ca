import numpy as np
import pytest
from scipy.ndimage import rotate

from assist_nodes.careplan.loader import load_plan
from assist_nodes.resources import CONFIG
from assist_nodes.robot.doorways import doorways
from assist_nodes.robot.geometry import Pose
from assist_nodes.robot.grid import OCCUPIED, Grid
from assist_nodes.robot.layout import Layout
from assist_nodes.robot.map_file import read_map
from assist_nodes.robot.motion import MotionReporter

HOME = load_plan(CONFIG / "care.yaml").home
GRID = read_map(HOME.map)
DOORS = [(4.0, 3.6), (4.7, 4.5), (6.6, 4.5), (5.4, 2.8), (5.5, 6.2)]


@pytest.fixture(scope="module", params=["areas", "spots alone"])
def layout(request):
    bare = {name: room.model_copy(update={"area": None}) for name, room in HOME.rooms.items()}
    return Layout(
        HOME if request.param == "areas" else HOME.model_copy(update={"rooms": bare}), GRID
    )


def test_no_stand_is_in_a_doorway(layout):
    for door in DOORS:
        assert not layout.may_stop(door)
        assert np.linalg.norm(layout.stands - door, axis=1).min() > 0.45


def test_each_room_holds_its_own_spot_and_has_stands(layout):
    assert [layout.room_at(room.at) for room in HOME.rooms.values()] == list(HOME.rooms)
    assert {layout.room_at(tuple(stand)) for stand in layout.stands} == set(HOME.rooms)


def test_a_keep_out_zone_has_no_stands_and_is_driven_round():
    rug = (5.0, 5.5, 6.5, 7.0)
    plain, layout = Layout(HOME, GRID), Layout(HOME.model_copy(update={"keep_out": (rug,)}), GRID)
    outside = np.maximum(rug[:2] - layout.stands, layout.stands - rug[2:]).clip(min=0)
    assert np.linalg.norm(outside, axis=1).min() > 0.171
    assert layout.seconds((4.5, 6.2), (7.5, 6.2)) > 1.5 * plain.seconds((4.5, 6.2), (7.5, 6.2))


@pytest.mark.parametrize("degrees", [0, 10, 22, 35, 45, 70])
def test_a_doorway_is_found_however_the_map_is_turned(degrees):
    walls = np.zeros((121, 121), np.int8)
    walls[59:62, :52] = walls[59:62, 69:] = OCCUPIED
    cells = rotate(walls, degrees, reshape=False, order=0)
    found = np.argwhere(doorways(Grid(cells, 0.05, Pose(0, 0, 0))))
    assert np.linalg.norm(found - 60, axis=1).min() * 0.05 < 0.15


def test_motion_covers_the_rooms_that_can_see_the_robot_and_no_others():
    reporter = MotionReporter(Layout(HOME, GRID))
    assert {"hall", "bathroom"} <= set(reporter.rooms_in_view((5.4, 1.8)))
    assert "bathroom" not in reporter.rooms_in_view((0.5, 5.1))
    assert reporter.rooms_in_view((50.0, 0.0)) == tuple(HOME.rooms)

import pytest

from assist_nodes.errors import InputError
from assist_nodes.robot.profiles import Docking, load_profile

LEAST = "radius: 0.2\nspeed: 0.3\nturn_speed: 1\n"


def test_the_turtlebots_differ_in_dock_battery_and_lidar():
    four, three = load_profile("TurtleBot4"), load_profile("turtlebot 3")
    assert (four.docking, four.battery.full, four.battery.reliable) == (Docking.CREATE3, 1, False)
    assert (three.docking, three.battery.full, three.battery.reliable) == (Docking.NONE, 100, True)
    assert (round(four.lidar[2], 2), three.lidar[2]) == (1.57, 0)
    assert four.stamped_velocity and three.stamped_velocity


def test_a_profile_is_read_as_people_type_it(tmp_path):
    text = (
        "\ufeffRadius: 0,2\r\nSPEED: .3\r\nturn speed: 1\r\nStamped Velocity: no\r\ndocking: Nav2"
    )
    (path := tmp_path / "own.yaml").write_bytes(text.encode())
    profile = load_profile(str(path))
    assert (profile.radius, profile.stamped_velocity, profile.docking) == (0.2, False, "nav2")


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (LEAST + "dockng: nav2", r"own.yaml:4: .*docking"),
        (LEAST.replace("0.3", "3"), r"own.yaml:2: .*at most 0.5"),
        (LEAST + "version: 2", r"own.yaml:4: .*version"),
        (LEAST + "nav2: {parameters: nav2.yaml}", r"own.yaml:4: .*package"),
        ("", "radius"),
        ("- 1", "own.yaml:1"),
    ],
)
def test_a_bad_profile_is_refused_with_its_line(tmp_path, text, complaint):
    (path := tmp_path / "own.yaml").write_text(text)
    with pytest.raises(InputError, match=complaint):
        load_profile(str(path))


def test_an_unknown_robot_gets_the_list_of_known_ones():
    with pytest.raises(InputError, match="turtlebot3, turtlebot4"):
        load_profile("turtlebot5")

import pytest

from assist_nodes.events.home import Availability, SensorChange
from assist_nodes.events.robot import RobotMotion
from test.support.scenario import HOME, at, clock, play

BED = HOME + "    bed: {type: occupancy, room: bedroom}\n"


def changes(made):
    return [
        f"{clock(e.time)} {'=' * e.snapshot}{'on' if e.active else 'off'}{' life' * e.life}"
        for e in made
        if isinstance(e, SensorChange)
    ]


@pytest.mark.parametrize(
    ("log", "expected"),
    [
        (
            "07:00 box off; 07:01 box on; 07:02 box on; 07:03 box off",
            ["07:01 on life", "07:03 off life"],
        ),
        ("07:00 hall on; 07:01 hall off", ["07:00 on life", "07:01 off"]),
        ("07:00 bed on; 07:01 bed off", ["07:00 on life", "07:01 off"]),
        ("07:00 door on; 07:01 door off", ["07:00 on", "07:01 off"]),
        ("07:00 box =on; 07:01 box on; 07:02 box =off", ["07:00 =on", "07:02 =off"]),
        ("07:00 box on; 07:01 box lost; 07:02 box on", ["07:00 on life"]),
        ("07:00 box lost; 07:02 box on", ["07:02 on life"]),
        (
            "07:00 hob on; 07:01 hob off; 07:06 hob on; 07:07 hob off; 07:08 hob off",
            ["07:00 on", "07:12 off"],
        ),
    ],
)
def test_only_a_change_is_an_event(tmp_path, log, expected):
    assert changes(play(tmp_path, "", log, home=BED)) == expected


def test_availability_is_told_when_it_changes(tmp_path):
    made = play(tmp_path, "", "07:00 box lost; 07:01 box lost; 07:02 box =off; 07:03 box off")
    told = [(clock(e.time), e.available) for e in made if isinstance(e, Availability)]
    assert told == [("07:00", False), ("07:02", True)]


@pytest.mark.parametrize(
    ("stops", "log", "life"),
    [
        (True, "07:00:01 hall on", False),
        (True, "07:00:09 hall on", False),
        (True, "07:00:01 kitchen on", True),
        (True, "07:00:01 coat on", True),
        (True, "07:00:11 hall on", True),
        (False, "07:05 kitchen on", False),
        (False, "07:20 kitchen on", True),
    ],
)
def test_motion_that_the_robot_may_have_caused_is_no_life(tmp_path, stops, log, life):
    robot = [RobotMotion(at("07:00"), ("hall",)), *[RobotMotion(at("07:00:02"), ())] * stops]
    (change,) = changes(play(tmp_path, "", log, more=robot))
    assert change.endswith("life") is life

"""What differs from one robot to the next: a YAML file in `config/robots`, or a lab's own."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BeforeValidator, ValidationError

from assist_nodes.careplan.explain import explain
from assist_nodes.careplan.fields import Flag, Number
from assist_nodes.careplan.names import squash
from assist_nodes.careplan.section import Section
from assist_nodes.careplan.tree import read_tree
from assist_nodes.careplan.validators import choice, comma_separated, listed, matching, within
from assist_nodes.errors import InputError
from assist_nodes.resources import CONFIG
from assist_nodes.robot.chassis import Chassis, Speeds

SharedFile = Annotated[
    str, matching(r"\w+/.+", "must be a package's name, a slash and a path in its share folder")
]


class Docking(StrEnum):
    CREATE3 = "create3"  # the actions `dock` and `undock` of irobot_create_msgs
    NAV2 = "nav2"  # Nav2's docking server
    NONE = "none"  # the robot only parks at the dock's place


class Battery(Section):
    full: Annotated[Number, within(1, 100)] = 1.0  # what `percentage` says of a full battery
    reliable: Flag = False  # the QoS of `battery_state`


class Nav2(Section):
    """Each launch file gets `map`, `params_file`, `namespace` and `use_sim_time`."""

    parameters: SharedFile = "nav2_bringup/params/nav2_params.yaml"
    launch: Annotated[tuple[SharedFile, ...], BeforeValidator(listed)] = (
        "nav2_bringup/launch/bringup_launch.py",
    )
    base_frame: str = ""  # if the parameters name a frame that the robot lacks


class Profile(Section):
    version: Literal["1"] = "1"
    radius: Annotated[Number, within(0.05, 0.5)]  # metres
    speed: Annotated[Number, within(0.05, 0.5)]  # m/s
    turn_speed: Annotated[Number, within(0.2, 3)]  # rad/s
    stamped_velocity: Flag = True
    lidar: Annotated[tuple[Number, Number, Number], BeforeValidator(comma_separated)] = (0, 0, 0)
    docking: Annotated[Docking, choice({kind.value: kind for kind in Docking})] = Docking.NONE
    battery: Battery = Battery()
    nav2: Nav2 = Nav2()

    @property
    def chassis(self) -> Chassis:
        return Chassis(self.radius, Speeds(self.speed, self.turn_speed))


def load_profile(robot: str) -> Profile:
    """`robot` is the name of a shipped profile, or the path of a file."""
    shipped = {file.stem: file for file in sorted((CONFIG / "robots").glob("*.yaml"))}
    named = (file for name, file in shipped.items() if squash(name) == squash(robot))
    try:
        root = read_tree(next(named, Path(robot).expanduser()))
    except (OSError, ValueError):
        raise InputError(
            f"there is no robot profile {robot!r}; name {', '.join(shipped)}, or a YAML file"
        ) from None
    try:
        return Profile.model_validate(root.plain())
    except ValidationError as error:
        raise explain(error, root) from None

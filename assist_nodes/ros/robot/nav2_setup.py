"""Writes Nav2's parameters for a home and a robot, and prints as JSON how to launch it.

It is a program because `ros2 launch` may run on a Python that lacks the assistant's libraries.
"""

import json
import os
import sys
from pathlib import Path
from typing import Any

import yaml

from assist_nodes.careplan.loader import load_plan
from assist_nodes.errors import InputError
from assist_nodes.robot.map_file import read_map
from assist_nodes.robot.profiles import load_profile
from assist_nodes.ros.robot.nav2_parameters import adapt


def prepare(care_plan: Path, robot: str, namespace: str, folder: Path) -> dict[str, Any]:
    home, profile = load_plan(care_plan).home, load_profile(robot)
    if not (home.robot and home.map):
        raise InputError("the robot needs `map` and `robot` in the home", file=care_plan)
    read_map(home.map)  # Nav2 would only log a bad one
    original = yaml.safe_load(_shared(profile.nav2.parameters).read_bytes())
    (parameters := folder / "nav2.yaml").write_text(yaml.dump(adapt(original, profile, namespace)))
    launch = [str(_shared(name)) for name in profile.nav2.launch]
    return {"map": str(home.map.absolute()), "params_file": str(parameters), "launch": launch}


def main() -> None:
    if len(sys.argv) != 5:
        sys.exit("usage: nav2_setup CARE_PLAN ROBOT NAMESPACE FOLDER")
    care_plan, robot, namespace, folder = sys.argv[1:]
    try:
        print(json.dumps(prepare(Path(care_plan).expanduser(), robot, namespace, Path(folder))))
    except InputError as error:
        print(error, file=sys.stderr)
        sys.exit(2)


def _shared(name: str) -> Path:
    prefixes = os.environ.get("AMENT_PREFIX_PATH", "").split(os.pathsep)
    for prefix in filter(None, prefixes):
        if (path := Path(prefix, "share", name)).is_file():
            return path
    package = name.partition("/")[0].replace("_", "-")
    raise InputError(
        f"{name} is not installed: install ros-jazzy-{package}, or use navigator:=builtin"
    )

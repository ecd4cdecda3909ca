"""Finds Gazebo: in the conda prefix that ASSIST_GAZEBO names, or else on the PATH."""

import os
import shutil
import sys
from pathlib import Path

from assist_nodes.errors import InputError


def environment() -> dict[str, str]:
    """gz-transport stays on loopback, unless GZ_IP says otherwise."""
    settings = {"GZ_IP": "127.0.0.1", **os.environ}
    if prefix := settings.get("ASSIST_GAZEBO"):
        for name in ("LD_LIBRARY_PATH", "PYTHONPATH", "GZ_CONFIG_PATH"):  # ROS's would clash
            settings.pop(name, None)
        settings["PATH"] = os.pathsep.join([f"{prefix}/bin", settings.get("PATH", os.defpath)])
        settings["OGRE2_RESOURCE_PATH"] = f"{prefix}/lib/OGRE-Next"
    return settings


def program() -> Path:
    if not (found := shutil.which("gz", path=environment().get("PATH"))):
        raise InputError(
            "Gazebo is not installed: install ros-jazzy-ros-gz, or run `make gazebo` "
            "and set ASSIST_GAZEBO as it says"
        )
    return Path(found)


def python() -> Path:
    """The one that has Gazebo's bindings, which need not be this one."""
    own = program().with_name("python3")
    return own if own.exists() else Path(sys.executable)


def server_command(world: Path, start: float, *, gui: bool = False) -> list[str]:
    window = [] if gui else ["-s", "--headless-rendering"]
    return [str(program()), "sim", "-r", *window, "--initial-sim-time", f"{start:.0f}", str(world)]

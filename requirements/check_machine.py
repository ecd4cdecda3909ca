"""Say what this machine lacks for `make`, before anything is downloaded. Runs on any Python 3."""

import platform
import shutil
import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path

ELSEWHERE = "See docs/install.md for using the official ROS packages, or no ROS."


def lack() -> "tuple[str, str] | None":
    if sys.version_info[:2] not in [(3, 11), (3, 12)]:
        return (
            "The ROS wheels need Python 3.11 or 3.12, and this is " + platform.python_version(),
            "Install one and name it: make PYTHON=python3.12",
        )
    machine = platform.system() + " on " + platform.machine()
    if machine != "Linux on x86_64":
        return "The ROS wheels need Linux on x86_64, and this is " + machine, ELSEWHERE
    if not find_spec("ensurepip"):
        return "This Python cannot make a venv", "On Debian or Ubuntu: apt install python3-venv"
    if not Path(sysconfig.get_path("include"), "Python.h").exists():
        return "This Python has no headers", "On Debian or Ubuntu: apt install python3-dev"
    if not any(map(shutil.which, ["c++", "g++", "clang++"])):
        return "There is no C++ compiler", "On Debian or Ubuntu: apt install g++"
    return None


if __name__ == "__main__" and lack():
    sys.exit(". ".join(lack()))

"""Fit the ROS wheels to this venv. Safe to run again."""

import re
import sys
import sysconfig
from pathlib import Path

import numpy

BUILDERS_FOLDERS = {
    r"/opt/python/cp3[^\";]*/numpy/_?core/include": numpy.get_include(),
    r"/opt/python/cp3[^\";]*/include/python3\.\d+": sysconfig.get_path("include"),
}


def mend_include_folders() -> None:
    """The wheels' CMake files name folders of the machine that built them."""
    for path in Path(sys.prefix, "share").rglob("*Export.cmake"):
        text = original = path.read_text(encoding="utf-8")
        for theirs, ours in BUILDERS_FOLDERS.items():
            text = re.sub(theirs, ours, text)
        if text != original:
            path.write_text(text, encoding="utf-8")


def quicken_restart() -> None:
    """Python must restart to get ROS on LD_LIBRARY_PATH, and every command pays for that.

    The wheels' hook runs last and searches site-packages each time. This one runs first, and knows.
    """
    site = Path(sysconfig.get_path("purelib"))
    folders = ":".join(map(str, [Path(sys.prefix, "lib"), *sorted(site.glob("ros_*.libs"))]))
    hook = (
        f"import os, sys; ros = {folders!a}; path = os.environ.get('LD_LIBRARY_PATH', ''); "
        "ros in path or os.execve(sys.executable, [sys.executable, *sys.orig_argv[1:]], "
        "{**os.environ, 'LD_LIBRARY_PATH': ros + ':' + path if path else ros})\n"
    )
    (site / "0_ros_libraries.pth").write_text(hook, encoding="ascii")
    (site / "ros_wheels_bootstrapper.pth").unlink(missing_ok=True)


if __name__ == "__main__":
    mend_include_folders()
    quicken_restart()

"""Builds the interface packages of test/interfaces, once, and lends them to a test."""

import ctypes
import hashlib
import os
import subprocess
import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path

import pytest

SOURCES = Path(__file__).parents[1] / "interfaces"
PACKAGES = ("nav2_msgs", "irobot_create_msgs", "tf2_msgs")


def build(cache, packages):
    digest = hashlib.sha256(f"{sys.prefix} {sys.version} {packages}".encode())
    for file in sorted(filter(Path.is_file, SOURCES.rglob("*"))):
        digest.update(file.read_bytes())
    folder = cache / digest.hexdigest()[:12]
    prefix = folder / "install"
    if not (folder / "done").exists():
        folder.mkdir(exist_ok=True)
        paths = {"PATH": sysconfig.get_path("scripts")}
        paths |= dict.fromkeys(("AMENT_PREFIX_PATH", "CMAKE_PREFIX_PATH"), sys.prefix)
        command = [
            *("colcon", "build", "--merge-install", "--paths", *(SOURCES / p for p in packages)),
            *("--cmake-args", "-GNinja", "-DBUILD_TESTING=OFF"),
            *(f"-DPython3_EXECUTABLE={sys.executable}", f"-DCMAKE_INSTALL_RPATH={prefix / 'lib'}"),
        ]
        subprocess.run(command, cwd=folder, env=os.environ | prepended(paths), check=True)
        (folder / "done").touch()
    return prefix


def prepended(paths):
    return {
        name: os.pathsep.join(filter(None, [str(path), os.environ.get(name)]))
        for name, path in paths.items()
    }


@pytest.fixture(scope="module")
def interfaces(pytestconfig):
    """Makes them importable here, and gives the environment that does so for a child."""
    lent = [p for p in PACKAGES if not (spec := find_spec(p)) or "interfaces" in spec.origin]
    if not lent:
        yield {}
        return
    prefix = build(pytestconfig.cache.mkdir("interfaces"), lent)
    (modules,) = prefix.glob("**/python3*/*-packages")
    for library in prefix.glob("lib/*typesupport*_c.so"):  # which ROS then opens by name alone
        ctypes.CDLL(library)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(modules)
        yield prepended({"PYTHONPATH": modules, "LD_LIBRARY_PATH": prefix / "lib"})

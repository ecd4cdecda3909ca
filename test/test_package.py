import configparser
import subprocess
import sys
import zipfile
from importlib.metadata import distribution
from pathlib import Path
from shutil import copy, copytree, ignore_patterns

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]


def pins(*names):
    texts = [(ROOT / "requirements" / f"{name}.txt").read_text() for name in names]
    lines = [line for text in texts for line in text.splitlines() if line and line[0] != "#"]
    return {canonicalize_name(name): version for name, version in (x.split("==") for x in lines)}


def declared(section, option):
    setup = configparser.ConfigParser()
    setup.read(ROOT / "setup.cfg")
    return [Requirement(line) for line in setup[section][option].split("\n") if line]


def test_each_library_is_pinned_inside_its_range():
    pinned = pins("runtime", "train")
    for wanted in declared("options", "install_requires") + declared(
        "options.extras_require", "train"
    ):
        assert pinned[canonicalize_name(wanted.name)] in wanted.specifier


def test_all_that_make_installs_is_pinned():
    pinned = pins("runtime", "ros", "test")
    needs = [Requirement(line) for name in pinned for line in distribution(name).requires or []]
    needed = {each.name for each in needs if not each.marker or each.marker.evaluate({"extra": ""})}
    assert {canonicalize_name(name) for name in needed} - set(pinned) == set()


def test_a_wheel_carries_config_and_finds_it(tmp_path):
    source, installed = tmp_path / "source", tmp_path / "installed"
    for folder in ("assist_nodes", "config"):
        copytree(ROOT / folder, source / folder, ignore=ignore_patterns("__pycache__"))
    for file in ("setup.py", "setup.cfg", "package.xml"):
        copy(ROOT / file, source)
    build = "from setuptools import build_meta; build_meta.build_wheel('..')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(installed)

    ask = "from assist_nodes.resources import CONFIG; print(CONFIG, end='')"
    config = Path(subprocess.check_output([sys.executable, "-c", ask], cwd=installed, text=True))

    def files(folder):
        return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}

    assert config.is_relative_to(installed)
    assert files(config) == files(source / "config")
    assert files(installed / "assist_nodes") >= files(source / "assist_nodes")

"""For pip alone. colcon builds from CMakeLists.txt, and both read setup.cfg."""

from pathlib import Path
from xml.etree import ElementTree

from setuptools import find_namespace_packages, setup

manifest = ElementTree.parse(Path(__file__).with_name("package.xml"))
config_folders = ["config", *(f"config.{name}" for name in find_namespace_packages("config"))]

setup(
    name=manifest.findtext("name"),
    version=manifest.findtext("version"),
    description=manifest.findtext("description"),
    license=manifest.findtext("license"),
    packages=[
        # Folders of data count as packages too, so that their files are carried.
        *find_namespace_packages(include=["assist_nodes", "assist_nodes.*"]),
        *(f"assist_nodes.{folder}" for folder in config_folders),
    ],
    package_dir={"assist_nodes.config": "config"},
    package_data={"": ["*"]},
)

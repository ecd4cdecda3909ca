"""What the commands that need ROS share."""

import re
from importlib.util import find_spec
from typing import Annotated

import typer

from assist_nodes.errors import InputError

Namespace = Annotated[str, typer.Option(help="The ROS namespace: one for each resident.")]


def require_ros(namespace: str = "") -> None:
    if not (find_spec("rclpy") and find_spec("elder_assist")):
        raise InputError("this needs ROS 2: run `make` in the checkout, or source your workspace")
    if not re.fullmatch(r"/?([A-Za-z_]\w*(/[A-Za-z_]\w*)*)?", namespace, re.ASCII):
        raise InputError(f"--namespace {namespace!r} must be letters, digits and _, such as flat_2")

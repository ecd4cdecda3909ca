"""Finds a stage by name, importing only that one, so that a node holds only its own."""

from importlib import import_module
from typing import Any

from assist_nodes.stage import Stage


def stage_class(name: str) -> type[Stage[Any]]:
    module = import_module(f"assist_nodes.{name}.stage")
    found: type[Stage[Any]] = getattr(module, f"{name.capitalize()}Stage")
    return found

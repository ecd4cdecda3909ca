"""The one way from a file to a care plan, for the checker and the running system alike."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from assist_nodes.careplan.activities import resolve_activities
from assist_nodes.careplan.consistency import check_consistency
from assist_nodes.careplan.explain import explain
from assist_nodes.careplan.model import CarePlan
from assist_nodes.careplan.names import fold, tidy
from assist_nodes.careplan.syntax import quote
from assist_nodes.careplan.tree import Node, read_tree
from assist_nodes.careplan.validators import Context, beside, by_name
from assist_nodes.errors import InputError

# The sections that may be the path of a file, and how such a file might start.
OWN_FILES = {"home": "rooms: [hall, kitchen]", "wording": "say.thanks: My pleasure."}


def load_plan(path: Path) -> CarePlan:
    """Raises InputError, with the file and the line, if the plan cannot be used."""
    return plan_from_tree(read_plan_tree(path))


def read_plan_tree(path: Path) -> Node:
    """The plan's YAML, with the home's and the wording's files in place of their paths."""
    try:
        root = _without_templates(read_tree(path))
    except (OSError, ValueError) as error:
        problem = f"the care plan cannot be read: {_reason(error)}. Give the path of a care.yaml."
        raise InputError(problem, file=path) from None
    for name in OWN_FILES:
        root = _with_file(root, name, path.parent)
    return root


def _with_file(root: Node, section: str, folder: Path) -> Node:
    key, path = root.entry(section) or (root, root)
    if not isinstance(root.value, dict) or not isinstance(path.value, str):
        return root
    try:
        content = _without_templates(read_tree(beside(folder, path.value.strip())))
    except (OSError, ValueError) as error:
        raise path.error(
            f"{section}: {quote(path.value)} cannot be read: {_reason(error)}. Give its path from "
            f"the care plan's folder: for example, `{section}: {section}.yaml`."
        ) from None
    if content.value is None:
        raise content.error(f"the {section}'s file is empty. Start it with `{OWN_FILES[section]}`.")
    if len(content.entries()) == 1:
        content = content.find((section,))[1]
    place = Node(content.file, content.line, key.value)
    entries = {
        name: (place, content) if pair[0] is key else pair for name, pair in root.value.items()
    }
    return replace(root, value=entries)


def plan_from_tree(root: Node) -> CarePlan:
    defined = {
        "room": _names(root, "home", "rooms"),
        "place": _names(root, "home", "rooms") | _names(root, "home", "places"),
        "sensor": _names(root, "home", "sensors"),
        "contact": _names(root, "contacts"),
    }
    home_folder = root.find(("home",))[1].file.absolute().parent
    context = Context(home_folder, defined, root.file.absolute().parent)
    try:
        plan = CarePlan.model_validate(root.plain(), context=context)
    except ValidationError as error:
        raise explain(error, root) from None
    check_consistency(plan, root)
    return resolve_activities(plan, root)


def _without_templates(root: Node) -> Node:
    """Top-level keys that start with `x-` only hold anchors."""
    if not isinstance(root.value, dict):
        return root
    kept = {name: pair for name, pair in root.value.items() if not name.startswith("x ")}
    return replace(root, value=kept)


def _names(node: Node, *keys: str) -> dict[str, str]:
    for key in keys:
        if not (entry := node.entry(key)):
            return {}
        node = entry[1]
    names: Any = by_name(node.plain())
    return {fold(name): tidy(name) for name in names} if isinstance(names, dict) else {}


def _reason(error: OSError | ValueError) -> str:
    if isinstance(error, IsADirectoryError):
        return "it is a folder"
    return (getattr(error, "strerror", None) or "its name is not valid").lower()

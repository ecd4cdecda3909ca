"""Reads a POMDP's action hierarchy from YAML. docs/pomdp.md gives the format."""

from math import isfinite
from pathlib import Path

from assist_nodes.careplan.names import fold_key
from assist_nodes.careplan.tree import Node, read_tree
from assist_nodes.errors import InputError
from assist_nodes.solvers.pomdp.hierarchy import Bonus, Hierarchy, HierarchyError, Subtask
from assist_nodes.solvers.pomdp.model import Pomdp

_SWITCH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def read_hierarchy(path: Path, model: Pomdp) -> Hierarchy:
    """Raises InputError, with the file and line, unless the hierarchy fits the model."""
    try:
        root = read_tree(path)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}.", file=path) from None
    if not root.entries():
        raise root.error("list each subtask with its actions, such as `act: [listen, open]`.")
    names = [*(str(key.value) for key, _ in root.entries()), *model.actions]
    spelling = {fold_key(name): name for name in names} | {name: name for name in names}
    hierarchy = Hierarchy(tuple(_subtask(key, body, spelling) for key, body in root.entries()))
    try:
        hierarchy.leaves_first(model)
    except HierarchyError as error:
        raise root.find(error.where)[0].error(str(error)) from None
    return hierarchy


def _subtask(key: Node, body: Node, spelling: dict[str, str]) -> Subtask:
    fields = _fields(body, "actions", "bonuses", "shaping") if body.entries() else {"actions": body}
    actions = tuple(_name(item, spelling) for item in _items(fields.get("actions")))
    bonuses = tuple(_bonus(item, spelling) for item in _items(fields.get("bonuses")))
    shaping = None
    if switch := fields.get("shaping"):
        shaping = _SWITCH.get(_text(switch).lower())
        if shaping is None:
            raise switch.error("`shaping` is true or false.")
    return Subtask(_text(key), actions, bonuses, shaping)


def _bonus(node: Node, spelling: dict[str, str]) -> Bonus:
    fields = _fields(node, "reward", "action", "state")
    try:
        reward = float(_text(fields["reward"]))
    except (KeyError, ValueError):
        reward = float("nan")
    if not isfinite(reward):
        raise fields.get("reward", node).error("a bonus needs a number, such as `reward: 2.5`.")
    action = _name(fields["action"], spelling) if "action" in fields else "*"
    return Bonus(reward, action, _text(fields["state"]) if "state" in fields else "*")


def _fields(node: Node, *known: str) -> dict[str, Node]:
    for key, _ in node.entries():
        if fold_key(_text(key)) not in known:
            raise key.error(f"{key.value!r} is not known here. The keys are {', '.join(known)}.")
    return {fold_key(_text(key)): value for key, value in node.entries()}


def _items(node: Node | None) -> list[Node]:
    if node is None or node.value is None:
        return []
    return node.value if isinstance(node.value, list) else [node]


def _name(node: Node, spelling: dict[str, str]) -> str:
    text = _text(node)
    return spelling.get(text) or spelling.get(fold_key(text), text)


def _text(node: Node) -> str:
    if not isinstance(node.value, str):
        raise node.error("one name or value belongs here. Give each subtask an entry of its own.")
    return node.value

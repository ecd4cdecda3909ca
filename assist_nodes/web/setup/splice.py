"""Changes one entry of a YAML text, and leaves every other character as it was typed.

A round trip through a YAML library would rewrite `+1555…` and `${NAME}`, which the loader reads as
text.
"""

import json
import re
from collections.abc import Sequence

import yaml

from assist_nodes.careplan.names import fold_key
from assist_nodes.careplan.secrets import VARIABLE

Value = str | list[str] | dict[str, "Value"]

_PLAIN = re.compile(r"(?!null$|Null$|NULL$)[\w+](?:[\w .'/+-]|:(?=\w))*(?<! )")


def put(text: str, path: Sequence[str], value: Value | None) -> str:
    """Set the entry at `path`, or with None remove it."""
    text += "" if text.endswith("\n") else "\n"
    mapping = yaml.compose(VARIABLE.sub(r"$_\1_", text), yaml.BaseLoader)
    if not isinstance(mapping, yaml.MappingNode):
        raise ValueError("it is no mapping")
    for depth, step in enumerate(path):
        entry = next((e for e in mapping.value if fold_key(e[0].value) == fold_key(step)), None)
        rest = path[depth + 1 :]
        if entry and rest and isinstance(entry[1], yaml.MappingNode):
            mapping = entry[1]
        elif value is None:
            return _remove(text, mapping, entry) if entry and not rest else text
        else:
            for name in reversed(rest):
                value = {name: value}
            return (
                _replace(text, mapping, entry, value) if entry else _add(text, mapping, step, value)
            )
    return text


def _flow(value: Value) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_flow(key)}: {_flow(one)}" for key, one in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_flow, value)) + "]"
    return value if _PLAIN.fullmatch(value) else json.dumps(value, ensure_ascii=False)


def _after_key(value: Value, indent: int, newline: str) -> str:
    if not isinstance(value, dict):
        return f" {_flow(value)}"
    pad = newline + " " * (indent + 2)
    return "".join(
        f"{pad}{_flow(k)}:{_after_key(v, indent + 2, newline)}" for k, v in value.items()
    )


def _add(text: str, mapping: yaml.MappingNode, key: str, value: Value) -> str:
    if mapping.flow_style:
        at = _end(mapping.value[-1][1]) if mapping.value else mapping.end_mark.index - 1
        return f"{text[:at]}{', ' * bool(mapping.value)}{_flow(key)}: {_flow(value)}{text[at:]}"
    newline, indent = _newline(text), mapping.value[0][0].start_mark.column
    at = text.index(newline, max(map(_end, mapping.value[-1])) - 1)
    entry = f"{newline}{' ' * indent}{_flow(key)}:{_after_key(value, indent, newline)}"
    return text[:at] + entry + text[at:]


def _replace(
    text: str, mapping: yaml.MappingNode, entry: tuple[yaml.Node, ...], value: Value
) -> str:
    key, old = entry
    start = text.index(":", key.end_mark.index) + 1
    new = f" {_flow(value)}"
    if not mapping.flow_style:
        new = _after_key(value, key.start_mark.column, _newline(text))
    return text[:start] + new + text[max(start, _end(old)) :]


def _remove(text: str, mapping: yaml.MappingNode, entry: tuple[yaml.Node, ...]) -> str:
    start, end = entry[0].start_mark.index, max(map(_end, entry))
    if mapping.flow_style:
        return text[:start] + re.sub(r"^\s*,? *", "", text[end:], count=1)
    return text[: text.rfind("\n", 0, start) + 1] + text[text.index("\n", end - 1) + 1 :]


def _end(node: yaml.Node) -> int:
    """A block's own mark lies past the comments after it, which belong to the next entry."""
    if isinstance(node, yaml.CollectionNode) and not node.flow_style:
        last = node.value[-1]
        return max(map(_end, last)) if isinstance(last, tuple) else _end(last)
    end: int = node.end_mark.index
    return len(str(node.end_mark.buffer)[:end].rstrip())  # a text block ends past its last line


def _newline(text: str) -> str:
    return "\r\n" if "\r\n" in text else "\n"

"""YAML as a tree of text, lists and mappings, in which everything knows its file and line.

It is built from the parser's events, so that the limits apply before the work is done, and so that
YAML's own guesses (`no` as false, `20:30` as 1230, `+1555` as a number) never happen.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml
from yaml.reader import Reader

from assist_nodes.careplan.faults import Location
from assist_nodes.careplan.names import fold_key, nearest, squash
from assist_nodes.careplan.secrets import SECRET_KEYS, VARIABLE
from assist_nodes.careplan.syntax import explain_syntax, quote
from assist_nodes.careplan.text import MOST_BYTES, read_text
from assist_nodes.errors import InputError

MOST_LEVELS = 20
MOST_VALUES = 50_000

# Inside {...} YAML would end a value at the brace of ${NAME}, so private-use characters stand in.
_OPEN, _CLOSE = "\U0010fff0", "\U0010fff1"
_BRACES = str.maketrans(_OPEN + _CLOSE, "{}")


@dataclass(frozen=True, slots=True)
class Node:
    file: Path
    line: int
    value: "str | list[Node] | dict[str, tuple[Node, Node]] | None"  # folded key: key and value
    count: int = 1  # these three measure it with every alias written out
    length: int = 0
    levels: int = 0

    def error(self, problem: str) -> InputError:
        return InputError(problem, file=self.file, line=self.line)

    def entries(self) -> list[tuple["Node", "Node"]]:
        return list(self.value.values()) if isinstance(self.value, dict) else []

    def entry(self, step: str | int) -> tuple["Node", "Node"] | None:
        """The key and the value under a key or at a position. An item is its own key."""
        if isinstance(self.value, dict) and isinstance(step, str):
            loose = (pair for key, pair in self.value.items() if squash(key) == squash(step))
            return self.value.get(fold_key(step)) or next(loose, None)
        if isinstance(self.value, list):
            items = (item for index, item in enumerate(self.value) if step in (index, item.value))
            return next(((item, item) for item in items), None)
        return None

    def find(self, where: Location) -> tuple["Node", "Node"]:
        """The key and the value at `where`, or the last ones on the way there."""
        found = self, self
        for step in where:
            found = found[1].entry(step) or found
        return found

    def plain(self) -> Any:
        if isinstance(self.value, dict):
            return {key.value: value.plain() for key, value in self.value.values()}
        return [item.plain() for item in self.value] if isinstance(self.value, list) else self.value


def read_tree(path: Path) -> Node:
    text = read_text(path)
    guarded = VARIABLE.sub(rf"${_OPEN}\1{_CLOSE}", text)
    try:
        return _Builder(path, yaml.parse(guarded, yaml.CBaseLoader)).document()
    except yaml.MarkedYAMLError as error:
        raise explain_syntax(error, text, path) from None


class _Builder:
    def __init__(self, path: Path, events: Iterator[yaml.Event]) -> None:
        self._path, self._events = path, events
        self._anchors: dict[str, Node] = {}

    def document(self) -> Node:
        root = Node(self._path, 1, None)
        for event in self._events:
            if (
                isinstance(event, yaml.NodeEvent)
                and (node := self._node(event, 0)).value is not None
            ):
                if root.value is not None:
                    raise node.error("a second YAML document starts here. Delete the `---` above.")
                root = node
        return root

    def _node(self, event: Any, depth: int) -> Node:
        here = Node(self._path, event.start_mark.line + 1, None)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise here.error(
                    "a `*` names an anchor that is not complete above it. Define the anchor "
                    "with `&` first or, if this is text, put it in quotes."
                )
            node = self._anchors[event.anchor]
        elif event.tag and not re.fullmatch(
            r"tag:yaml.org,2002:(str|int|float|bool|map|seq)", event.tag
        ):
            raise here.error(
                "a value starts with `!`, and tags are not supported. Put text in quotes, "
                "and write a secret as ${NAME} to read it from the environment."
            )
        elif isinstance(event, yaml.ScalarEvent):
            empty = not (event.style or event.tag) and event.value in (
                "",
                "~",
                "null",
                "Null",
                "NULL",
            )
            text = event.value.translate(_BRACES)
            if Reader.NON_PRINTABLE.search(text):
                raise here.error("a backslash here makes a control character. Use single quotes.")
            node = here if empty else Node(here.file, here.line, text, length=len(text))
        else:
            node = self._collection(here, isinstance(event, yaml.MappingStartEvent), depth + 1)
        _check_depth(here, depth + node.levels)
        if event.anchor:
            self._anchors[event.anchor] = node
        return node

    def _collection(self, here: Node, is_mapping: bool, depth: int) -> Node:
        _check_depth(here, depth)
        items: list[Node] = []
        count, length = 1, 0
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            items.append(self._node(event, depth))
            count, length = count + items[-1].count, length + items[-1].length
            if count > MOST_VALUES or length > MOST_BYTES:
                raise here.error(
                    f"the plan is too large: with its aliases written out, it has over "
                    f"{MOST_VALUES:,} values or 1 MB of text. Remove entries or aliases."
                )
        levels = 1 + max((item.levels for item in items), default=0)
        value = (
            _mapping(items) if is_mapping else [item for item in items if item.value is not None]
        )
        return Node(here.file, here.line, value, count, length, levels)


def _check_depth(node: Node, depth: int) -> None:
    if depth > MOST_LEVELS:
        raise node.error(f"this is nested more than {MOST_LEVELS} levels deep. Flatten it.")


def _entry(key: Node, value: Node) -> str:
    name = str(key.value)
    public = isinstance(value.value, str) and not nearest(name, [*SECRET_KEYS, "key", "secret"])
    return quote(f"{name}: {value.value}" if public else name)


def _mapping(items: list[Node]) -> dict[str, tuple[Node, Node]]:
    entries: dict[str, tuple[Node, Node]] = {}
    for key, value in zip(items[::2], items[1::2], strict=True):
        if not isinstance(key.value, str):
            raise key.error("a key is missing, or is not plain text. For example, `name: Mum`.")
        if earlier := entries.get(fold_key(key.value)):
            mend = (
                "Keep one."
                if isinstance(value.value, str)
                else f"Join the two, or rename one: for example, {quote(key.value + ' 2')}."
            )
            raise key.error(
                f"the key of {_entry(key, value)} is repeated: line {earlier[0].line} already has "
                f"{_entry(*earlier)}. {mend}"
            )
        entries[fold_key(key.value)] = key, value
    if "<<" not in entries:
        return entries
    key, merged = entries.pop("<<")
    inherited: dict[str, tuple[Node, Node]] = {}
    for source in merged.value if isinstance(merged.value, list) else [merged]:
        if not isinstance(source.value, dict):
            raise key.error("`<<` needs a mapping to copy from. For example, `<<: *usual`.")
        inherited |= {name: pair for name, pair in source.value.items() if name not in inherited}
    return inherited | entries

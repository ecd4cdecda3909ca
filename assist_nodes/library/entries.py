"""Typed values from the library's YAML. Every refusal names the file, the line and the mend."""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any, TypeVar

from assist_nodes.careplan.durations import WEEK, parse_duration
from assist_nodes.careplan.names import fold, fold_key, nearest, squash
from assist_nodes.careplan.syntax import quote
from assist_nodes.careplan.tree import Node
from assist_nodes.careplan.validators import parse_number
from assist_nodes.careplan.words import say_list

T = TypeVar("T")
Reader = Callable[[Node, str], Any]  # takes a value and its key


def settings(node: Node, readers: Mapping[str, Reader]) -> dict[str, Any]:
    """The keys that are given, each read by its reader. A key with no value is left out."""
    spelling = {squash(key): key for key in readers}
    values = {}
    for name, key, value in named(node):
        if squash(name) not in spelling:
            raise key.error(f"unknown key {quote(name)}. {suggestion(name, readers)}")
        known = spelling[squash(name)]
        if known in values:
            raise key.error(f"the key {quote(name)} is repeated. Keep one `{known}`.")
        if value.value is not None:
            values[known] = readers[known](value, known)
    return values


def named(node: Node) -> Iterator[tuple[str, Node, Node]]:
    """The name, key and value of each entry of a mapping."""
    if not isinstance(node.value, dict | None):
        raise node.error("expected names here, each followed by a colon and its settings.")
    for key, value in node.entries():
        if not (name := fold_key(str(key.value))):
            raise key.error("a name is empty. Write one before the colon.")
        yield name, key, value


def suggestion(name: str, known: Collection[str]) -> str:
    if meant := nearest(name, known):
        return f"Did you mean {quote(meant)}?"
    return f"Choose from {say_list(known, 'or')}." if known else "There are none to choose from."


def parsed(parse: Callable[[str], T], example: str) -> Callable[[Node, str], T]:
    def read(node: Node, key: str) -> T:
        mend = f"For example, `{key}: {example}`."
        if not isinstance(node.value, str):
            raise node.error(f"`{key}` must be a single value. {mend}")
        try:
            return parse(node.value)
        except ValueError as error:
            raise node.error(f"{key}: {quote(node.value)} {error}. {mend}") from None

    return read


def several(read: Callable[[Node, str], T]) -> Callable[[Node, str], tuple[T, ...]]:
    """A single value stands for a list of one."""

    def read_all(node: Node, key: str) -> tuple[T, ...]:
        items = node.value if isinstance(node.value, list) else [node]
        return tuple(read(item, key) for item in items)

    return read_all


def one_of(known: Collection[str], what: str) -> Callable[[Node, str], str]:
    def read(node: Node, key: str) -> str:
        if (name := word(node, key)) not in known:
            raise node.error(f"{key}: {quote(name)} is not {what}. {suggestion(name, known)}")
        return name

    return read


def number(least: float, most: float, example: str) -> Callable[[Node, str], float]:
    def parse(text: str) -> float:
        text = fold(text)
        value = parse_number(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
        if not least <= value <= most:
            raise ValueError(f"must be from {least:g} to {most:g}")
        return value

    return parsed(parse, example)


def count(least: int, most: int) -> Callable[[Node, str], int]:
    def parse(text: str) -> int:
        if (value := parse_number(text)) not in range(least, most + 1):
            raise ValueError(f"must be a whole number from {least} to {most}")
        return int(value)

    return parsed(parse, "2")


def as_is(node: Node, key: str) -> Node:
    return node


def _duration(text: str) -> float:
    if not 1 <= (seconds := parse_duration(text)) <= WEEK:
        raise ValueError("must be from 1 s to 7 days")
    return seconds


def _flag(text: str) -> bool:
    if fold(text) not in ("yes", "true", "on", "no", "false", "off"):
        raise ValueError("is neither yes nor no")
    return fold(text) in ("yes", "true", "on")


word = parsed(fold_key, "kettle")
sentence = parsed(lambda text: " ".join(text.split()), "making tea")
duration = parsed(_duration, "5 min")
flag = parsed(_flag, "yes")
chance = number(0.0001, 0.95, "0.1")
rate = number(0.001, 100, "2")

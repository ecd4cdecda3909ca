"""Turns a failed validation into `file:line: what is wrong, and how to mend it`."""

from collections.abc import Collection
from itertools import islice

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from assist_nodes.careplan.examples import example, pattern
from assist_nodes.careplan.faults import EntryError, Location, UnknownKeyError, UnknownNameError
from assist_nodes.careplan.names import nearest
from assist_nodes.careplan.secrets import HIDDEN, SECRET_KEYS, shown
from assist_nodes.careplan.syntax import quote
from assist_nodes.careplan.tree import Node
from assist_nodes.careplan.words import say_list
from assist_nodes.errors import InputError

_MOST_SHOWN = 5
_MOST_LISTED = 15
_HOLD_SECRETS = (
    ["contacts"],
    ["contacts", "*"],
    ["home", "mqtt"],
    ["home", "home_assistant"],
    ["heartbeat"],
)
_PROBLEMS = {
    "dict_type": "must hold names, each followed by a colon and its settings",
    "model_type": "must hold keys, each followed by a colon, a space and its value",
    "tuple_type": "must be a list",
    "frozen_set_type": "must be a list",
    "too_long": "has too many values",
    "missing": "has too few values",
    "int_from_float": "must be a whole number",
    "string_too_short": "is empty",
}


def explain(error: ValidationError, root: Node) -> InputError:
    """The first few faults, one a line, in the order of the files."""
    real = [each for each in error.errors() if each["type"] != "default_factory_not_called"]
    # A misspelt section defines no names, so the references to them are not faults of their own.
    real = [each for each in real if isinstance(_cause(each), UnknownKeyError)] or real
    faults = [_fault(each, root) for each in real[:_MOST_SHOWN]]
    faults.sort(key=lambda fault: (fault[0].file == root.file, fault[0].line))
    (node, problem), *others = dict.fromkeys((Node(n.file, n.line, None), p) for n, p in faults)
    return node.error("\n".join([problem, *(str(node.error(text)) for node, text in others)]))


def refusal(root: Node, where: Location, cause: ValueError) -> InputError:
    """One fault that was found after validation."""
    node, problem = _describe(root, where, cause)
    return node.error(problem)


def _cause(details: ErrorDetails) -> ValueError:
    cause = details.get("ctx", {}).get("error")
    if isinstance(cause, ValueError):
        return cause
    return ValueError(_PROBLEMS.get(details["type"], "is not understood"))


def _fault(details: ErrorDetails, root: Node) -> tuple[Node, str]:
    where = details["loc"]
    if details["type"] == "missing" and isinstance(where[-1], str):
        problem = f"`{where[-1]}` is missing. Add, for example, `{where[-1]}: {example(where)}`."
        return root.find(where)[0], _within(where[:-1], problem)
    if where and where[-1] == "[key]":
        return root.find(where[:-1])[0], _within(
            where[:-2], f"the name {quote(str(where[-2]))} {_cause(details)}. Choose another."
        )
    return _describe(root, where, _cause(details))


def _describe(root: Node, where: Location, cause: ValueError) -> tuple[Node, str]:
    if isinstance(cause, EntryError):
        return root.find((*where, *cause.where))[0], _within(where, str(cause))
    if isinstance(cause, UnknownKeyError):
        return _unknown_key(root, where, cause)
    key, node = root.find(where)
    keys = [step for step in where if isinstance(step, str)]
    if not keys:
        return node, f"a care plan {cause}. For example, `person: {example(('person',))}`."
    correct, hint, value = example(where), "", _value(node, where)
    if isinstance(cause, UnknownNameError):
        meant = nearest(cause.name, cause.known)
        hint, value = _suggest(meant, cause.known), f": {quote(cause.name)}"
        correct = meant or next(iter(cause.known), correct)
        if isinstance(node.value, list):
            node = next((n for n in node.value if cause.name in str(n.value).lower()), node)
    label = _name(keys[-1])
    problem = f"{label}{value} {cause}.{hint} For example, `{label}: {correct}`."
    return node if isinstance(node.value, str) else key, _within(tuple(keys[:-1]), problem)


def _unknown_key(root: Node, where: Location, cause: UnknownKeyError) -> tuple[Node, str]:
    key, value = root.find((*where, cause.key))
    meant = nearest(cause.key, cause.known)
    # What follows a comma in an unquoted password, or `password:abc`, is read as a bare key.
    private = value.value is None and pattern(where) in _HOLD_SECRETS
    problem = f"unknown key {HIDDEN if private else quote(cause.key)}"
    if meant and isinstance(value.value, str) and not _is_private((*where, meant)):
        problem += f", set to {quote(value.value)}"
    problem += f".{_suggest(meant, cause.known)}"
    if value.value is None and not meant:
        problem += " Put a space after each colon, and quotes round text that holds a comma."
    sample = meant or next(iter(cause.known), "")
    if correct := example((*where, sample)):
        problem += f" For example, `{sample}: {correct}`."
    return key, _within(where, problem)


def _suggest(meant: str, known: Collection[str]) -> str:
    if meant:
        return f" Did you mean {quote(meant)}?"
    names = [_name(name) for name in islice(known, _MOST_LISTED)]
    names += ["others"] * (len(known) > _MOST_LISTED)
    return f" Choose from {say_list(names, 'or')}." if names else " There are none to choose from."


def _value(node: Node, where: Location) -> str:
    private = _is_private(where)
    if isinstance(node.value, str):
        return f": {shown(node.value) if private else quote(node.value)}"
    if isinstance(node.value, list) and not private:
        texts = [item.value for item in node.value if isinstance(item.value, str)]
        return f": {quote(', '.join(texts))}" if texts else ""
    return ""


def _is_private(where: Location) -> bool:
    """Whether a secret may stand here, even under a key that was indented like a name."""
    last = [step for step in where if isinstance(step, str)][-1]
    steps = pattern(where)
    misplaced = steps[-1] == "*" and bool(nearest(last, SECRET_KEYS))
    return steps in _HOLD_SECRETS or last in SECRET_KEYS or misplaced


def _name(name: str) -> str:
    return quote(name).removeprefix("'").removesuffix("'")


def _within(where: Location, problem: str) -> str:
    trail = " > ".join(_name(step) for step in where if isinstance(step, str))
    return f"in {trail}, {problem}" if trail else problem

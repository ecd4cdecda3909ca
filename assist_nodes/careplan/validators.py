"""The steps that read and check one value. Each raises ValueError with what is wrong."""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import AfterValidator, BeforeValidator, ValidationInfo

from assist_nodes.careplan.clocks import parse_days
from assist_nodes.careplan.faults import UnknownNameError
from assist_nodes.careplan.names import fold, squash
from assist_nodes.careplan.secrets import VARIABLE, Secret
from assist_nodes.careplan.words import say_duration


@dataclass(frozen=True)
class Context:
    """What a value needs to know of the files around it. Plans built in Python have none."""

    folder: Path  # of the file that describes the home
    defined: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # kind, folded, spelling
    plan_folder: Path = Path()


def from_text(parse: Callable[[str], Any]) -> BeforeValidator:
    def read(value: Any) -> Any:
        if isinstance(value, list | dict):
            raise ValueError("must be a single value")
        return parse(value) if isinstance(value, str) else value

    return BeforeValidator(read)


def choice(
    options: Mapping[str, Any], synonyms: Mapping[str, Any] | None = None
) -> BeforeValidator:
    meanings = {squash(word): meaning for word, meaning in {**options, **(synonyms or {})}.items()}

    def parse(text: str) -> Any:
        if squash(text) not in meanings:
            raise UnknownNameError("is not one of the choices", text, options)
        return meanings[squash(text)]

    return from_text(parse)


def matching(pattern: str, problem: str) -> AfterValidator:
    def check(text: str) -> str:
        if text and not re.fullmatch(pattern, text):
            raise ValueError(problem)
        return text

    return AfterValidator(check)


def within(least: float, most: float, say: Callable[[float], str] = str) -> AfterValidator:
    def check(value: float) -> float:
        if not least <= value <= most:
            bound = f"least {say(least)}" if value < least else f"most {say(most)}"
            raise ValueError(f"must be at {bound}")
        return value

    return AfterValidator(check)


def lasting(least: float, most: float) -> AfterValidator:
    return within(least, most, say_duration)


def defined(kind: str) -> AfterValidator:
    """A name that the plan defines elsewhere becomes the spelling used there."""

    def resolve(name: str, info: ValidationInfo) -> str:
        if not name or not isinstance(info.context, Context):
            return name
        known = info.context.defined[kind]
        if fold(name) not in known:
            raise UnknownNameError(f"is not a defined {kind}", name, known.values())
        return known[fold(name)]

    return AfterValidator(resolve)


def listed(value: Any) -> Any:
    """A single value stands for a list of one."""
    return [value] if isinstance(value, str) else value


def comma_separated(value: Any) -> Any:
    return value.split(",") if isinstance(value, str) else value


def by_name(value: Any) -> Any:
    """A list of names stands for a mapping of them, and a name alone for one with no settings."""
    value = comma_separated(value)
    if isinstance(value, list) and all(isinstance(name, str) for name in value):
        return {name: {} for name in value}
    return value


def parse_number(text: str) -> float:
    if not re.fullmatch(r"[+-]?(?:\d+(?:\.\d*|,\d\d?)?|\.\d+)(?:e[+-]?\d+)?", fold(text)):
        raise ValueError("is not a number")
    if not math.isfinite(number := float(fold(text).replace(",", "."))):
        raise ValueError("is too large")
    return number


def read_days(value: Any) -> Any:
    parts = listed(value)
    if not parts:
        raise ValueError("names no day")
    if isinstance(parts, list) and all(isinstance(part, str) for part in parts):
        return frozenset().union(*map(parse_days, parts))
    return value


def two_ends(value: Any) -> Any:
    is_texts = isinstance(value, list) and all(isinstance(end, str) for end in value)
    return " to ".join(value) if is_texts else value


def not_blank(text: str) -> str:
    if not text:
        raise ValueError("is empty")
    return text


def split_contacts(value: Any, info: ValidationInfo) -> Any:
    known = info.context.defined["contact"] if isinstance(info.context, Context) else {}
    return [value] if isinstance(value, str) and fold(value) in known else comma_separated(value)


def distinct(names: tuple[str, ...]) -> tuple[str, ...]:
    if len(set(names)) < len(names):
        raise ValueError("names a contact twice")
    return names


def beside_file(path: Path, info: ValidationInfo) -> Path:
    return beside(info.context.folder, str(path)) if isinstance(info.context, Context) else path


def beside(folder: Path, path: str) -> Path:
    """A path as a file in `folder` means it."""
    return Path.home() / path[2:] if path.startswith("~/") else folder / path


def as_secret(text: str) -> Secret:
    if "${" in VARIABLE.sub("", text):
        raise ValueError("has a `${` that is not of the form ${NAME}")
    return Secret(text)

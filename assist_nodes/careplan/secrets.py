"""Passwords, tokens and private URLs: never shown, and read from the environment only for use."""

import os
import re
from collections.abc import Mapping

from assist_nodes.errors import InputError

VARIABLE = re.compile(r"\$\{([A-Za-z_][A-Za-z0-9_]*)\}")
HIDDEN = "(hidden)"
SECRET_KEYS = ("notify", "password", "token", "url")


class Secret(str):
    """The text as written, with `${NAME}` unexpanded. Its repr does not give it away."""

    __slots__ = ()

    def __repr__(self) -> str:
        return repr(shown(self))


def shown(secret: str) -> str:
    """What may be printed of a secret: a lone `${NAME}`, and nothing else."""
    return str(secret) if not secret or VARIABLE.fullmatch(secret) else HIDDEN


def unset_variables(secret: str, environment: Mapping[str, str] = os.environ) -> list[str]:
    """The variables that the secret names and that are missing or empty."""
    return [name for name in VARIABLE.findall(secret) if not environment.get(name)]


def expand(secret: str, environment: Mapping[str, str] = os.environ) -> str:
    """The secret with each `${NAME}` filled in. Raises InputError if one is not set."""
    if unset := unset_variables(secret, environment):
        raise InputError(f"the environment variable {unset[0]} is not set")
    return VARIABLE.sub(lambda match: environment[match[1]], str(secret))

"""Policies on disk: a versioned .npz of plain arrays, written whole or not at all."""

import os
import zlib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar
from zipfile import BadZipFile

import numpy as np

from assist_nodes.errors import InputError

VERSION = 1
T = TypeVar("T")


def save_arrays(path: Path, kind: str, arrays: Mapping[str, Any]) -> None:
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with draft.open("wb") as file:
            np.savez_compressed(file, kind=kind, version=VERSION, **arrays)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def load_arrays(path: Path, kind: str, build: Callable[[Mapping[str, Any]], T]) -> T:
    """Raises OSError if the file cannot be opened, and InputError if it holds no such policy."""
    with path.open("rb") as file:
        try:
            with np.load(file, allow_pickle=False) as arrays:
                if int(arrays["version"]) > VERSION:
                    raise InputError("a later release saved this policy. Upgrade.", file=path)
                if str(arrays["kind"]) != kind:
                    raise ValueError(kind)
                return build(arrays)
        except (ValueError, LookupError, TypeError, EOFError, BadZipFile, zlib.error):
            raise InputError(f"this is not a {kind}, or it is damaged.", file=path) from None

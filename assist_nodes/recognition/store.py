"""A model file is a NumPy archive of plain arrays and a JSON header. It holds no code."""

import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields, is_dataclass
from pathlib import Path
from tokenize import TokenError
from typing import Any, Literal, get_type_hints
from zipfile import BadZipFile, ZipFile
from zoneinfo import ZoneInfo

import numpy as np
from pydantic import TypeAdapter

from assist_nodes.errors import InputError
from assist_nodes.recognition.changes import Change, Channel
from assist_nodes.recognition.hmm import Hmm
from assist_nodes.recognition.model import Ensemble, Memory, Model

# It covers the features and the filters too: arrays mean nothing apart from them.
FORMAT_VERSION = 1
MOST_BYTES = 100_000_000

_CORES = {"ensemble": Ensemble, "hmm": Hmm}
_DAMAGE = (BadZipFile, zlib.error, TokenError, EOFError, RuntimeError, MemoryError, OSError)
_MISFIT = (ValueError, TypeError, LookupError, ArithmeticError)


@dataclass(frozen=True)
class _Header:
    method: Literal["ensemble", "hmm"]
    activities: tuple[str, ...]
    channels: tuple[Channel, ...]
    ignored: tuple[str, ...]
    zone: str
    planned: bool


def check_place(path: Path) -> None:
    """Say before training what would go wrong after it. Only a model may be overwritten."""
    if not path.parent.is_dir():
        raise InputError("the model's folder does not exist", file=path)
    if path.exists() and not (path.is_file() and (path.stat().st_size == 0 or _is_model(path))):
        raise InputError("this exists, and is not a model; choose another name", file=path)


def _is_model(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return b"version.npy" in file.read(64)  # the first entry, so a cut-off model has it too
    except OSError:
        return False


def save_model(model: Model, path: Path) -> None:
    """An earlier model at `path` stays whole until the new one is."""
    method: Any = type(model.core).__name__.lower()
    header = _Header(
        method, model.activities, model.channels, model.ignored, model.zone, model.planned
    )
    text = np.frombuffer(TypeAdapter(_Header).dump_json(header), np.uint8)
    draft = path.with_name(f".{path.name}.part")
    try:
        with draft.open("wb") as file:
            np.savez_compressed(
                file, version=FORMAT_VERSION, header=text, **dict(_arrays(model.core, "core"))
            )
        draft.replace(path)
    except OSError as error:
        if draft.is_file():
            draft.unlink()
        raise InputError(f"the model cannot be written: {error.strerror}", file=path) from None


def load_model(path: Path) -> Model:
    try:
        file = path.open("rb")
    except OSError as error:
        raise InputError(f"the model cannot be read: {error.strerror}", file=path) from None
    try:
        with file, ZipFile(file) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MOST_BYTES:
                raise InputError(f"a model may hold {MOST_BYTES // 10**6} MB at most", file=path)
            arrays = {
                name.removesuffix(".npy"): np.lib.format.read_array(archive.open(name))
                for name in archive.namelist()
            }
        if (version := int(arrays["version"])) != FORMAT_VERSION:
            problem = f"this model has format {version}, from a later release; update elder_assist"
            raise InputError(problem, file=path)
        return _checked(arrays)
    except (*_DAMAGE, *_MISFIT):
        problem = "this is not a model, or it is damaged; make one with `assist train`"
        raise InputError(problem, file=path) from None


def fingerprint(core: Ensemble | Hmm) -> str:
    """Tells whether a saved memory belongs to these arrays."""
    sums = [zlib.crc32(array.tobytes()) for _, array in _arrays(core, "")]
    return f"{zlib.crc32(repr(sums).encode()):08x}"


def _checked(arrays: Mapping[str, Any]) -> Model:
    """Whatever does not fit must fail now, and not at some later event."""
    header = TypeAdapter(_Header).validate_json(arrays["header"].tobytes())
    core = _build(_CORES[header.method], "core", arrays)
    model = Model(
        header.activities, header.channels, header.ignored, header.zone, header.planned, core
    )
    ZoneInfo(model.zone or "UTC")
    memory, last = Memory(), len(model.channels) - 1
    with np.errstate(divide="raise", invalid="raise", over="raise"):
        for channel in (0, last):
            model.step(memory, Change(1e9, 23.9, channel, active=True))
    sound = all(np.isfinite(array).all() for array in arrays.values())
    if isinstance(core, Ensemble):
        forest = core.forest
        forest.leaf.take(forest.first_child + (forest.threshold < np.finfo(np.float32).max))
        forest.votes.take(forest.leaf.max(), 0)
        core.network.squeeze.take(forest.feature.max(), 0)
    if not sound or len(model.activities) != len(
        core.start if isinstance(core, Hmm) else core.favour
    ):
        raise ValueError("the arrays do not fit together")
    return model


def _arrays(value: Any, name: str) -> Iterator[tuple[str, Any]]:
    if not is_dataclass(value):
        yield name, value
        return
    for field in fields(value):
        yield from _arrays(getattr(value, field.name), f"{name}.{field.name}")


def _build(kind: Any, name: str, arrays: Mapping[str, Any]) -> Any:
    if not (isinstance(kind, type) and is_dataclass(kind)):
        return arrays[name]
    return kind(
        **{key: _build(t, f"{name}.{key}", arrays) for key, t in get_type_hints(kind).items()}
    )

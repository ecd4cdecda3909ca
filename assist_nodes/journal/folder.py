"""The folder that holds one assistant's journal."""

import os
from enum import StrEnum
from pathlib import Path

from assist_nodes.errors import InputError


class Use(StrEnum):
    """A replay or a simulation must never write a real person's record, nor be taken for it."""

    LIVE = "live"
    REHEARSAL = "rehearsal"


def default_folder(namespace: str = "") -> Path:
    base = Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local/state")
    return base / "elder_assist" / (namespace.strip("/").replace("/", ".") or "default")


def claim(folder: Path, use: Use) -> Path:
    """Create the folder for this use, or check that it was."""
    other = Use.REHEARSAL if use is Use.LIVE else Use.LIVE
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if (folder / other).exists():
            whose = "a running home" if other is Use.LIVE else "a replay or a simulation"
            raise InputError(f"this is the journal of {whose}; name another folder", file=folder)
        if not (folder / use).exists():
            (folder / use).touch(mode=0o600)
    except OSError as error:
        raise InputError(
            f"the journal cannot be kept here: {error.strerror}", file=folder
        ) from None
    return folder

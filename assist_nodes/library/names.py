"""The names that a care plan may use for activities."""

from pathlib import Path

from assist_nodes.library.loader import load_library


def recognised_activities(extra: Path | None = None) -> tuple[str, ...]:
    """The everyday classes that the recogniser tells apart, and that `unless:` may name."""
    return tuple(load_library(extra).everyday)


def guided_activities(extra: Path | None = None) -> tuple[str, ...]:
    """The tasks that a care plan may turn on under `activities:`."""
    return tuple(load_library(extra).tasks)

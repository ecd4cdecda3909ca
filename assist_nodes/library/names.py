"""The names that a care plan may use for activities."""

from pathlib import Path


def recognised_activities(extra: Path | None = None) -> tuple[str, ...]:
    """The everyday classes that the recogniser tells apart, and that `unless:` may name."""
    return (
        "sleeping",
        "cooking",
        "eating",
        "washing up",
        "taking medicine",
        "bathroom use",
        "relaxing",
        "out",
    )


def guided_activities(extra: Path | None = None) -> tuple[str, ...]:
    """The tasks that a care plan may turn on under `activities:`."""
    return ("pasta",)

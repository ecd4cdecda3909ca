"""The one error that users are meant to see."""

from pathlib import Path


class InputError(Exception):
    """Something that the user brought cannot be used. Commands print it and exit with 2."""

    def __init__(self, problem: str, *, file: Path | str = "", line: int = 0) -> None:
        place = f"{file}:{line}" if line else str(file)
        super().__init__(f"{place}: {problem}" if place else problem)

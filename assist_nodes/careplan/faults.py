"""What the validators raise. The loader adds the file, the line, the key and an example."""

from collections.abc import Collection

Location = tuple[str | int, ...]  # the keys and list positions that lead to a value


class EntryError(ValueError):
    """A whole sentence about the entry at `where`, counted from the value being validated."""

    def __init__(self, problem: str, *where: str | int) -> None:
        super().__init__(problem)
        self.where: Location = where


class UnknownKeyError(ValueError):
    def __init__(self, key: str, known: Collection[str]) -> None:
        super().__init__("has an unknown key")
        self.key, self.known = key, known


class UnknownNameError(ValueError):
    """The search for the nearest name waits until the fault is shown, since it is slow."""

    def __init__(self, problem: str, name: str, known: Collection[str]) -> None:
        super().__init__(problem)
        self.name, self.known = name, known

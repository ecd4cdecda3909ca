"""The fifteen-puzzle with unit costs and the Manhattan distance. The goal has the blank first."""

from collections.abc import Iterator, Sequence
from pathlib import Path


def _apart(one: int, other: int) -> int:
    return abs(one // 4 - other // 4) + abs(one % 4 - other % 4)


_APART = [[_apart(one, other) for other in range(16)] for one in range(16)]
_BESIDE = [[other for other in range(16) if _APART[one][other] == 1] for one in range(16)]


def pack(tiles: Sequence[int]) -> int:
    """From the lowest bit: 4 for the blank's place, 8 for the heuristic, 4 for each tile."""
    h = sum(_APART[place][tile] for place, tile in enumerate(tiles) if tile)
    return tiles.index(0) | h << 4 | sum(tile << 12 + 4 * place for place, tile in enumerate(tiles))


class Tiles:
    def successors(self, state: int) -> Iterator[tuple[int, float]]:
        blank = state & 15
        for place in _BESIDE[blank]:
            tile = state >> 12 + 4 * place & 15
            moved = (tile << 12 + 4 * blank) - (tile << 12 + 4 * place)
            nearer = _APART[blank][tile] - _APART[place][tile]
            yield state + moved + (nearer << 4) + place - blank, 1.0

    def is_goal(self, state: int) -> bool:
        return not state >> 4 & 255

    def estimate(self, state: int) -> tuple[float, float]:
        h = state >> 4 & 255
        return h, h


def read_instances(path: Path) -> list[tuple[int, float]]:
    """Each start, and the length of its best solution."""
    rows = [line.split("\t") for line in path.read_text().splitlines()[1:]]
    return [(pack([int(tile) for tile in tiles.split()]), float(best)) for _, best, tiles in rows]

"""Reads a map as Nav2's map_server does: a YAML file, and the image that it names."""

import warnings
from pathlib import Path
from typing import Annotated, Literal

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from assist_nodes.careplan.tree import read_tree
from assist_nodes.errors import InputError
from assist_nodes.robot.geometry import Pose
from assist_nodes.robot.grid import FREE, OCCUPIED, UNKNOWN, Grid

MAX_PIXELS = 4096 * 4096
MAX_FREE_CELLS = 1_000_000  # 2,500 square metres at 5 cm
_EXAMPLES = {
    "image": "map.pgm",
    "resolution": "0.05",
    "origin": "[-1.0, -2.5, 0.0]",
    "negate": "0",
    "occupied_thresh": "0.65",
    "free_thresh": "0.196",
    "mode": "trinary",
}

Share = Annotated[float, Field(ge=0, le=1)]
Mode = Annotated[
    Literal["trinary", "scale", "raw"],
    BeforeValidator(lambda word: word.lower() if isinstance(word, str) else word),
]


class MapFile(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    image: str
    resolution: float = Field(gt=0)
    origin: tuple[float, float, float]
    negate: bool
    occupied_thresh: Share
    free_thresh: Share
    mode: Mode = "trinary"


def read_map(path: Path) -> Grid:
    settings = _read_settings(path)
    shade, opaque = _read_image(path.parent / settings.image, named_in=path)
    cells = _occupancy(shade, opaque, settings)
    free = np.count_nonzero(cells == FREE)
    if not free:
        raise InputError("the map has no free space; check `negate` and `free_thresh`", file=path)
    if free > MAX_FREE_CELLS:
        raise InputError(
            f"the map has more than {MAX_FREE_CELLS:,} free cells; crop it, "
            "or write `free_thresh: 0.196` so that unknown grey does not count as free",
            file=path,
        )
    return Grid(np.flipud(cells), settings.resolution, Pose(*settings.origin))


def _read_settings(path: Path) -> MapFile:
    try:
        if path.suffix.lower() in Image.registered_extensions():
            raise InputError("this is an image; name the map's YAML file instead", file=path)
        root = read_tree(path)
    except OSError as error:
        raise InputError(f"the map cannot be read: {error.strerror}", file=path) from None
    if not root.entries():
        raise root.error("this is not a map file, which has keys such as `image` and `resolution`")
    try:
        settings = MapFile.model_validate(root.plain())
    except ValidationError as error:
        fault = error.errors()[0]
        key = str(fault["loc"][0])
        wrong = "is missing" if key not in root.plain() else f"is wrong ({fault['msg'].lower()})"
        problem = f"`{key}` {wrong}; write, for example, `{key}: {_EXAMPLES[key]}`"
        raise root.find((key,))[0].error(problem) from None
    if settings.free_thresh >= settings.occupied_thresh:
        problem = "`free_thresh` must be below `occupied_thresh`; 0.196 and 0.65 are usual"
        raise root.find(("free_thresh",))[0].error(problem)
    return settings


def _read_image(path: Path, *, named_in: Path) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
    """Each pixel's brightness from 0 to 1, and whether it is opaque."""
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path) as image:
            if image.width * image.height > MAX_PIXELS:
                raise ValueError(f"it has more than {MAX_PIXELS:,} pixels, so crop it")
            if image.mode.startswith("I"):  # 16 bits, which `convert` would clip
                shade = np.asarray(image) / 65535
                return shade, np.ones(shade.shape, bool)
            pixels = np.asarray(image.convert("RGBA"))
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"its image {path} cannot be read: {reason}", file=named_in) from None
    return pixels[..., :3].mean(axis=2) / 255, pixels[..., 3] == 255


def _occupancy(
    shade: NDArray[np.float64], opaque: NDArray[np.bool_], settings: MapFile
) -> NDArray[np.int8]:
    if settings.mode == "raw":
        percent = np.rint(shade * 255)
        return np.where(percent <= OCCUPIED, percent, UNKNOWN).astype(np.int8)
    chance = shade if settings.negate else 1 - shade
    low, high = settings.free_thresh, settings.occupied_thresh
    cells = np.full(shade.shape, UNKNOWN, np.int8)
    if settings.mode == "scale":
        cells[:] = np.rint(np.interp(chance, (low, high), (FREE, OCCUPIED)))
    cells[chance <= low] = FREE
    cells[chance >= high] = OCCUPIED
    cells[~opaque] = UNKNOWN
    return cells

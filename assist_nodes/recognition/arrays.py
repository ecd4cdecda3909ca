"""Array types, and one that survives a trip through a stage's JSON bit for bit."""

from base64 import b64decode, b64encode
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray
from pydantic import PlainSerializer, PlainValidator

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]


def _pack(array: Floats) -> tuple[str, tuple[int, ...], str]:
    return array.dtype.str, array.shape, b64encode(array.tobytes()).decode()


def _unpack(packed: tuple[str, tuple[int, ...], str]) -> Floats:
    kind, shape, text = packed
    return np.frombuffer(b64decode(text), kind).reshape(shape).copy()


Saved = Annotated[Floats, PlainValidator(_unpack), PlainSerializer(_pack)]


def shares(weights: Floats, axis: int = -1) -> Floats:
    result: Floats = weights / np.add.reduce(weights, axis, keepdims=True)
    return result


def softmax(scores: Floats) -> Floats:
    return shares(np.exp(scores - np.maximum.reduce(scores, -1, keepdims=True)))

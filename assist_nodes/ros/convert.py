"""Events and batches to ROS messages and back, by reflection over the dataclasses' fields.

A dataclass has the message of its own name in `msg/`, with the same fields. A ROS array holds one
type, so a tuple of mixed events is spread over one array for each type (see `Batch.msg`).
"""

import math
import re
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from enum import StrEnum
from functools import cache
from typing import Any, NamedTuple, get_args, get_origin, get_type_hints

import elder_assist.msg
from builtin_interfaces.msg import Time

from assist_nodes.events.base import NEVER, Event
from assist_nodes.events.registry import event_types
from assist_nodes.pipeline.batch import Batch

_BILLION = 10**9
# Time's signed seconds run out in 2038. Read as unsigned they last until 2106, and the very last
# one stands for NEVER.
_WRAP = 2**32
_LAST_SECOND = _WRAP - 1


def to_time(seconds: float) -> Any:
    """POSIX seconds as a Time. Any date after April 1970 comes back as the very same float."""
    if seconds == NEVER:
        return Time(sec=-1)
    if not 0 <= seconds < _LAST_SECOND:
        raise ValueError(f"a ROS time lies between 1970 and 2106, and {seconds} s does not")
    fraction, whole = math.modf(seconds)
    sec, nanosec = divmod(int(whole) * _BILLION + round(fraction * _BILLION), _BILLION)
    return Time(sec=sec if sec < _WRAP // 2 else sec - _WRAP, nanosec=nanosec)


def from_time(stamp: Any) -> float:
    sec: int = stamp.sec % _WRAP
    nanosec: int = stamp.nanosec
    return NEVER if sec == _LAST_SECOND else (sec * _BILLION + nanosec) / _BILLION


def to_message(event: Any) -> Any:
    """The message for an event, a batch, or a dataclass inside one."""
    kind: type = type(event)
    plan = _plan(kind)
    values = {name: codec.write(getattr(event, name)) for name, codec in plan.codecs}
    for name in plan.mixed:
        order = values[name] = []
        for member in getattr(event, name):
            array = array_name(type(member).__name__)
            order.append(array)
            values.setdefault(array, []).append(to_message(member))
    return message_type(kind)(**values)


def from_message(message: Any) -> Any:
    """The event or batch in a message. Raises ValueError if the message makes no sense."""
    name = type(message).__name__
    return _read(Batch if name == Batch.__name__ else event_types()[name], message)


def message_type(kind: type) -> Any:
    return getattr(elder_assist.msg, kind.__name__)


@cache
def array_name(type_name: str) -> str:
    """The array of a batch that holds this type: `sensor_change` for SensorChange."""
    return re.sub(r"(?<=.)(?=[A-Z])", "_", type_name).lower()


class _Codec(NamedTuple):
    write: Callable[[Any], Any]
    read: Callable[[Any], Any]


class _Plan(NamedTuple):
    codecs: list[tuple[str, _Codec]]
    mixed: list[str]  # the fields that hold events of any type


def _read(kind: type, message: Any) -> Any:
    plan = _plan(kind)
    values = {name: codec.read(getattr(message, name)) for name, codec in plan.codecs}
    for name in plan.mixed:
        values[name] = _gather(message, getattr(message, name))
    return kind(**values)


def _gather(message: Any, order: list[str]) -> tuple[Event, ...]:
    try:
        arrays = {array: iter(getattr(message, array)) for array in set(order)}
        return tuple([from_message(next(arrays[array])) for array in order])
    except (AttributeError, KeyError, StopIteration, TypeError):
        raise ValueError("the batch lists an event that it does not hold") from None


@cache
def _plan(kind: type) -> _Plan:
    hints, ros_types = get_type_hints(kind), message_type(kind).get_fields_and_field_types()
    names = [field.name for field in fields(kind)]
    if missing := [name for name in names if name not in ros_types]:
        raise TypeError(f"{kind.__name__}.msg lacks {missing}: add them, and build it again")
    mixed = [name for name in names if hints[name] == tuple[Event, ...]]
    plain = [name for name in names if name not in mixed]
    return _Plan([(name, _codec(hints[name], ros_types[name])) for name in plain], mixed)


def _codec(hint: Any, ros_type: str) -> _Codec:
    if get_origin(hint) is tuple:
        write, read = _codec(get_args(hint)[0], ros_type)
        return _Codec(lambda items: list(map(write, items)), lambda items: tuple(map(read, items)))
    if "builtin_interfaces/Time" in ros_type:
        return _Codec(to_time, from_time)
    if isinstance(hint, type) and is_dataclass(hint):
        return _Codec(to_message, lambda message: _read(hint, message))
    # The generated C code aborts the process on an int for a float, or on a numpy bool.
    return _Codec(str if issubclass(hint, StrEnum) else hint, hint)

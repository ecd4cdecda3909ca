import re
from dataclasses import fields, is_dataclass
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path
from typing import get_args, get_origin, get_type_hints

import numpy as np
import pytest
from elder_assist import msg
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from rclpy.serialization import deserialize_message, serialize_message

from assist_nodes.events.activity import ActivityEstimate
from assist_nodes.events.base import NEVER, Event
from assist_nodes.events.home import Watch
from assist_nodes.events.inputs import Level, Reading
from assist_nodes.events.registry import event_types
from assist_nodes.pipeline.batch import Batch
from assist_nodes.ros.convert import (
    array_name,
    from_message,
    from_time,
    message_type,
    to_message,
    to_time,
)

TIME_OF_DAY = re.compile(r"(.*_)?(time|until|since|expires|started|at|by|to|due)")
SCALARS = {str: "string", bool: "boolean", int: "int64", float: "double"}
TIMES = st.floats(1e7, 4.2e9) | st.sampled_from([0.0, NEVER])
# Shrinking a failed batch takes minutes, and a wrong field shows in any example.
seeded = settings(derandomize=True, deadline=None, max_examples=30, phases=[Phase.generate])


def hints(kind):
    return {field.name: get_type_hints(kind)[field.name] for field in fields(kind)}


def item(hint):
    return get_args(hint)[0] if get_origin(hint) is tuple else hint


def with_nested(kinds):
    for kind in kinds:
        yield kind
        inner = [item(hint) for hint in hints(kind).values()]
        yield from with_nested(each for each in inner if is_dataclass(each) and each is not Event)


KINDS = list(dict.fromkeys(with_nested([*event_types().values(), Batch])))
every_kind = pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.__name__)


def ros_type(name, hint):
    if get_origin(hint) is tuple:
        return f"sequence<{ros_type(name, item(hint))}>"
    if hint is Event or issubclass(hint, StrEnum):
        return "string"
    if is_dataclass(hint):
        return f"elder_assist/{hint.__name__}"
    return "builtin_interfaces/Time" if is_time(name, hint) else SCALARS[hint]


def is_time(name, hint):
    return hint is float and TIME_OF_DAY.fullmatch(name)


def values(hint, name=""):
    if get_origin(hint) is tuple:
        return st.lists(values(item(hint), name), max_size=6).map(tuple)
    if hint is Event:
        return st.one_of(*map(values, event_types().values()))
    if is_dataclass(hint):
        return st.builds(hint, **{name: values(each, name) for name, each in hints(hint).items()})
    if is_time(name, hint):
        return TIMES
    return {
        str: st.text(st.characters(codec="utf-8", min_codepoint=1)),
        int: st.integers(-(2**63), 2**63 - 1),
        float: st.floats(allow_nan=False),
    }.get(hint, st.from_type(hint))


def over_the_wire(event):
    message = to_message(event)
    return from_message(deserialize_message(serialize_message(message), type(message)))


def test_every_message_file_has_its_class():
    files = (Path(__file__).parents[2] / "msg").glob("*.msg")
    assert {file.stem for file in files} == {kind.__name__ for kind in KINDS}


@every_kind
def test_a_message_has_the_fields_of_its_class(kind):
    wanted = {name: ros_type(name, hint) for name, hint in hints(kind).items()}
    if kind is Batch:
        wanted |= {array_name(name): f"sequence<elder_assist/{name}>" for name in event_types()}
    assert message_type(kind).get_fields_and_field_types() == wanted


@every_kind
def test_a_message_has_a_constant_for_each_member_of_its_enums(kind):
    wanted = {
        f"{name.upper()}_{member.name}": member.value
        for name, hint in hints(kind).items()
        if issubclass(item(hint), StrEnum)
        for member in item(hint)
    }
    message = message_type(kind)
    names = [name for name in vars(message) if re.fullmatch("[A-Z][A-Z0-9_]*", name)]
    assert {name: getattr(message, name) for name in names if name != "SLOT_TYPES"} == wanted


@pytest.mark.parametrize("kind", [*event_types().values(), Batch], ids=lambda kind: kind.__name__)
@seeded
@given(data=st.data())
def test_it_survives_serialisation(kind, data):
    event = data.draw(values(kind))
    # repr also tells an enum from its string, and a tuple from a list.
    assert repr(over_the_wire(event)) == repr(event)


def test_a_batch_keeps_the_order_of_mixed_events():
    events = (Watch(2e9, True), Reading(2e9, "door", Level.ACTIVE), Watch(2e9, False))
    batch = Batch("sensing", 2**40, 7, 2e9, events)
    assert to_message(batch).events == ["watch", "reading", "watch"]
    assert over_the_wire(batch) == batch


@settings(seeded, max_examples=500)
@given(TIMES)
def test_a_time_comes_back_exactly(seconds):
    assert from_time(to_time(seconds)) == seconds


def test_a_time_means_to_ros_what_it_means_here():
    stamp = to_time(datetime(2027, 1, 15, 8, 0, 0, 250_000, UTC).timestamp())
    assert (stamp.sec, stamp.nanosec) == (1_800_000_000, 250_000_000)


@pytest.mark.parametrize("seconds", [-1.0, -NEVER, float("nan"), 2.0**32])
def test_a_time_that_ros_cannot_hold_is_refused(seconds):
    with pytest.raises(ValueError, match="between 1970 and 2106"):
        to_time(seconds)


def test_ints_and_numpy_scalars_stand_in_for_floats_and_bools():
    assert over_the_wire(ActivityEstimate(5, "eating", 1)) == ActivityEstimate(5.0, "eating", 1.0)
    assert over_the_wire(Watch(np.float64(5), np.True_)) == Watch(5.0, True)


def test_an_unknown_constant_is_refused():
    with pytest.raises(ValueError, match="ajar"):
        from_message(msg.Reading(sensor="door", level="ajar"))


@pytest.mark.parametrize("order", [["watch", "watch"], ["nonsense"], ["seq"], ["source"]])
def test_a_batch_that_lists_an_event_it_lacks_is_refused(order):
    with pytest.raises(ValueError, match="does not hold"):
        from_message(msg.Batch(source="sensing", events=order, watch=[msg.Watch()]))

"""Whatever the file holds, the result is a plan that can be said back, or a message."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assist_nodes.careplan.cautions import plan_warnings
from assist_nodes.careplan.describe import describe
from assist_nodes.careplan.loader import load_plan
from assist_nodes.errors import InputError

PLAN = """\
version: 1
home:
  rooms: {hall: {at: [1, 2], area: [0, 0, 3, 3]}}
  map: flat.yaml
  robot: {dock: [0, 0, 0]}
  pets: no
  mqtt: {host: hub, tls: yes, port: 8883, password: abc, ca_file: ca.pem, base_topic: z}
  home_assistant: {url: http://hub, token: abc}
  speakers: {one: {room: hall, mqtt: say}}
  sensors:
    door: {type: contact, room: hall, exit: yes, entity: a.b, silent_after: 1h}
    box: {type: contact, room: hall, ros: box}
    hob: {type: power, room: hall, on_above: 5, off_after: 1m}
person: {name: Mum, timezone: UTC, quiet_hours: 10pm-6am}
contacts:
  son: {phone: +15555550100, notify: [json://a]}
escalation: {call: [son], next_after: 1m}
medications:
  pills: &a {at: 8am, sensor: box, days: [mon], early: 1h, late: 1h, remind: {times: 2, every: 1m}}
  drops: {<<: *a, at: 8pm, call: son}
reminders:
  tea: {at: 4pm, say: Tea, unless: {sensor: box, within: 1h}}
alerts:
  out: {type: exit, sensor: door, between: 10pm-6am, likely_places: park}
  hot: {type: left_on, sensor: hob, after: 1h, emergency: {contact: son, after: 1h}}
  still: {type: inactivity, between: 8am-8pm, after: 4h}
activities: {}
summary: {at: 8pm, to: son}
heartbeat: {url: https://a, every: 5m}
history: {keep: 9d}
web: {listen: localhost, port: 80, url: http://a}
"""
TOKENS = re.findall(r"[^\s,{}\[\]]+(?=: )|[^\s,{}\[\]]+|.|\n", PLAN)
ODD = [
    "",
    "~",
    "''",
    "[]",
    "{}",
    "[[a]]",
    "[{a: b}]",
    "{a: [b]}",
    "[a, b]",
    "0",
    "-1",
    "1e999",
    "*a",
]
quick = settings(derandomize=True, deadline=None, max_examples=300, database=None)


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("plan") / "care.yaml"


def accepted(path, data):
    path.write_bytes(data)
    try:
        plan = load_plan(path)
    except InputError as error:
        assert re.match(r".*care\.yaml:\d+: \S", str(error))
        return False
    assert describe(plan)
    assert all(plan_warnings(plan))
    return True


def test_the_plan_that_is_altered_is_valid(path):
    assert accepted(path, PLAN.encode())


@pytest.mark.parametrize("odd", ODD)
def test_any_value_in_another_shape(path, odd):
    values = re.finditer(r"(?=: (\{[^{}]*\}|\[[^]]*\]|[^\s,{}]+))", PLAN)
    texts = [PLAN[: value.start(1)] + odd + PLAN[value.end(1) :] for value in values]
    assert not all([accepted(path, text.encode()) for text in texts])  # noqa: C419


@quick
@given(
    st.dictionaries(
        st.integers(0, len(TOKENS) - 1),
        st.sampled_from(ODD + TOKENS) | st.text(max_size=6),
        max_size=3,
    )
)
def test_any_edit(path, edits):
    accepted(path, "".join(edits.get(index, token) for index, token in enumerate(TOKENS)).encode())


@quick
@given(st.binary() | st.text("ab:-?[]{}&*!|>'\"%#,<\\ \t\n").map(str.encode))
def test_any_bytes(path, data):
    assert not accepted(path, data)

import pytest

from assist_nodes.careplan.cautions import plan_warnings
from assist_nodes.careplan.environment import environment_warnings

HOME = "home:\n  rooms: [hall]\n  sensors:\n    a: {room: hall, %s}\n"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("contacts: {son: {phone: +15555550100}}", "son has no `notify`"),
        ("medications: {pills: {at: 8am}}", "pills has no sensor"),
        ("medications: {pills: {at: 8am, late: 30 min}}", "Nobody is called"),
        ("reminders: {a: {at: 10pm, say: x}}", "is never said"),
        ("reminders: {a: {at: 21:20, say: x, remind: 2}}", "loses some"),
        ("alerts: {a: {type: inactivity, between: 8am-9am, after: 2h}}", "more than one day"),
        (
            "alerts: {a: {type: left_on, sensor: stove, after: 1h, "
            "emergency: {contact: neighbour, after: 1h}}}",
            "ordinary calls",
        ),
        ("person: {name: Mum, timezone: EST}", "never changes its clocks"),
        ("web: {url: http://localhost:8765}", "a phone cannot open"),
        ("home: {map: gone.yaml}", "gone.yaml, is missing"),
        ("home: {robot: {dock: [0, 0, 0]}}", "has no `map`"),
        (HOME % "type: pir, mqtt: z/a", "no `mqtt` broker"),
        (HOME % "type: pir, entity: b.a", "no `home_assistant`"),
        (HOME % "type: pir, ros: a" + "    b: {type: pir, room: hall, ros: a}", "same source"),
        (
            HOME % "type: plug" + "alerts: {x: {type: left_on, sensor: a, after: 1h}}",
            "someone there",
        ),
        (
            HOME % "type: door, exit: y" + "alerts: {x: {type: exit, sensor: a, between: 1am-2am}}",
            "cannot see a return",
        ),
        (
            HOME % "type: door, exit: y"
            + "".join(f"    {name}: {{type: pir, room: hall}}\n" for name in "bcd")
            + "alerts: {x: {type: exit, sensor: a, between: 1am-2am}}",
            "a room of their own",
        ),
        (
            HOME % "type: door, exit: y"
            + "  pets: yes\nalerts: {x: {type: exit, sensor: a, between: 1am-2am}}",
            "calls until a cupboard",
        ),
        (
            HOME % "type: plug" + "  pets: yes\nalerts: {x: {type: left_on, sensor: a, after: 1h}}",
            "puts off x",
        ),
    ],
)
def test_likely_slips(load, text, words):
    assert words in "\n".join(plan_warnings(load(text)))


def test_a_complete_plan_has_no_warnings(load):
    plan = load(
        HOME % "type: contact, mqtt: z/a, entity: b.a"
        + "  mqtt: {host: hub}\nmedications: {pills: {at: 8am, sensor: a}}\n"
        + "reminders: {up: {at: 7am, say: Good morning}}"
    )
    assert list(plan_warnings(plan)) == []


def test_variables_that_are_unset_or_hold_no_url(load):
    unset, odd = environment_warnings(load(""), {"DAUGHTER_URL": "hunter2"})
    assert unset.startswith("NEIGHBOUR_URL is not set")
    assert odd == "DAUGHTER_URL does not hold an Apprise URL, so it cannot reach Daughter."

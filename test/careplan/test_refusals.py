import pytest


def dose(settings):
    return f"medications:\n  pills: {{at: 8:00, {settings}}}"


def alert(settings):
    return f"alerts:\n  watch: {{{settings}}}"


def sensor(settings):
    return f"home:\n  rooms: [hall]\n  sensors:\n    it: {{{settings}}}"


def doses(first, second):
    return (
        f"medications:\n  heart: {{sensor: pillbox, {first}}}\n"
        f"  water: {{sensor: Pillbox, {second}}}"
    )


CASES = [
    ("medicatons: {}", 1, "medicatons|mean 'medications'"),
    (dose("sensr: pillbox"), 2, "sensr|'pillbox'|mean 'sensor'"),
    (dose("colour: red"), 2, "colour|Choose from"),
    ("reminders:\n  a: {at: 1pm, say: Lunch, Mum}", 2, "'Mum'|quotes"),
    (alert("typ: exit"), 2, "'typ'|mean 'type'"),
    (
        alert("type: exit, sensor: front door, between: 1am-2am, after: 1h"),
        2,
        "unknown key 'after'",
    ),
    ("medications:\n  pills: {at: 8am}\n  ' Pills': {at: 8pm}", 3, "Pills|line 2"),
    ("medications:\n  pills:\n    at: 8am\n    AT: 9am", 4, "8am|9am"),
    ("person:\n  name: Mum\n  timezone: UTC\n  time zone: UTC", 4, "repeated"),
    ("home:\n  rooms:\n  - hall\n  - Hall", 4, "'Hall' is repeated"),
    ("medications:\n  pills:\n    at: 8am\n    sensor: pilbox", 4, "'pilbox'|sensor: pillbox"),
    ("escalation:\n  call:\n  - daughter\n  - neighbor", 4, "'neighbor'|mean 'neighbour'"),
    ("escalation: {call: [daughter, DAUGHTER]}", 1, "twice"),
    (dose("call: son"), 2, "'son'|Daughter or neighbour"),
    (sensor("type: motion, room: hal"), 4, "'hal'|room: hall"),
    ("reminders:\n  a: {at: 1pm, say: x, unless: {sensor: frige}}", 2, "frige|fridge"),
    ("reminders:\n  a: {at: 1pm, say: x, unless: {activity: eatin}}", 2, "'eatin'|mean 'eating'"),
    ("reminders:\n  a: {at: 1pm, say: x, unless: {within: 1h}}", 2, "`sensor` or `activity`"),
    ("activities:\n- pasta\n- psata", 3, "psata|mean 'pasta'"),
    (dose("late: 30"), 2, "late: '30'|no unit|30 min"),
    (dose("remind: {times: 2, every: 10}"), 2, "every: '10'|every: 10 min"),
    (dose("late: 0 min"), 2, "late|at least"),
    (dose("early: -1 h"), 2, "early|negative"),
    (dose("remind: {every: 0 s}"), 2, "every|at least"),
    (dose("remind: {times: 0}"), 2, "times: '0'|at least 1"),
    (dose("remind: {times: 2.5}"), 2, "whole number"),
    (dose("remind: {times: 1000000}"), 2, "at most"),
    ("escalation: {next_after: 0 min}", 1, "next_after|at least"),
    (alert("type: left_on, sensor: stove, after: 3 years"), 2, "after|at most"),
    ("history: {keep: 6 days}", 1, "at least 7 days"),
    ("medications:\n  pills:\n    at: 25:00", 3, "at: '25:00'|impossible|at: 08:00"),
    ("medications:\n  pills:\n    at: [8am, 8pm]", 3, "single value"),
    (dose("days: [mon, funday]"), 2, "days: 'funday'"),
    (dose("days: []"), 2, "no day"),
    (dose("if_not_found: shout"), 2, "shout|lead or call"),
    ("person:\n  name: Mum\n  timezone: America/New_Yrok", 3, "New_Yrok|mean America/New_York"),
    ("medications:\n  pills:\n    sensor: pillbox", 2, "pills|`at` is missing|at: 08:00"),
    ("medications:\n- pills", 1, "must hold names"),
    ("medications:\n  '': {at: 8am}", 2, "is empty"),
    ("reminders:\n  a: {at: 1pm}", 2, "`say` is missing"),
    (alert("sensor: stove"), 2, "`type` is missing"),
    (alert("type: fall"), 2, "'fall'|exit, left_on or inactivity"),
    (alert("type: exit, sensor: front door"), 2, "`between` is missing|22:00-06:00"),
    (alert("type: inactivity, between: 8am-9pm"), 2, "`after` is missing| min"),
    (alert("type: inactivity, after: 4h"), 2, "`between` is missing"),
    (alert("type: left_on, sensor: stove"), 2, "`after` is missing"),
    (
        alert("type: exit, sensor: fridge, between: 1am-2am"),
        2,
        "fridge|exit: true|sensor: Front Door",
    ),
    (alert("type: left_on, sensor: hall motion, after: 1h"), 2, "hall motion|power"),
    (alert("type: inactivity, between: 8am-9pm, after: 4h") + "\nhome: {}", 2, "sign of life"),
    (dose("sensor: stove"), 2, "stove|contact"),
    (dose("sensor: front door"), 2, "exit door"),
    ("reminders:\n  Pills: {at: 1pm, say: x}\n" + dose(""), 4, "'pills'|'Pills' in reminders"),
    (dose("") + "\nreminders:\n  PILLS: {at: 1pm, say: x}", 4, "'PILLS'|'pills' in medications"),
    (doses("at: 8:00", "at: 10:59"), 3, "heart|water|pillbox|from 07:00 for 3 hours"),
    (doses("at: 10:00", "at: 8:00"), 3, "heart|water"),
    (doses("at: 8:00", "at: 8:00"), 3, "heart|water"),
    (doses("at: 23:00", "at: 1:00"), 3, "heart|water"),
    (doses("at: 23:00, days: sun", "at: 1:30, days: mon"), 3, "heart|water"),
    (doses("at: 0:15, days: mon", "at: 21:30, days: sun"), 3, "heart|water"),
    (doses("at: 8:00, days: fri, late: 4 days", "at: 8:00, days: mon"), 3, "heart|water"),
    (dose("early: 12 h, late: 13 h"), 2, "its own"),
    ("reminders:\n  a: {at: 1pm, say: x, remind: {times: 3, every: 12h}}", 2, "run into the next"),
    (dose("") + "\ncontacts:", 2, "pills|nobody to call"),
    (dose("call: []"), 2, "nobody to call"),
    (sensor("type: smoke, room: hall") + "\ncontacts:", 4, "nobody to call"),
    (sensor("type: smoke"), 4, "`room` is missing"),
    (sensor("type: laser, room: hall"), 4, "laser|contact, motion"),
    (sensor("type: motion, room: hall, exit: true"), 4, "contact"),
    (sensor("type: contact, room: hall, exit: maybe"), 4, "maybe|yes or no"),
    (sensor("type: power, room: hall, on_above: nan"), 4, "not a number"),
    (sensor("type: motion, room: hall, mqtt: z/+"), 4, "one topic"),
    (sensor("type: motion, room: hall, entity: hall"), 4, "'hall'|entity id"),
    ("home:\n  rooms: hall\n  speakers:\n    a: {room: hall, entity: media_player.a}", 4, "tts"),
    ("home:\n  mqtt: {host: a, port: 70000}", 2, "65535"),
    ("home:\n  mqtt: {host: a, ca_file: ca.pem}", 2, "tls: true"),
    ("home:\n  robot: {dock: [1, 2]}", 2, "dock|too few"),
    ("version: 1\nhome: nowhere.yaml", 2, "nowhere.yaml|no such file"),
    ("version: 2", 1, "release"),
    ("contacts:\n  police: {phone: 911}", 2, "911|monitoring service"),
    ("contacts:\n  son: {phone: 020 7946 0000}", 2, "020 7946 0000|country code"),
    ("contacts:\n  police:\n    notify: twilio://AC1:x@15555550100/911", 3, "monitoring service"),
    ("medications:\n\tpills: {at: 8am}", 2, "tab"),
    ("medications:\n  pills: {at: 8am\n  drops: {at: 9am}", 2, "not closed"),
    ("medications:\n  pills:\n    at:8am\n    kept: here", 3, "space"),
    ("medications:\n  pills:\n    kept: here\n    at:8am", 4, "space"),
    ("medications:\n  pills:\n    at: 8am\n   kept: here", 4, "indented"),
    ("reminders:\n  a:\n    say: Mum: lunch", 3, "quotes"),
    ('reminders:\n  a:\n    say: "Lunch', 3, "not closed"),
    ("medications:\n  pills: {<<: text}", 2, "<<"),
    ("web: !!python/object:os.system {}", 1, "tags"),
    ("```yaml", 1, "backticks"),
    ("version: 1\n---", 3, "second YAML document"),
]


@pytest.mark.parametrize(("text", "line", "words"), CASES)
def test_refused_with_the_line_and_the_mend(refusal, text, line, words):
    message = refusal(text)
    assert message.startswith(f"care.yaml:{line}: ")
    assert "\n" not in message
    assert [word for word in words.split("|") if word not in message] == []


@pytest.mark.parametrize(
    "text",
    [
        doses("at: 8:00", "at: 11:00"),
        doses("at: 8:00, days: weekdays", "at: 9:00, days: weekends"),
        doses("at: 23:00, days: mon", "at: 1:00, days: mon"),
        "medications: {a: {at: 8am, sensor: pillbox}, b: {at: 8am, sensor: fridge}}",
        "medications: {a: {at: 8am}, b: {at: 8am, early: 12 h, late: 12 h}}",
        "medications: {a: {at: 8am, early: 0 min}, b: {at: 8am, days: mon, late: 2 days}}",
    ],
)
def test_windows_that_do_not_overlap(load, text):
    assert len(load(text).medications) == 2


def test_several_faults_are_given_in_the_files_order(refusal):
    message = refusal("reminders:\n  a: {at: 99:00, say: x}\n" + dose("late: 5"))
    assert [line.split(" ")[0] for line in message.splitlines()] == ["care.yaml:2:", "care.yaml:4:"]

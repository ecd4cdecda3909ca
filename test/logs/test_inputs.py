import json
import os
import random
import threading

import pytest

from assist_nodes.errors import InputError
from assist_nodes.logs.inputs import read_inputs
from test.support.sources import PLAN, read, said

HEADER = "time,sensor,value\n"
CLEAN = f"{HEADER}2027-01-14T08:00:00,front door,open\n2027-01-14T08:01:00,stove,1450.5\n"


def heard(folder, text):
    events, notes = read(folder, text)
    return [said(event) for event in events], notes


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , ").upper(),
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace("1450.5", "1450,5"),
        CLEAN.replace("1450.5", '"1,450.5 W"'),
        "Mum's flat,,\n\n" + CLEAN.replace("\n", "\n,,\n") + HEADER,
        "Value,Date,Time,Sensor\n1450.5,1/14/2027,8:01 AM,stove\non,1/14/2027,8:00 AM,front door",
        "2027-01-14 08:00:00 front_door OPEN Leave begin\n2027-01-14\t08:01:00\tstove\t1450.5",
        "2027-01-14 08:00:00 front door OPEN\n2027-01-14 08:01:00 Kitchen stove 1450.5 Cook",
    ],
)
def test_a_log_as_people_save_it_reads_like_a_clean_one(tmp_path, text):
    assert heard(tmp_path, CLEAN) == (["front door active", "stove active"], [])
    assert read(tmp_path, text) == read(tmp_path, CLEAN)


def test_rows_are_sorted_and_those_of_one_instant_keep_their_order(tmp_path):
    rng = random.Random(1)
    rows = [(rng.randrange(60), rng.choice(["active", "inactive"])) for _ in range(2000)]
    text = "".join(f"2027-01-04T08:{minute:02}:00,box,{level}\n" for minute, level in rows)
    in_order = [f"box {level}" for _, level in sorted(rows, key=lambda row: row[0])]
    assert heard(tmp_path, HEADER + text) == (in_order, [])


def test_bad_rows_are_named_and_unknown_names_noted_once(tmp_path):
    rows = [
        '"box,on',
        "box,ajar",
        "garage,on",
        "Garage,off",
        "@ACK,LUNCH",
        "@ack,box",
        "@taken, morning pills",
        "@taken,lunch",
        "@taken,lunch",
        "box",
    ]
    text = HEADER + "".join(f"2027-01-04T08:00,{row}\n" for row in rows) + "2027-01-04,box,on"
    events, notes = heard(tmp_path, text)
    assert events == [
        "Acknowledgement lunch",
        "Acknowledgement box",
        "DoseConfirmation Morning pills",
    ]
    assert [note.split(":")[1] for note in notes] == ["2", "3", "4", "9", "11", "12"]
    assert "'ajar'" in notes[1]
    assert "'garage'" in notes[2]


def test_a_flood_of_bad_rows_is_counted(tmp_path):
    _, notes = read(tmp_path, HEADER + "\x1b[2J,box,on\n" * 1000)
    assert (len(notes), notes[-1]) == (101, ": 900 more rows skipped")
    assert "\x1b" not in notes[0]


def test_a_huge_line_is_one_bad_row(tmp_path):
    events, notes = heard(
        tmp_path, f"{HEADER}{'x' * 9_000_000}\nsoon,box,on\n2027-01-04 8:00,box,on"
    )
    assert (events, [note[:3] for note in notes]) == (["box active"], [":2:", ":3:"])


def test_first_and_last_count_unknown_sensors_but_not_bad_rows(tmp_path):
    path = tmp_path / "log"
    path.write_text(f"{HEADER}1800000009,box,?\n1800000005,shed,on\n1800000001,box,on\n")
    inputs = read_inputs(path, PLAN, lambda _: None)
    assert (inputs.first, inputs.last) == (1800000001, 1800000005)
    path.write_text(HEADER)
    inputs = read_inputs(path, PLAN, lambda _: None)
    assert (inputs.first, inputs.last, list(inputs)) == (None, None, [])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\n \n", "empty"),
        (CLEAN.encode("utf-16"), "not UTF-8"),
        (random.Random(0).randbytes(100_000), "not UTF-8"),
        (b"Dear diary,\nnothing today", "format is not known"),
        (b"time,sensor\n", "no value column"),
    ],
    ids=range(5),
)
def test_what_is_no_log_is_refused(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, content)


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(InputError, match="No such file"):
        read_inputs(tmp_path / "none", PLAN, print)


def test_a_pipe_can_be_read_twice_over(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    text = f"{HEADER}02/01/2027 8:00,box,on\n13/01/2027 8:00,box,off\n"
    threading.Thread(target=pipe.write_text, args=[text], daemon=True).start()
    assert [*map(said, read_inputs(pipe, PLAN, print))] == ["box active", "box inactive"]


def test_a_history_export(tmp_path):
    events, notes = heard(
        tmp_path,
        """entity_id,state,last_changed,current_temperature
climate.hall,heat,2027-01-04T05:00:00.000Z,19,20,heating
binary_sensor.pills,on,2027-01-04T05:03:00.000Z
binary_sensor.pills,off,2027-01-04T05:00:00.000Z
binary_sensor.fridge,on,2027-01-04T05:01:00.000Z
binary_sensor.hall,garbled,2027-01-04T05:00:00.000Z
binary_sensor.hall,on,2027-01-04T05:02:00.000Z
event.pendant,2026-12-25T10:00:00.000+00:00,2027-01-04T05:04:00.000Z
event.pendant,2026-12-25T10:00:00.000+00:00,2027-01-04T05:05:00.000Z
event.pendant,2027-01-04T05:06:00.000+00:00,2027-01-04T05:06:00.003Z
""",
    )
    assert events == [
        *("box inactive snapshot", "fridge active snapshot", "hall active", "box active"),
        *("pendant inactive snapshot", "pendant inactive", "pendant active", "pendant inactive"),
    ]
    assert [note[:3] for note in notes] == [":2:", ":6:"]


def capture(*messages):
    """A message is a topic, with "!" before it if it is retained, and a payload."""
    return "\n".join(
        json.dumps(
            {
                "tst": 1800000000 + 10 * number,
                "topic": f"zigbee2mqtt/{topic.lstrip('!')}",
                "retain": int(topic[0] == "!"),
                "payload": payload,
            }
        )
        for number, (topic, payload) in enumerate(messages)
    )


def test_a_capture(tmp_path):
    text = capture(
        ("!box", '{"contact": true, "battery": 9}'),
        ("box", {"contact": False}),
        ("box", {"linkquality": 40}),
        ("fridge", "OPEN"),
        ("stove", 900),
        ("box", None),
        ("box", '{"contact": tr'),
        ("box/set", "x"),
        ("bridge/logging", {}),
        ("shed", {}),
        ("shed/availability", "online"),
        ("!pendant", {"action": "single"}),
        ("pendant", {"action": "single", "sos": True}),
        ("pendant", {"sos": True}),
    )
    events, notes = heard(tmp_path, text + '\n{"tst": 18000\n[1]')
    assert events == [
        *("box inactive snapshot", "box battery low", "box active", "box available"),
        *("fridge active", "stove active", "pendant available snapshot"),
        *("pendant active", "pendant inactive", "pendant available"),
    ]
    assert [note.split(":")[1] for note in notes] == ["7", "10", "15", "16"]


def test_only_fresh_news_brings_an_offline_device_back(tmp_path):
    text = capture(
        ("!box/availability", {"state": "offline"}),
        ("!box", {"contact": True}),
        ("bridge/state", "offline"),
        ("bridge/state", {"state": "online"}),
        ("box", {"contact": True, "linkquality": 1}),
        ("box/availability", {"state": "online"}),
        ("box/availability", {"state": "offline"}),
        ("box", {"contact": False}),
    )
    events, _ = read(tmp_path, text)
    assert [event.level for event in events if event.sensor == "box"] == [
        *["unavailable"] * 5,
        *("inactive", "unavailable", "active"),
    ]
    hall = [event.level for event in events if event.sensor == "hall"]
    assert hall == ["unavailable", "available"]
    assert "fridge" not in {event.sensor for event in events}


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        capture(("box", '{"contact": true, "battery": 9}'), ("box/availability", {"state": 1})),
        "entity_id,state,last_changed\n" + "event.pendant,1800000000,2027-01-04T05:04:00Z\n" * 2,
        '2027-01-14 08:00:00 box OPEN Leave="begin"\n2027-01-14 08:01:00 Hall stove 3 Cook\n',
    ],
    ids=range(4),
)
def test_damage_never_ends_in_a_traceback(tmp_path, text):
    rng, survived = random.Random(2), 0
    for _ in range(300):
        letters = list(text)
        for _ in range(3):
            letters[rng.randrange(len(letters))] = rng.choice([*'",;:{}[] \n\0\t-/9²٣é@', ""])
        try:
            survived += bool(read(tmp_path, "".join(letters))[0])
        except InputError as error:
            assert str(error).startswith(str(tmp_path))
    assert survived

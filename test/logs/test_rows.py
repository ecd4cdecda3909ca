from datetime import UTC

from assist_nodes.logs.rows import Row, read_rows


def rows(folder, text):
    (folder / "log").write_text(text)
    notes = []
    found = read_rows(folder / "log", UTC, notes.append)
    assert not notes
    return found


def test_own_csv_keeps_any_value_and_the_time_as_written(tmp_path):
    text = "time,sensor,value,activity\n1800000001,tap,0.3,\n2027-01-15T08:00,phone,END,call\n"
    assert rows(tmp_path, text) == [
        Row(1800000000, "phone", "END", "call", line=3, stamp="2027-01-15T08:00"),
        Row(1800000001, "tap", "0.3", "", line=2, stamp="1800000001"),
    ]


def test_casas_labels_span_rows_and_may_nest_or_cross(tmp_path):
    ends = ["", "Cook begin", "", "Phone begin", "", "Phone end", "", 'Eat="begin"', "Cook end"]
    ends += ["", "Eat end", ""]
    text = "".join(f"2011-06-15 01:00:{n:02}.5 M01 ON {end}\n" for n, end in enumerate(ends))
    assert [row.activity for row in rows(tmp_path, text)] == [
        *("", "Cook", "Cook", "Phone", "Phone", "Phone", "Cook", "Eat", "Cook", "Eat", "Eat", "")
    ]


def test_casas_shapes_of_equal_length(tmp_path):
    ends = ["Hall M01 ON Other_Activity", "Hall M01 OFF", "M01 ON Sleep", "P01 END", "Hall P01 END"]
    text = "".join(f"2011-06-15 01:00:00 {end}\n" for end in [*ends, "Hall P01 START Call"])
    assert [(row.room, row.sensor, row.value, row.activity) for row in rows(tmp_path, text)] == [
        ("Hall", "M01", "ON", ""),
        ("Hall", "M01", "OFF", ""),
        ("", "M01", "ON", "Sleep"),
        ("", "P01", "END", ""),
        ("Hall", "P01", "END", ""),
        ("Hall", "P01", "START", "Call"),
    ]


def test_snapshots_of_an_export_and_a_capture(tmp_path):
    export = "entity_id,state,last_changed\na.b,off,1800000000\na.b,on,1800000001\n"
    assert [row.snapshot for row in rows(tmp_path, export)] == [True, False]
    capture = (
        '{"tst":1800000000,"topic":"zigbee2mqtt/box","retain":1,"payload":{"contact":true}}\n'
        '{"tst":1800000001,"topic":"zigbee2mqtt/box","retain":0,"payload":{"battery":80}}\n'
        '{"tst":1800000002,"topic":"zigbee2mqtt/box/availability","payload":"offline"}\n'
    )
    assert [(row.sensor, row.value, row.snapshot) for row in rows(tmp_path, capture)] == [
        ("box", "OFF", True),
        ("box", "unavailable", False),
    ]

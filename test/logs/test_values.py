import pytest

from assist_nodes.careplan.model import Sensor
from assist_nodes.logs.payloads import StateReader, battery_low, load
from assist_nodes.logs.values import decode


def sensor(kind, **settings):
    return Sensor(type=kind, room="hall", on_above=100, **settings)


@pytest.mark.parametrize(
    ("kind", "level", "values"),
    [
        ("contact", "active", ["on", " OPEN ", "True", True, 1, "1", "ABSENT"]),
        ("contact", "inactive", ["Off", "closed", "CLOSE", False, 0, "PRESENT"]),
        ("contact", "unavailable", ["unavailable", "Unknown"]),
        ("occupancy", "active", ["present", "occupied"]),
        ("motion", "inactive", ["absent", "clear"]),
        ("power", "active", [100.1, "1450,5", "1.450,5", "1,450.5", "1 450 W", "1.2kW", "ON"]),
        ("power", "inactive", [100, "1", 1, "0,400", "-3", "1e-05", "off", "99 watts"]),
        ("power", "unavailable", ["unknown"]),
    ],
)
def test_values(kind, level, values):
    assert [decode(value, sensor(kind)) for value in values] == [level] * len(values)


@pytest.mark.parametrize(
    ("kind", "value"),
    [("contact", value) for value in ("", "ajar", "2", None, "single")]
    + [("power", value) for value in ("", "nan", "inf", "1.2.3", "5 V", "1,800")],
)
def test_nonsense_is_never_a_state(kind, value):
    with pytest.raises(ValueError, match="'"):
        decode(value, sensor(kind))


def test_invert_leaves_unavailable_alone():
    inverted = sensor("contact", invert=True)
    levels = [decode(value, inverted) for value in ("on", "off", "unknown")]
    assert levels == ["inactive", "active", "unavailable"]


@pytest.mark.parametrize(
    ("kind", "settings", "payload", "level"),
    [
        ("contact", {}, '{"contact": true}', "inactive"),
        ("contact", {}, '{"contact": false}', "active"),
        ("contact", {}, '{"contact": "open"}', "active"),
        ("contact", {}, '{"contact": null}', ""),
        ("contact", {"invert": True}, '{"contact": true}', "active"),
        ("contact", {}, "true", "active"),
        ("contact", {"mqtt": "zigbee2mqtt/door/contact"}, "true", "inactive"),
        ("contact", {}, '{"state": "OPEN"}', "active"),
        ("motion", {}, '{"presence": true}', "active"),
        ("power", {}, '{"state": "ON", "power": 2}', "inactive"),
        ("power", {}, '{"state": "ON"}', ""),
        ("power", {"field": "ENERGY.Power"}, '{"ENERGY": {"Power": 900}}', "active"),
        ("leak", {}, '{"water_leak": true}', "active"),
        ("sos", {}, '{"action": "emergency"}', "press"),
        ("sos", {}, '{"action": ""}', ""),
        ("sos", {}, '{"action": null, "sos": true}', "active"),
        ("sos", {}, "long_press", "press"),
    ],
)
def test_payloads(kind, settings, payload, level):
    assert StateReader(sensor(kind, **settings)).level(load(payload)) == level


def test_a_wavering_battery_does_not_flap():
    assert [battery_low(percent) for percent in (15, "9", 20, 25, None)] == [
        *(True, True, None, False, None)
    ]
    assert battery_low(100, True) is True
    assert battery_low(None, False) is False

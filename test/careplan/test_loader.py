import sys
from datetime import time

import pytest

from assist_nodes.careplan.loader import load_plan
from assist_nodes.careplan.model import CarePlan, Medication, Remind, Room, SensorType
from assist_nodes.careplan.schedule import EVERY_DAY, ClockRange
from assist_nodes.errors import InputError

PILLS = "medications: {pills: {at: 8:00, sensor: pillbox}}"


def test_defaults(load):
    plan = load(f"""
        {PILLS}
        reminders: {{tea: {{at: 4pm, say: Tea?}}}}
        alerts: {{hob: {{type: left_on, sensor: stove, after: 15m}}}}
        summary: {{at: 8pm}}
        heartbeat: {{url: https://example.org/ping}}
    """)
    dose = plan.medications["pills"]
    assert (dose.early, dose.late, dose.days) == (3600, 7200, EVERY_DAY)
    assert dose.remind == Remind(times=3, every=600)
    assert plan.reminders["tea"].remind == Remind(times=1, every=600)
    assert (plan.alerts["hob"].call_after, plan.escalation.next_after) == (300, 600)
    assert plan.call_list(dose) == ("Daughter", "neighbour")
    assert (plan.summary.to, plan.heartbeat.every) == (("Daughter",), 300)
    assert (plan.history.keep, plan.web.listen, plan.web.port) == (400 * 86_400, "127.0.0.1", 8765)


def test_part_of_remind_keeps_the_rules_own_default(load):
    plan = load("""
        medications: {pills: {at: 8:00, remind: {Every: 5 min}}, drops: {at: 9:00, remind: twice}}
        reminders: {tea: {at: 4pm, say: Tea, remind: {every: 5 min}}}
    """)
    assert plan.medications["pills"].remind == Remind(times=3, every=300)
    assert plan.medications["drops"].remind == Remind(times=2)
    assert plan.reminders["tea"].remind == Remind(times=1, every=300)


def test_keys_and_names_in_any_case_come_out_as_defined(load):
    plan = load("""
        Escalation: {CALL: "NEIGHBOUR, daughter", Next after: 5 min}
        " ALERTS ":
          " Night  Out ": {Type: EXIT, sensor: " front  door", between: [10pm, 6am],
            call: daughter, call-after: 1m, days: Sat}
          Hob: {type: Left On, sensor: STOVE, after: 1h, emergency: {contact: NEIGHBOUR, after: 1h}}
        summary: {at: 8pm}
    """)
    alert = plan.alerts["Night Out"]
    assert (alert.sensor, alert.call, alert.call_after) == ("Front Door", ("Daughter",), 60)
    assert (alert.between, alert.days) == (ClockRange(time(22), time(6)), {5})
    assert plan.call_list() == ("neighbour", "Daughter")
    assert plan.alerts["Hob"].emergency.contact == "neighbour"
    assert plan.summary.to == ("neighbour",)


def test_yaml_guesses_nothing(load):
    plan = load("""
        person: {name: No, Time zone: UTC, quiet_hours: off}
        contacts: {on: {phone: 0044 20 7946 0000}, 007: {phone: +15555550100}}
        reminders: {off: {at: 20.30, say: no, call: [ON, 007]}, 2027-01-01: {at: 20:30, say: 1.10}}
    """)
    assert (plan.person.name, plan.person.quiet_hours) == ("No", None)
    assert [each.phone for each in plan.contacts.values()] == ["0044 20 7946 0000", "+15555550100"]
    assert plan.reminders["off"].call == ("on", "007")
    assert {name: (each.at, each.say) for name, each in plan.reminders.items()} == {
        "off": (time(20, 30), "no"),
        "2027-01-01": (time(20, 30), "1.10"),
    }


def test_anchors_and_merge_keys(load):
    plan = load("""
        x-usual: &usual {sensor: pillbox, late: 1 h, if_not_found: lead}
        medications:
          morning: &morning {<<: *usual, at: 8am}
          evening: {<<: [{late: 30 min}, *morning], AT: 8pm, If not found: call}
    """)
    assert plan.medications["morning"] == Medication(
        at=time(8), sensor="pillbox", late=3600, if_not_found="lead"
    )
    assert plan.medications["evening"] == Medication(at=time(20), sensor="pillbox", late=1800)


def test_empty_sections(load):
    assert load(
        "medications:\nreminders: {}\nalerts: []\nescalation: ~\nactivities:\nweb:"
    ) == load("")


def test_a_rule_may_share_its_name_with_a_sensor(load):
    assert (
        load("alerts: {stove: {type: left_on, sensor: stove, after: 1 h}}").alerts["stove"].sensor
        == "stove"
    )


def test_the_home(load):
    home = load("""
        home:
          pets: Yes
          rooms: {Hall: {at: [1, -2.5], area: [4, 3, 0, 0]}, bath: [1, 2], attic: }
          mqtt: {host: "::1", tls: on, password: " a  b "}
          home_assistant: {url: http://hub.local:8123, token: ${HA_TOKEN}}
          speakers: {one: {room: HALL, entity: media_player.hall, tts: tts.piper}}
          sensors:
            door: {type: Door, room: hall, invert: true, silent_after: 2 days, ros: /door/open}
            hob: {type: plug, room: hall, on_above: 1.5 kW, entity: Sensor.Hob}
            floor: {type: water, room: bath, mqtt: z/Bath  floor, field: wet}
            pendant: {type: SOS}
    """).home
    assert home.rooms == {
        "Hall": Room(at=(1, -2.5), area=(0, 0, 4, 3)),
        "bath": Room(at=(1, 2)),
        "attic": Room(),
    }
    door, hob, floor, pendant = home.sensors.values()
    assert (door.type, door.room, door.invert, door.silent_after) == (
        SensorType.CONTACT,
        "Hall",
        True,
        172_800,
    )
    assert (hob.type, hob.on_above, hob.entity) == (SensorType.POWER, 1500, "sensor.hob")
    assert (floor.type, floor.mqtt, pendant.room) == (SensorType.LEAK, "z/Bath  floor", "")
    assert (home.pets, home.mqtt.port, home.mqtt.password) == (True, 8883, " a  b ")
    assert (home.home_assistant.token, home.speakers["one"].room) == ("${HA_TOKEN}", "Hall")


@pytest.mark.parametrize(
    "text", ["map: maps/flat.yaml\nrooms: hall", "home:\n  map: maps/flat.yaml\n  rooms: hall"]
)
def test_paths_are_relative_to_the_file_that_names_them(load, tmp_path, text):
    (tmp_path / "flat").mkdir()
    (tmp_path / "flat/home.yaml").write_text(text)
    assert load("home: flat/home.yaml").home.map == tmp_path / "flat/maps/flat.yaml"
    assert load("home: {model: flat.model}").home.model == tmp_path / "flat.model"


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("rooms: [hall]\nsensors:\n  a: {type: motion, room: hal}", "home.yaml:3: "),
        ("rooms: [hall]\nsensers: {}", "home.yaml:2: "),
        ("rooms: [hall", "home.yaml:1: "),
        ("", "home.yaml:1: the home's file is empty"),
        ("home: home.yaml", "home.yaml:1: "),
    ],
)
def test_a_fault_in_the_homes_file_names_that_file(refusal, tmp_path, text, start):
    (tmp_path / "home.yaml").write_text(text)
    assert refusal("version: 1\nhome: home.yaml").startswith(start)


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", " \t\n\t\n\t# note\n"),
        lambda text: text.replace(": ", ":\t"),
        lambda text: text.replace(" ", "\xa0"),
        lambda text: f"---\n{text}---\n",
    ],
)
def test_files_as_editors_save_them(write, resave):
    path = write(PILLS)
    clean = load_plan(path)
    path.write_bytes(resave(path.read_text()).encode())
    assert load_plan(path) == clean


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("a: 1\nb: caf\xe9".encode("cp1252"), ":2: .*UTF-8"),
        ("a: 1".encode("utf-16"), ":1: .*UTF-8"),
        (b"a: 1\n\x00", ":2: .*control character"),
        (b"", ":1: `home` is missing"),
        (b"just words", ":1: a care plan must hold keys"),
        (b"#" * 1_000_001, ":1: .*1 MB"),
        (b"[" * 900_000, ":1: .*nested"),
        (b"- " * 400_000, ":1: .*nested"),
        (b"a: &a [*a]", ":1: .*anchor"),
        (b"a: &a " + b"x" * 500_000 + b"\nb: [*a, *a, *a]", ":2: .*too large"),
        (
            b"a0: &0 x\n"
            + b"".join(b"a%d: &%d [*%d, *%d]\n" % (n + 1, n + 1, n, n) for n in range(60)),
            "too large",
        ),
        (
            b"a0: &0 x\n" + b"".join(b"a%d: &%d [*%d]\n" % (n + 1, n + 1, n) for n in range(2000)),
            "nested",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_files_that_are_no_plan(tmp_path, data, message):
    (tmp_path / "care.yaml").write_bytes(data)
    with pytest.raises(InputError, match=message):
        load_plan(tmp_path / "care.yaml")


def test_a_folder_or_a_missing_file(tmp_path):
    with pytest.raises(InputError, match="it is a folder"):
        load_plan(tmp_path)
    with pytest.raises(InputError, match=r"care\.yaml: .*no such file"):
        load_plan(tmp_path / "care.yaml")


@pytest.mark.parametrize("text", ["Pasta", "[PASTA]", "{pasta: }", "{Pasta: yes, juggling: no}"])
def test_activities_are_spelt_as_in_the_library(load, text):
    plan = load(
        f"activities: {text}\nreminders: {{a: {{at: 1pm, say: Eat, unless: {{activity: EATING}}}}}}"
    )
    assert list(plan.activities) == ["pasta"]
    assert plan.reminders["a"].unless.activity == "eating"


def test_the_library_is_read_only_when_an_activity_is_named(load, monkeypatch):
    monkeypatch.setitem(sys.modules, "assist_nodes.library.names", None)
    assert list(load(PILLS).medications) == ["pills"]
    with pytest.raises(ImportError):
        load("activities: pasta")


def test_a_plan_can_be_built_from_python_values(load):
    plan = load(f"{PILLS}\nalerts: {{out: {{type: exit, sensor: front door, between: 10pm-6am}}}}")
    assert CarePlan(**dict(plan)) == plan

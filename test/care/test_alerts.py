import pytest

from assist_nodes.events.decisions import Concern
from assist_nodes.events.inputs import Acknowledgement, SendFailure
from test.support.scenario import HOME, at, brief, play, texts

NIGHT = "alerts: {night: {type: exit, sensor: door, between: 23:00-05:00, likely_places: the park}}"
OUT = "01:00 door on; 01:00:10 door off"
CALLED = "01:00 prompt; 01:05 notify ann"
ROUNDS = "; ".join(f"01:{n}5 notify {name}" for n, name in enumerate(["ann", "bob"] * 3))

EXITS = {
    "another room shows life": (f"{OUT}; 01:00:12 hall on; 01:00:15 kitchen on", "01:00 prompt"),
    "the hall alone, as they leave": (f"{OUT}; 01:00:12 hall on; 01:00:40 coat on", CALLED),
    "the hall alone, later": (f"{OUT}; 01:00:12 hall on; 01:00:41 coat on", "01:00 prompt"),
    "one sensor twice": (
        f"{OUT}; 01:01 kitchen on; 01:01:30 kitchen off; 01:02 kitchen on",
        CALLED,
    ),
    "two sensors too far apart": (f"{OUT}; 01:01 kitchen on; 01:03:01 bedroom on", CALLED),
    "life before the closing": (
        "01:00 door on; 01:01 hall on; 01:02 door off; 01:02:30 kitchen on",
        CALLED,
    ),
    "the door stays open": ("01:00 door on; 01:01 kitchen on; 01:02 bedroom on", CALLED),
    "snapshots are no life": (f"{OUT}; 01:01 kitchen =on; 01:02 bedroom =on", CALLED),
    "a hob is no life": (f"{OUT}; 01:01 kitchen on; 01:02 hob on", CALLED),
    "a second opening changes nothing": (f"{OUT}; 01:03 door on", CALLED),
    "a snapshot opens a door known shut": ("00:30 door off; 01:00 door =on", CALLED),
    "but not an unknown one": ("01:00 door =on", ""),
    "found open after a dropout": ("00:50 door lost; 01:00 door on", CALLED),
    "another door has no alert": ("01:00 back door on", ""),
}


@pytest.mark.parametrize(("log", "expected"), EXITS.values(), ids=EXITS)
def test_going_out(tmp_path, log, expected):
    assert brief(play(tmp_path, NIGHT, log, "00:00-01:10")) == expected


CALLING = {
    "three rounds, then hourly": ("", f"{ROUNDS}; 02:55 notify ann"),
    "a pause, then afresh": (
        "01:20 @ack night; 02:35 @ack night",
        "01:05 notify ann; 01:15 notify bob; 02:20 notify ann; 02:30 notify bob",
    ),
    "an opening in a pause": (
        "01:06 @ack night; 01:30 door on; 01:40 @ack night; 02:30 @ack night",
        "01:05 notify ann; 01:35 notify ann",
    ),
    "an opening in the hourly calls": (
        "02:40 door on",
        f"{ROUNDS}; 02:45 notify ann; 02:55 notify bob",
    ),
    "each contact is cleared once": (
        "01:30 hall on; 01:31 bedroom on",
        "01:05 notify ann; 01:15 notify bob; 01:25 notify ann; 01:31 clear ann; 01:31 clear bob",
    ),
}


@pytest.mark.parametrize(("log", "expected"), CALLING.values(), ids=CALLING)
def test_calling(tmp_path, log, expected):
    made = play(tmp_path, NIGHT, f"{OUT}; {log}", "00:00-03:00")
    assert brief(made) == f"01:00 prompt; {expected}"


@pytest.mark.parametrize(
    ("log", "runs", "expected"),
    [
        ("20:00 back door on", "19:00-23:10", "23:05 notify ann"),
        ("23:00 door on", "19:00-23:10", "23:00 prompt; 23:05 notify ann"),
        ("05:00 door on", "04:00-06:00", ""),
        ("04:59 door on", "04:00-05:10", "04:59 prompt; 05:04 notify ann"),
        ("20:00 door on", "19:00-21:00, 23:30-23:45", "23:30 notify ann; 23:40 notify bob"),
    ],
)
def test_the_edges_of_the_night(tmp_path, log, runs, expected):
    assert brief(play(tmp_path, NIGHT, log, runs)) == expected


def test_a_night_belongs_to_the_day_on_which_it_starts(tmp_path):
    rules = "alerts: {night: {type: exit, sensor: door, between: 23:00-05:00, days: [mon]}}"
    log = f"{OUT}; 01:01 hall on; 01:02 bedroom on; 01:00+1 door on"
    assert brief(play(tmp_path, rules, log, "00:00-01:01+1")) == "01:00+1 prompt"


def test_an_acknowledgement_is_good_for_its_own_episode_alone(tmp_path):
    stale = Acknowledgement(at("01:06"), "night", episode="alert/night/1.000")
    assert brief(play(tmp_path, NIGHT, OUT, "00:00-01:20", more=[stale])).endswith("notify bob")


@pytest.mark.parametrize(
    ("life", "expected"),
    [
        ("01:01 hall on; 01:02 kitchen on", CALLED),
        ("01:01 kitchen on; 01:02 fridge on", "01:00 prompt"),
    ],
)
def test_with_pets_motion_alone_never_ends_an_absence(tmp_path, life, expected):
    home = HOME + "  pets: true\n"
    assert brief(play(tmp_path, NIGHT, f"{OUT}; {life}", "00:00-01:10", home=home)) == expected


@pytest.mark.parametrize(
    ("log", "expected"),
    [
        ("01:22 hall on; 01:23 bedroom on", ["01:20 notify centre", "01:23 clear centre"]),
        ("01:12 hall on; 01:13 bedroom on", []),
        ("01:10 @ack night", ["02:30 notify centre"]),
    ],
)
def test_the_emergency_contact_is_called_once(tmp_path, log, expected):
    rules = NIGHT.replace("}}", ", emergency: {contact: centre, after: 20 min}}}")
    made = play(tmp_path, rules, f"{OUT}; {log}", "00:00-04:00")
    assert [one for one in brief(made).split("; ") if "centre" in one] == expected
    assert all("the park" in text for text in texts(made, "notify"))


HOB = "alerts: {hob: {type: left_on, sensor: hob, after: 20 min}}"
LEFT_ON = {
    "unattended": ("", "18:20 prompt; 18:25 notify ann; 18:35 notify bob"),
    "life in another room": ("18:10 hall on", "18:20 prompt; 18:25 notify ann; 18:35 notify bob"),
    "life starts the count again": ("18:15 kitchen on", "18:35 prompt; 18:40 notify ann"),
    "also after the prompt": ("18:22 fridge on", "18:20 prompt; 18:42 prompt"),
    "but not after a call": ("18:26 fridge on", "18:20 prompt; 18:25 notify ann; 18:35 notify bob"),
    "off only after five minutes": (
        "18:28 hob off",
        "18:20 prompt; 18:25 notify ann; 18:33 clear ann",
    ),
    "a thermostat's dip": ("18:10 hob off; 18:15 hob on; 18:19 hob off", "18:20 prompt"),
}


@pytest.mark.parametrize(("log", "expected"), LEFT_ON.values(), ids=LEFT_ON)
def test_left_on(tmp_path, log, expected):
    assert brief(play(tmp_path, HOB, f"18:00 hob on; {log}", "17:00-18:44")) == expected


@pytest.mark.parametrize(
    ("restart", "expected"),
    [("18:22", "18:22 prompt; 18:25 notify ann"), ("18:29", "18:29 prompt; 18:29 notify ann")],
)
def test_left_on_keeps_its_deadlines_over_a_restart(tmp_path, restart, expected):
    assert brief(play(tmp_path, HOB, "18:00 hob on", f"17:00-18:10, {restart}-18:30")) == expected


STILL = "alerts: {still: {type: inactivity, between: 08:00-20:00, after: 3 h, call_after: 10 min}}"


@pytest.mark.parametrize(
    ("log", "runs", "expected"),
    [
        ("", "09:00-12:15", "12:00 prompt; 12:10 notify ann"),
        ("19:00 hall on", "18:00-10:05+1", "10:00+1 prompt"),
        ("19:00 hall on; 03:00+1 bedroom on", "18:00-11:05+1", "11:00+1 prompt"),
        ("12:15 fridge on", "09:00-14:00", "12:00 prompt; 12:10 notify ann; 12:15 clear ann"),
        ("11:00 hob on; 11:30 door =on", "09:00-12:05", "12:00 prompt"),
    ],
)
def test_inactivity(tmp_path, log, runs, expected):
    assert brief(play(tmp_path, STILL, log, runs)) == expected


def test_inactivity_behind_a_closed_door_calls_the_list_once(tmp_path):
    made = play(tmp_path, STILL, "09:30 door on; 09:31 door off", "09:00-19:00")
    assert brief(made) == "12:00 prompt; 12:10 notify ann; 12:20 notify bob"
    assert "nothing has moved since the door was used" in texts(made, "notify")[0]


def test_inactivity_with_the_door_open_keeps_calling(tmp_path):
    assert brief(play(tmp_path, STILL, "09:30 door on", "09:00-13:30")).count("notify") == 6


ALARMS = HOME + "    smoke: {type: smoke, room: hall}\n    pendant: {type: sos}\n"


@pytest.mark.parametrize(
    ("log", "ending"),
    [
        ("03:00 smoke on; 03:12 smoke off", "03:12 clear ann; 03:12 clear bob"),
        ("03:00 smoke =on; 03:12 smoke off", "03:12 clear ann; 03:12 clear bob"),
        (
            "03:00 pendant on; 03:00 pendant off; 03:12 @ack pendant",
            "03:12 clear ann; 03:12 clear bob",
        ),
    ],
)
def test_a_hazard_calls_at_once(tmp_path, log, ending):
    made = play(tmp_path, "", log, "02:00-06:00", home=ALARMS)
    assert brief(made) == f"03:00 prompt; 03:00 notify ann; 03:10 notify bob; {ending}"


def test_a_remembered_press_is_no_sos(tmp_path):
    assert brief(play(tmp_path, "", "03:00 pendant =on", "02:00-06:00", home=ALARMS)) == ""


EPISODE = f"alert/night/{at('01:00'):.3f}"


def failure(time, to, *, rule="night", episode=EPISODE):
    fields = {"concern": Concern.ALERT, "text": "Check.", "why": "Because."}
    return SendFailure(time=at(time), rule=rule, episode=episode, to=to, **fields)


def test_a_failed_send_moves_on_at_once_but_does_not_race_round_the_list(tmp_path):
    failures = [failure("01:05:04", "ann"), failure("01:05:08", "bob")]
    made = play(tmp_path, NIGHT, OUT, "00:00-01:20", more=failures)
    assert brief(made) == f"{CALLED}; 01:05:04 notify bob; 01:15:04 notify ann"


def test_a_lone_message_that_fails_goes_to_the_next_contact(tmp_path):
    rules = "medications: {pills: {at: 9:00, sensor: box}}"
    failures = [
        failure(f"03:00:0{n}", to, rule="pills", episode="") for n, to in [(4, "ann"), (8, "bob")]
    ]
    made = play(tmp_path, rules, "03:00 box on", "02:00-04:00", more=failures)
    assert brief(made).endswith("03:00 notify ann; 03:00:04 notify bob")

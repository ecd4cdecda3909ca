import pytest

from assist_nodes.events.caregiver import DoseCorrection, Pause, PauseReason, SpokenMessage
from assist_nodes.events.decisions import Decision
from assist_nodes.events.inputs import Acknowledgement, HelpRequest, SignOfLife
from test.support.scenario import at, brief, play, texts

PILLS = "medications: {pills: {at: 9:00, sensor: box, remind: {times: 1, every: 3 h}}}"
LUNCH = "reminders: {lunch: {at: 9:00, say: Eat.}}"
EXIT = "alerts: {out: {type: exit, sensor: door, between: 08:00-11:00, call_after: 55 min}}"
STILL = "alerts: {still: {type: inactivity, between: 06:00-20:00, after: 2 h, call_after: 9 h}}"
HOB = "alerts: {hob: {type: left_on, sensor: hob, after: 15 min, call_after: 9 h}}"
DOUBT = "09:00 notify ann; 09:10 notify bob; 11:00 unknown"


@pytest.mark.parametrize(
    ("reason", "span", "rules", "log", "expected"),
    [
        ("visitor", "08:00-10:00", LUNCH, "", ""),
        ("visitor", "08:00-09:00", LUNCH, "", "09:00 prompt"),
        ("visitor", "08:00-10:00", PILLS, "09:05 box on", "09:00 prompt; 09:05 taken"),
        ("visitor", "08:00-10:00", HOB, "08:30 hob on", "08:45 prompt"),
        ("visitor", "08:00-10:00", EXIT, "08:30 door on", "10:55 notify ann"),
        ("visitor", "08:00-11:00", EXIT, "08:30 door on", ""),
        ("visitor", "08:00-09:00", EXIT, "10:30 door on", "10:30 prompt"),
        ("outing", "07:00-08:30", STILL, "", "10:30 prompt"),
        ("outing", "08:00-10:00", PILLS, "", DOUBT),
        (
            "refill",
            "06:30-06:50",
            PILLS,
            "06:35 box on; 06:45 box off",
            "09:00 prompt; 11:00 missed",
        ),
        ("refill", "08:30-08:50", PILLS, "08:35 box on; 08:45 box off", DOUBT),
    ],
)
def test_a_pause(tmp_path, reason, span, rules, log, expected):
    start, until = map(at, span.split("-"))
    pause = Pause(start, PauseReason(reason), until)
    assert brief(play(tmp_path, rules, log, "06:00-11:00", more=[pause])) == expected


def test_a_longer_pause_of_the_calls(tmp_path):
    ack = Acknowledgement(at("09:00"), "out", pause=7200)
    made = play(tmp_path, EXIT, "08:00 door on", "06:00-11:05", more=[ack])
    assert brief(made) == "08:00 prompt; 08:55 notify ann; 11:00 notify ann"


def test_a_correction_is_recorded_and_rearms_nothing(tmp_path):
    wrong = DoseCorrection(at("08:40"), "pills", f"medication/pills/{at('09:00'):.3f}", taken=False)
    made = play(tmp_path, PILLS, "08:30 box on", more=[wrong])
    assert brief(made) == "08:30 taken; 08:40 missed"
    assert [e.witness for e in made if isinstance(e, Decision)] == ["box", "caregiver"]


def test_a_message_is_said_as_typed(tmp_path):
    made = play(tmp_path, "", more=[SpokenMessage(at("09:00"), "{Love} <you>")])
    assert texts(made, "prompt") == ["{Love} <you>"]


def test_a_call_for_help_starts_with_whoever_was_asked_for(tmp_path):
    asks = [HelpRequest(at("09:00"), "bob"), HelpRequest(at("09:01"))]
    made = play(tmp_path, "", more=[*asks, Acknowledgement(at("09:15"), "call for help")])
    assert brief(made).startswith("09:00 prompt; 09:00 notify bob; 09:01 prompt; 09:10 notify ann")
    assert brief(made).endswith("09:10 notify ann; 09:15 clear bob; 09:15 clear ann")


@pytest.mark.parametrize("rules", [EXIT, STILL.replace("9 h", "55 min")])
def test_a_button_shows_that_the_person_is_in(tmp_path, rules):
    log = "08:00 door on; 08:01 door off"
    made = play(tmp_path, rules, log, "06:00-10:00", more=[SignOfLife(at("09:00"))])
    assert brief(made) == "08:00 prompt; 08:55 notify ann; 09:00 clear ann"


def test_someone_who_answers_at_the_open_door_and_then_goes_is_called_in(tmp_path):
    log = "08:00 door on; 08:02 door off"
    made = play(tmp_path, EXIT, log, "06:00-09:00", more=[SignOfLife(at("08:01"))])
    assert brief(made) == "08:00 prompt; 08:55 notify ann"

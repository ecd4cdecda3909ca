import pytest

from assist_nodes.dialogue.stage import DialogueStage, DialogueState
from assist_nodes.events.activity import ActivityEstimate
from assist_nodes.events.decisions import Concern, Decision, Kind
from assist_nodes.events.inputs import Answer, Reply
from assist_nodes.events.prompts import Delivery, Hint
from assist_nodes.events.talk import Channel, Heard
from test.support.scenario import HOME, at, brief, clock, make_plan, play

BUSY_HOME = HOME.replace("bedroom]", "bedroom, bathroom]") + (
    "    bath: {type: motion, room: bathroom}\n    phone: {type: contact, room: hall}\n"
)
WAITS = "reminders: {tea: {at: 08:00, say: Tea?, may_wait: 5 min, unless: {sensor: fridge}}}\n"


def said(events):
    return [clock(event.time) for event in events if isinstance(event, Delivery)]


def test_the_limit_holds_back_what_is_said_and_no_decision(tmp_path):
    rules = (
        "dialogue: {most_per_hour: 2}\n"
        "reminders: {tea: {at: 08:00, say: Tea?, remind: {times: 3, every: 25 min}}}\n"
        "medications: {pills: {at: 08:55, sensor: box, remind: 1}}\n"
    )
    made = play(tmp_path, rules, runs="05:00-09:01")
    assert brief(made) == "08:00 prompt; 08:25 prompt; 08:50 prompt; 08:55 prompt"
    assert said(made) == ["08:00", "08:25", "08:55", "09:00"]
    texts = [each.text for each in made if isinstance(each, Delivery) and each.rule == "tea"]
    assert texts == ["Tea?", *["Dad, just to remind you. Tea?"] * 2]


def test_a_reminder_that_is_never_said_is_recorded(tmp_path):
    rules = "dialogue: {most_per_hour: 1}\nreminders: {tea: {at: 08:00, say: Tea?, remind: 2}}\n"
    made = play(tmp_path, rules)
    assert said(made) == ["08:00"]
    assert [clock(e.time) for e in made if getattr(e, "status", "") == "held"] == ["08:20"]


@pytest.mark.parametrize(
    ("log", "times"),
    [
        ("07:59 kitchen on", ["08:00"]),
        ("07:59 bath on; 08:02 hall on", ["08:02"]),
        ("07:59 phone on; 08:03 phone off", ["08:03"]),
        ("07:59 bath on", ["08:05"]),
        ("07:59 phone on; 08:01 fridge on; 08:02 phone off", []),
    ],
)
def test_a_reminder_with_leave_waits_for_a_better_moment(tmp_path, log, times):
    assert said(play(tmp_path, WAITS, log, home=BUSY_HOME)) == times


def test_one_without_leave_does_not(tmp_path):
    rules = WAITS.replace("5 min", "0 min")
    assert said(play(tmp_path, rules, "07:59 bath on", home=BUSY_HOME)) == ["08:00"]


def prompt(time):
    about = {"concern": Concern.REMINDER, "rule": "tea", "episode": "e", "why": ""}
    return Decision(time=time, kind=Kind.PROMPT, text="Tea?", expires=time + 600, **about)


def test_it_waits_while_they_sleep(tmp_path):
    stage, now = DialogueStage(make_plan(tmp_path, WAITS), DialogueState()), at("08:00")
    events = [
        ActivityEstimate(now, "sleeping", 0.9),
        prompt(now),
        ActivityEstimate(now + 60, "cooking", 0.9),
    ]
    assert said([made for event in events for made in stage.handle(event)]) == ["08:01"]


def test_hints_leave_room_for_reminders(tmp_path):
    stage, now = DialogueStage(make_plan(tmp_path, WAITS), DialogueState()), at("08:00")
    hints = [Hint(now, "pasta", f"h{n}", "Stir.", "", now + 60) for n in range(20)]
    made = [made for event in [*hints, prompt(now)] for made in stage.handle(event)]
    assert [each.rule for each in made if isinstance(each, Delivery)] == ["pasta"] * 8 + ["tea"]
    assert [*stage.handle(Heard(now, "What next?", Channel.TEXT))] == [Answer(now, "", Reply.NEXT)]
    assert said(stage.handle(hints[-1])) == ["08:00"]

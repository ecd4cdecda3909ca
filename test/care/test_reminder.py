import pytest

from assist_nodes.errors import InputError
from assist_nodes.events.activity import ActivityEstimate
from assist_nodes.events.decisions import Decision
from assist_nodes.events.inputs import Started
from assist_nodes.pipeline.group import StageGroup
from assist_nodes.pipeline.loop import results
from test.support.scenario import CARE_STAGES, at, brief, make_plan, play

LUNCH = """reminders:
  lunch: {at: 12:00, say: Lunch., unless: {sensor: fridge, within: 1 h}, call: [bob, ann],
          remind: {times: 2, every: 20 min}}"""
PROMPTS = "12:00 prompt; 12:20 prompt"
ALL = f"{PROMPTS}; 12:40 notify bob; 12:50 notify ann"
CLEAR = "13:05 clear bob; 13:05 clear ann"
UP = "10:00-15:00"

CASES = {
    "never done": ("", UP, ALL),
    "done before": ("11:00 fridge on", UP, ""),
    "done at that instant": ("12:00 fridge on", UP, ""),
    "done too long before": ("10:59 fridge on; 11:30 fridge off", UP, ALL),
    "a snapshot is not doing it": ("11:30 fridge =on", UP, ALL),
    "done after the calls": ("13:05 fridge on", UP, f"{ALL}; {CLEAR}"),
    "done after it lapsed": ("13:11 fridge on", UP, ALL),
    "acknowledged": ("12:45 @ack lunch", UP, f"{PROMPTS}; 12:40 notify bob"),
    "overdue prompts merge": ("", "10:00-11:00, 12:30-12:35", "12:30 prompt"),
    "a prompt and a call overdue": (
        "",
        "10:00-11:00, 12:45-15:00",
        "12:45 prompt; 12:45 notify bob; 12:55 notify ann",
    ),
    "lapsed while down": ("", "10:00-11:00, 13:11-15:00", ""),
    "over before the first start": ("", "12:45-15:00", ""),
}


@pytest.mark.parametrize(("log", "runs", "expected"), CASES.values(), ids=CASES)
def test_lunch(tmp_path, log, runs, expected):
    assert brief(play(tmp_path, LUNCH, log, runs)) == expected


def test_quiet_hours_drop_prompts_and_cut_one_short(tmp_path):
    rules = """reminders:
      teeth: {at: 21:55, say: Teeth., remind: {times: 2}}
      up: {at: 6:50, say: Up., remind: {times: 2}}"""
    made = play(tmp_path, rules, "", "21:00-08:00+1")
    assert brief(made) == "21:55 prompt; 07:00+1 prompt"
    assert next(e for e in made if isinstance(e, Decision)).expires == at("22:00")


@pytest.mark.parametrize(
    ("began", "ended", "expected"),
    [("10:30", "11:10", ""), ("10:30", "10:50", "12:00 prompt"), ("10:30", "12:30", "")],
)
def test_unless_an_activity(tmp_path, began, ended, expected):
    rules = "reminders: {lunch: {at: 12:00, say: Lunch., unless: {activity: eating, within: 1 h}}}"
    plan = make_plan(tmp_path, rules)
    group = StageGroup(CARE_STAGES, lambda: plan, None)
    group.feed("sensing", at("10:00"), [Started(at("10:00"))])
    estimates = [ActivityEstimate(at(began), "eating", 1), ActivityEstimate(at(ended), "other", 1)]
    assert brief(results(group.feed("care", at("13:00"), estimates))) == expected


@pytest.mark.parametrize("date", ["2027-02-03", "3 Feb 2027", "Wednesday, February 3rd 2027"])
def test_an_appointment_is_said_on_its_day_alone(tmp_path, date):
    rules = f"reminders: {{physio: {{date: '{date}', at: 10:00, say: Physio., escort_to: Hall}}}}"
    made = play(tmp_path, rules, "", "06:00-10:01+2, 10:02+2-12:00+12")
    assert brief(made) == "10:00+2 prompt"
    assert [e.lead_to for e in made if isinstance(e, Decision)] == ["hall"]


@pytest.mark.parametrize(
    ("date", "cause"),
    [("3/2/2027", "day or the month"), ("3 Feb", "year"), ("31 Feb 2027", "not a")],
)
def test_an_unclear_date_is_refused(tmp_path, date, cause):
    with pytest.raises(InputError, match=cause):
        make_plan(tmp_path, f"reminders: {{physio: {{date: {date}, at: 10:00, say: Physio.}}}}")

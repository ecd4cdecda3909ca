from dataclasses import replace

import pytest

from assist_nodes.events.decisions import Decision
from assist_nodes.events.inputs import Answer, Reply
from test.support.scenario import HOME, at, brief, play, texts

PILLS = "medications: {pills: {at: 9:00, sensor: box, remind: {times: 2, every: 15 min}}}"
PROMPTS = "09:00 prompt; 09:15 prompt"
CALLS = "09:30 notify ann; 09:40 notify bob"
DOUBT = "09:00 notify ann; 09:10 notify bob; 11:00 unknown"


def extra(time):
    return f"{time} extra; {time} prompt; {time} notify ann"


CASES = {
    "never taken": ("", f"{PROMPTS}; {CALLS}; 11:00 missed"),
    "as the window starts": ("08:00 box on", "08:00 taken"),
    "at the instant of a prompt": ("09:15 box on", "09:00 prompt; 09:15 taken"),
    "as the window ends": ("11:00 box on", f"{PROMPTS}; {CALLS}; 11:00 missed; {extra('11:00')}"),
    "after a call": ("09:35 box on", f"{PROMPTS}; 09:30 notify ann; 09:35 taken; 09:35 clear ann"),
    "ten minutes are one opening": ("08:10 box on; 08:11 box off; 08:20 box on", "08:10 taken"),
    "they count from the first": (
        "08:10 box on; 08:11 box off; 08:18 box on; 08:19 box off; 08:26 box on",
        f"08:10 taken; {extra('08:26')}",
    ),
    "an opening just before the window": (
        "07:55 box on; 07:56 box off; 08:02 box on; 08:03 box off",
        f"{extra('07:55')}; {DOUBT}",
    ),
    "an extra long before casts no doubt": (
        "05:59 box on; 05:59:30 box off; 09:05 box on",
        f"{extra('05:59')}; 09:00 prompt; 09:05 taken",
    ),
    "an acknowledgement stops the calls": (
        "09:35 @ack pills",
        f"{PROMPTS}; 09:30 notify ann; 11:00 missed",
    ),
    "but not before there are any": ("09:20 @ack pills", f"{PROMPTS}; {CALLS}; 11:00 missed"),
    "a caregiver's word": (
        "09:45 @taken pills",
        f"{PROMPTS}; {CALLS}; 09:45 taken; 09:45 clear ann; 09:45 clear bob",
    ),
    "their word before the window": ("07:30 @taken pills", "07:30 taken"),
    "their word after it mends the record": (
        "11:30 @taken pills",
        f"{PROMPTS}; {CALLS}; 11:00 missed; 11:30 taken",
    ),
    "an opening after their word": (
        "08:30 @taken pills; 09:00 box on",
        f"08:30 taken; {extra('09:00')}",
    ),
    "a prompt waits out a short dropout": (
        "08:59:50 box lost; 09:00:30 box off; 09:10 box on",
        "09:00:30 prompt; 09:10 taken",
    ),
    "it was opened in the dropout": ("08:59:50 box lost; 09:00:30 box on", "09:00:30 taken"),
    "a minute's dropout": ("06:30 box lost; 06:31 box off", DOUBT),
    "less than a minute of it counts": (
        "05:50 box lost; 06:00:59 box off; 09:01 box on",
        "09:00 prompt; 09:01 taken",
    ),
    "doubt after the first prompt": (
        "09:05 box lost; 09:20 box off",
        "09:00 prompt; 09:06 notify ann; 09:16 notify bob; 11:00 unknown",
    ),
    "doubt after the calls changes only the record": (
        "09:32 box lost; 09:35 box off",
        f"{PROMPTS}; {CALLS}; 11:00 unknown",
    ),
    "an opening settles a doubt": (
        "07:00 box lost; 07:05 box off; 09:05 box on",
        "09:00 notify ann; 09:05 taken; 09:05 clear ann",
    ),
    "standing open": ("05:10 box =on", DOUBT),
    "a snapshot shows it open": ("08:30 box =on; 08:31 box off", DOUBT),
    "a snapshot shows it shut": ("08:30 box =off; 09:01 box on", "09:00 prompt; 09:01 taken"),
}


@pytest.mark.parametrize(("log", "expected"), CASES.values(), ids=CASES)
def test_a_window(tmp_path, log, expected):
    assert brief(play(tmp_path, PILLS, log, "05:00-12:00")) == expected


RESTARTS = {
    "first start inside the window": ("08:30-12:00", DOUBT),
    "first start after its time": (
        "10:00-12:00",
        "10:00 notify ann; 10:10 notify bob; 11:00 unknown",
    ),
    "first start after the window": ("11:00-12:00", ""),
    "a prompt waits for a quick restart": (
        "05:00-08:59:50, 09:00:20-09:20",
        "09:00:20 prompt; 09:15 prompt",
    ),
    "a slow one is doubt": (
        "05:00-09:05, 09:20-12:00",
        "09:00 prompt; 09:20 notify ann; 09:30 notify bob; 11:00 unknown",
    ),
    "down when the window ended": ("05:00-07:00, 13:00-14:00", "13:00 unknown; 13:00 notify ann"),
    "and someone knew already": (
        "05:00-09:35, 13:00-14:00",
        f"{PROMPTS}; 09:30 notify ann; 13:00 unknown",
    ),
    "down for two windows": (
        "05:00-07:00, 12:00+1-13:00+1",
        "12:00+1 unknown; 12:00+1 notify ann; 12:00+1 unknown; 12:00+1 notify ann",
    ),
}


@pytest.mark.parametrize(("runs", "expected"), RESTARTS.values(), ids=RESTARTS)
def test_restarts(tmp_path, runs, expected):
    assert brief(play(tmp_path, PILLS, "", runs)) == expected


def test_a_dropout_and_a_restart_make_one_gap(tmp_path):
    made = play(tmp_path, PILLS, "07:00 box lost; 07:00:35 box off", "05:00-06:59:20, 07:00-12:00")
    assert brief(made) == DOUBT


def test_months_switched_off_are_all_recorded_but_only_a_week_is_sent(tmp_path):
    told = brief(play(tmp_path, PILLS, "", "05:00-06:00, 12:00+30-13:00+30"))
    assert (told.count("unknown"), told.count("notify")) == (31, 7)


def test_an_extra_belongs_to_the_window_that_began_last(tmp_path):
    rules = """medications:
      morning: {at: 8:00, sensor: box}
      evening: {at: 20:00, sensor: box, days: [sun]}"""
    made = play(tmp_path, rules, "03:00 box on; 03:01 box off; 03:00+1 box on", "02:00-04:00+1")
    extras = [e for e in made if isinstance(e, Decision) and e.status == "extra"]
    assert [e.rule for e in extras] == ["evening", "morning"]


def test_after_a_missed_dose_the_texts_say_it_may_be_late(tmp_path):
    made = play(tmp_path, PILLS, "11:30 box on", "05:00-12:00")
    assert "taken late" in texts(made, "prompt")[-1]
    assert "taken late" in texts(made, "notify")[-1]
    assert "today's compartment" in texts(made, "prompt")[0]


def test_days_and_an_own_call_list(tmp_path):
    rules = (
        "medications: {p: {at: 9:00, sensor: box, days: [tue], call: [bob], remind: {times: 1}}}"
    )
    expected = "09:00+1 prompt; 09:10+1 notify bob; 11:00+1 missed"
    assert brief(play(tmp_path, rules, "", "05:00-12:00+3")) == expected


@pytest.mark.parametrize(
    ("day", "expected"),
    [("2027-03-28", "02:00 prompt; 04:00 missed"), ("2027-10-31", "01:30 prompt; 02:30 missed")],
)
def test_a_change_of_the_clocks(tmp_path, day, expected):
    rules = (
        "medications: {p: {at: 1:30, sensor: box, early: 10 min, remind: {times: 1, every: 3 h}}}"
    )
    assert brief(play(tmp_path, rules, "", "00:00-06:00", day=day), day) == expected


def their_word(time):
    return Answer(at(time), f"medication/pills/{at('09:00'):.3f}", Reply.DONE)


def test_the_persons_word_stops_the_prompts_but_not_the_calls(tmp_path):
    made = play(tmp_path, PILLS, "", "05:00-12:00", more=[their_word("09:02")])
    assert brief(made) == f"09:00 prompt; {CALLS}; 11:00 unknown"


def test_with_no_sensor_the_record_says_whose_word_it_was(tmp_path):
    rules = "medications: {pills: {at: 9:00}}"
    made = play(
        tmp_path, rules, "08:30+1 @taken pills", "05:00-12:00+1", more=[their_word("09:02")]
    )
    whys = [e.why for e in made if isinstance(e, Decision) and e.status == "taken"]
    assert whys == ["Dad said it was taken.", "A caregiver said it was taken."]


PLACES = HOME + "  places: {table: {at: [1, 1], room: kitchen}, shelf: [2, 2]}\n"


@pytest.mark.parametrize(
    ("how", "log", "expected", "led"),
    [
        ("call", "", "09:01 notify ann", []),
        ("lead", "", "09:01 prompt; 09:04 prompt; 09:07 notify ann", ["table", "shelf"]),
        ("lead", "09:02 box on", "09:01 prompt; 09:02 taken", ["table"]),
        ("lead", "09:02 box lost", "09:01 prompt; 09:03 notify ann", ["table"]),
    ],
)
def test_pills_that_cannot_be_found(tmp_path, how, log, expected, led):
    keys = f"kept: Table, may_be_moved: [shelf], if_not_found: {how}"
    rules = f"medications: {{pills: {{at: 9:00, sensor: box, {keys}}}}}"
    lost = replace(their_word("09:01"), reply=Reply.LOST)
    made = play(tmp_path, rules, log, "05:00-09:10", more=[lost], home=PLACES)
    assert brief(made) == f"09:00 prompt; {expected}"
    assert [e.lead_to for e in made if isinstance(e, Decision) and e.lead_to] == led


@pytest.mark.parametrize(
    ("box", "said", "prompted"),
    [
        ("", "06:30", False),
        ("", "08:50", False),
        ("", "05:30", True),
        (", sensor: box", "08:50", False),
        (", sensor: box", "07:00", True),
    ],
)
def test_the_persons_word_before_any_prompt(tmp_path, box, said, prompted):
    word = Answer(at(said), "", Reply.DONE)
    made = play(
        tmp_path, f"medications: {{pills: {{at: 9:00{box}}}}}", "", "05:00-09:05", more=[word]
    )
    assert brief(made) == ("09:00 prompt" if prompted else "09:00 notify ann")


def test_a_caregivers_word_in_the_morning_is_about_last_nights_missed_dose(tmp_path):
    rules = "medications: {pills: {at: 20:00, sensor: box, remind: {times: 1, every: 3 h}}}"
    made = play(tmp_path, rules, "11:00+1 @taken pills", "12:00-20:05+1")
    assert brief(made) == "20:00 prompt; 22:00 missed; 11:00+1 taken; 20:00+1 prompt"

"""The plan is edited, or the clock is set, while the rules are running."""

import pytest

from assist_nodes.events.inputs import Started
from assist_nodes.events.prompts import Recall
from assist_nodes.events.system import ClockChange, Fault, PlanChanged
from assist_nodes.pipeline.group import StageGroup
from assist_nodes.pipeline.loop import results
from test.support.scenario import CARE_STAGES, HOME, at, brief, inputs, make_plan, play, texts


class Running:
    def __init__(self, folder, rules, start="05:00", *, trusted=True):
        self.folder, self.plan, self.made = folder, make_plan(folder, rules), []
        self.group = StageGroup(CARE_STAGES, lambda: self.plan, None)
        self.give(start, ClockChange(at(start), at(start), trusted), Started(at(start)))

    def give(self, time, *events, to="sensing"):
        self.made += results(self.group.feed(to, at(time), events))
        return self

    def log(self, log):
        for event in inputs(log):
            self.made += results(self.group.feed("sensing", event.time, [event]))
        return self

    def edit(self, time, rules, home=HOME):
        self.plan = make_plan(self.folder, rules, home)
        return self.give(time, PlanChanged(at(time)))

    def set_clock(self, time, to):
        forward = [Started(at(to))] * (at(to) > at(time))
        return self.give(to, ClockChange(at(time), at(to), trusted=True), *forward)

    def until(self, time):
        return brief(self.give(time).made)


def pills(time="8:00", name="pills", more=""):
    return f"medications: {{{name}: {{at: {time}, sensor: box, remind: {{times: 1}}{more}}}}}\n"


TAKEN = "07:30 box on; 07:31 box off"
EDITS = {
    "nothing of it": pills(more=", kept: shelf"),
    "its name": pills(name="heart"),
    "a little later": pills("8:30"),
    "much later": pills("21:00"),
    "its name and its time": pills("14:00", "heart"),
    "a longer window": pills(more=", late: 8 h, early: 3 h"),
    "its box": pills().replace("box", "fridge"),
    "no box": pills().replace("sensor: box, ", ""),
}


@pytest.mark.parametrize("when", ["07:45", "11:00"])
@pytest.mark.parametrize("edited", EDITS.values(), ids=EDITS)
def test_an_edit_never_rearms_a_dose(tmp_path, edited, when):
    running = Running(tmp_path, pills()).log(TAKEN).edit(when, edited)
    assert "prompt" not in running.until("23:59")
    assert "prompt" in running.until("23:59+1")


@pytest.mark.parametrize("edited", EDITS.values(), ids=EDITS)
def test_nor_does_one_made_while_the_system_was_down(tmp_path, edited):
    play(tmp_path, pills(), TAKEN, "05:00-07:45")
    assert "prompt" not in brief(play(tmp_path, edited, "", "07:45:10-23:59"))


def test_nor_does_taking_it_out_and_putting_it_back(tmp_path):
    running = Running(tmp_path, pills()).log(TAKEN).edit("07:40", "").edit("07:50", pills())
    assert "prompt" not in running.until("23:59")


def test_nor_does_moving_it_over_midnight(tmp_path):
    running = Running(tmp_path, pills("23:30"), "20:00").log("23:00 box on; 23:01 box off")
    assert "prompt" not in running.edit("23:50", pills("3:30")).until("08:00+1")


def test_a_dose_not_yet_taken_moves_and_its_old_prompt_is_taken_back(tmp_path):
    running = Running(tmp_path, pills()).edit("08:05", pills("9:00"))
    assert running.until("09:05") == "08:00 prompt; 09:00 prompt"
    assert [e.time for e in running.made if isinstance(e, Recall)] == [at("08:05")]


def test_a_dose_added_on_a_watched_box_is_prompted(tmp_path):
    assert Running(tmp_path, "").edit("07:55", pills()).until("08:05") == "08:00 prompt"


def test_a_dose_added_with_a_new_box_is_in_doubt(tmp_path):
    home = HOME + "    new box: {type: contact, room: hall}\n"
    running = Running(tmp_path, "").edit("07:55", pills().replace("box", "new box"), home)
    assert running.until("08:05") == "08:00 notify ann"


NIGHT = "alerts: {night: {type: exit, sensor: door, between: 23:00-06:00}}\n"


def test_a_renamed_alert_carries_on(tmp_path):
    running = (
        Running(tmp_path, NIGHT).log("05:10 door on").edit("05:20", NIGHT.replace("night", "out"))
    )
    assert running.until("05:30") == "05:10 prompt; 05:15 notify ann; 05:25 notify bob"


DAY = pills() + (
    "reminders: {tea: {at: 16:00, say: Tea.}}\n"
    "alerts:\n  still: {type: inactivity, between: 08:00-20:00, after: 11 h}\n"
    "  hob: {type: left_on, sensor: hob, after: 20 min}\n"
)


def test_a_stale_clock_fires_nothing_and_the_true_day_is_not_skipped(tmp_path):
    running = Running(tmp_path, DAY, "07:00").log(TAKEN).give("15:58")
    running.give("15:58", Started(at("15:58")), ClockChange(at("15:58"), at("15:58"), False))
    running.log("15:59 hall on; 16:01 hob on").set_clock("16:03", "15:50+1")
    expected = "07:30 taken; 15:50+1 unknown; 15:50+1 notify ann; 16:00+1 prompt; 16:08+1 prompt"
    assert running.until("16:10+1") == expected


def test_a_very_first_start_on_a_stale_clock_owes_nothing(tmp_path):
    running = Running(tmp_path, DAY, "07:58", trusted=False).set_clock("08:03", "15:00+40")
    assert running.until("16:05+40") == "16:00+40 prompt"


def test_a_clock_set_back_skips_no_day_and_rearms_no_dose(tmp_path):
    running = Running(tmp_path, DAY, "05:00+1").log("07:30+1 box on; 07:31+1 box off")
    running.set_clock("07:40+1", "06:00").made.clear()
    running.log("12:00 hall on; 20:00 hall off; 20:01 hall on")
    assert running.until("08:05+1") == (
        "08:00 notify ann; 08:10 notify bob; 10:00 unknown; 16:00 prompt; 08:00+1 prompt"
    )


def test_while_nobody_knows_the_time_it_may_be_night(tmp_path):
    running = Running(tmp_path, NIGHT, "12:00", trusted=False).log("12:01 door on")
    assert (
        running.set_clock("12:02", "02:00+1").until("02:05+1") == "12:01 prompt; 02:04+1 notify ann"
    )


def test_a_fault_that_lasts_is_reported_once_and_cleared(tmp_path):
    running = Running(tmp_path, NIGHT)
    for time, problem in [("06:00", "Silent."), ("06:05", ""), ("07:00", "Silent."), ("09:00", "")]:
        running.give(time, Fault(at(time), "planning node", problem), to="care")
    assert brief(running.made) == "07:10 notify ann; 09:00 clear ann"
    assert "planning node" in texts(running.made, "notify")[0]


def test_a_jump_into_the_night_calls_about_someone_who_went_out_before(tmp_path):
    running = Running(tmp_path, NIGHT, "20:00").log("22:00 door on; 22:01 door off")
    assert running.set_clock("22:30", "00:30+1").until("00:35+1") == "00:30+1 notify ann"

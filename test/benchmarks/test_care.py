"""The baselines do what they claim, and the judge tells true from false."""

import os
from datetime import time
from pathlib import Path

import pytest

from assist_nodes.careplan.loader import load_plan
from assist_nodes.events.base import DAY, HOUR, MINUTE
from assist_nodes.events.decisions import Concern, Decision, Kind
from assist_nodes.events.inputs import Level, Reading
from assist_nodes.events.prompts import Delivery, Voice
from assist_nodes.logs.rows import Row, read_rows
from assist_nodes.pipeline.drive import drive
from assist_nodes.pipeline.playback import Playback
from assist_nodes.resources import CONFIG
from assist_nodes.simulation.truth import Fact, Truth, What
from assist_nodes.simulation.world import Utterance, default_start
from benchmarks.caring.baselines import Alarms, Timers
from benchmarks.caring.trial import Trial, score
from benchmarks.real_homes import tally

PLAN = load_plan(CONFIG / "care.yaml")
START = default_start(PLAN)
NIGHT, STOVE, PILLS = "night wandering", "stove left on", "morning pills"
HOMES = sorted(Path(os.environ.get("ASSIST_HOMES", os.devnull)).glob("hh101*.txt"))


def at(clock):
    moment = time.fromisoformat(clock)
    return START + ((moment.hour - 6) * HOUR + moment.minute * MINUTE + moment.second) % DAY


def made(baseline, log, rule=None):
    entries = [entry.split(maxsplit=2) for entry in log.split(";") if entry]
    levels = {"on": Level.ACTIVE, "off": Level.INACTIVE}
    readings = [Reading(at(clock), name, levels[level]) for clock, level, name in entries]
    events = drive(baseline(PLAN), Playback(readings, start=START), start=START, until=START + DAY)
    return [
        (round(e.time), getattr(e, "to", "said"))
        for e in events
        if isinstance(e, Delivery | Decision) and rule in (None, e.rule)
    ]


def test_the_alarms_ring_whatever_the_box_does():
    expected = [(at(clock), "said") for clock in ("08:00", "12:30", "20:00")]
    assert made(Alarms, "07:50 on pillbox; 02:00 on front door") == expected


@pytest.mark.parametrize(
    ("then", "calls"),
    [("", True), ("02:01 on hall motion", True), ("02:01 on bed", False)],
)
def test_the_door_timer_calls_unless_someone_goes_further_in(then, calls):
    log = "15:00 on front door; 15:01 off front door; 02:00 on front door; 02:00:10 off front door;"
    expected = [(at("02:00"), "said"), (at("02:05"), "daughter"), (at("02:15"), "neighbour")]
    assert made(Timers, log + then, NIGHT) == expected[: 3 if calls else 1]


def test_the_stove_timer_bridges_the_thermostat_and_stops_when_it_is_off():
    log = "18:00 on stove; 18:10 off stove; 18:11 on stove; 18:36 off stove"
    assert made(Timers, log, STOVE) == [(at("18:30"), "said"), (at("18:35"), "daughter")]


def scored(facts, said=(), calls=()):
    truth = Truth()
    for clock, *rest in facts:
        truth.note(Fact(at(clock), *rest))

    def about(clock, rule):
        concern = Concern.MEDICATION if rule == PILLS else Concern.ALERT
        return {"time": at(clock), "concern": concern, "rule": rule, "episode": rule}

    words = {"id": "", "voice": Voice.SPEAKER, "text": "", "room": "", "expires": 0}
    spoken = [
        Utterance(at(one[0]), Voice.SPEAKER, Delivery(**about(*one), **words)) for one in said
    ]
    messages = [Decision(**about(*one), kind=Kind.NOTIFY, why="") for one in calls]
    return score(Trial(PLAN, truth, (START, START + DAY), spoken, messages))


def test_a_prompt_is_needless_once_the_person_is_on_the_way_to_the_dose():
    facts = [("08:05", What.FETCHING, PILLS), ("08:06", What.FETCHING, PILLS, True)]
    said = [(clock, PILLS) for clock in ("08:00", "08:05:30", "08:10")]
    counts = scored([*facts, ("08:06", What.DOSE, PILLS)], said).counts
    assert [counts[key] for key in ("needless prompts", "on time", "doses")] == [2, 1, 2]


OUT = [("02:00", What.OUT), ("02:12", What.OUT, "", True)]


def test_a_call_is_judged_by_its_first_message():
    figures = scored(OUT, calls=[("02:05", NIGHT), ("02:15", NIGHT)])
    assert [figures.counts[key] for key in ("true calls", "false calls", "false messages")] == [
        1,
        0,
        1,
    ]
    assert figures.minutes == [("night exits", 5)]


def test_a_call_after_the_return_is_false_and_the_exit_is_missed():
    counts = scored(OUT, calls=[("02:15", NIGHT)]).counts
    assert (counts["false calls"], counts["night exits missed"]) == (1, 1)


def test_an_exit_that_the_door_did_not_report_is_counted_apart():
    counts = scored([("01:59:50", What.MESSAGE_LOST, "front door"), *OUT]).counts
    assert (counts["night exits unsensed"], counts["night exits missed"]) == (1, 0)


@pytest.mark.parametrize(("entrance", "false_calls"), [(False, 1), (True, 0)])
def test_a_log_with_no_off_rows_and_a_door_in_the_living_room(entrance, false_calls):
    """Out for 20 min at night, and later a look outside from beside the sofa."""
    log = [
        ("23:00:00", "D002", "OPEN", "Leave_Home"),
        ("23:00:05", "M001", "ON", "Leave_Home"),
        ("23:00:10", "D002", "CLOSE", "Leave_Home"),
        ("23:20:00", "D002", "OPEN", "Enter_Home"),
        ("23:20:10", "D002", "CLOSE", "Enter_Home"),
        ("23:21:00", "M001", "ON", ""),
        ("23:21:05", "M002", "ON", ""),
        ("01:00:00", "D002", "OPEN", ""),
        ("01:00:10", "D002", "CLOSE", ""),
        ("01:00:12", "M001", "ON", ""),
        ("01:00:15", "M002", "ON", ""),
        ("01:30:00", "M002", "ON", "Watch_TV"),
    ]
    rows = [Row(at(clock), *rest, room="LivingRoom") for clock, *rest in log]
    counts = tally(PLAN, rows, entrance=entrance)
    assert [counts[key] for key in ("night out", "night in", "missed")] == [1, false_calls, 0]


@pytest.mark.skipif(not HOMES, reason="the CASAS home hh101 is not in ASSIST_HOMES")
def test_no_absence_from_a_real_home_goes_unseen():
    rows = read_rows(HOMES[0], PLAN.person.timezone, lambda note: None)[:6000]
    counts = tally(PLAN, rows, entrance=True)
    assert counts["absences"] > counts["unseen"] == 0

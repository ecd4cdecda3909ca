import csv
import random
import subprocess
import sys
from pathlib import Path

import pytest

from assist_nodes.events.decisions import Decision
from assist_nodes.events.inputs import Level, Reading
from assist_nodes.journal.export import as_text, csv_lines
from assist_nodes.journal.sensor_log import sensor_rows
from assist_nodes.logs.inputs import read_inputs
from test.support.scenario import HOME, at, brief, make_plan, play, run

RULES = """
medications: {pills: {at: 08:00, sensor: box}}
reminders: {lunch: {at: 11:00, say: "=1+1, Zoë", unless: {sensor: fridge, within: 1 h}}}
alerts:
  out: {type: exit, sensor: door, between: 05:00-09:00}
  cooking: {type: left_on, sensor: hob, after: 15 min}
  still: {type: inactivity, between: 06:00-12:00, after: 1 h}
"""


def replayed(folder, home=HOME, **span):
    plan, log = make_plan(folder, RULES, home), folder / "log.csv"
    log.write_text("".join(csv_lines(sensor_rows(folder / "state", plan, **span))))
    inputs = read_inputs(log, plan, pytest.fail)
    times = [row[0] for row in csv.reader(log.read_text().splitlines()[1:])]
    assert times == sorted(times)
    return run(plan, inputs, inputs.first, inputs.last)


def export(folder, *options):
    command = [Path(sys.executable).with_name("assist"), "export", folder / "care.yaml"]
    command += ["--state", folder / "state", *options]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.mark.parametrize(
    "log",
    [
        "",
        "07:00 hob on; 07:11 hob off; 07:12 hall on; 07:13 hob on; 07:40 hob off",
        "06:00 hob =on; 06:00 hall =on; 06:00 door =on; 06:30 hob off; 07:30 door off",
        "06:00 coat =on; 06:40 coat off; 06:50 coat on; 07:00 coat =off; 07:30 coat on",
        "06:00 door =off; 06:30 door =on; 06:40 @ack out; 07:50 door off",
        "06:00 fridge =on; 10:30 fridge =on",
        "06:30 box lost; 07:30 box off; 08:15 @ack pills; 08:20 @taken pills",
        "07:00 hob on; 07:02 hob off; 07:03 hob lost; 08:00 hob off; 08:05 box on",
    ],
)
def test_a_replay_of_the_sensor_log_decides_the_same(tmp_path, log):
    lived = play(tmp_path, RULES, log)
    assert brief(replayed(tmp_path)) == brief(lived) != ""


@pytest.mark.parametrize("seed", range(12))
def test_a_replay_of_a_random_morning_decides_the_same(tmp_path, seed):
    home = HOME.replace("exit: true", "exit: true, invert: true")
    home = home.replace("on_above: 50", "on_above: 50, silent_after: 1 h")
    home = home.replace("coat:", '"=coat, x":')
    rng, names = random.Random(seed), ["door", "box", "fridge", "hob", "hob", "hall", "=coat, x"]
    levels = [Level.ACTIVE, Level.INACTIVE, Level.INACTIVE, Level.UNAVAILABLE]
    readings = [
        Reading(at("06:00") + rng.randrange(21600 * 8) / 8, rng.choice(names), rng.choice(levels))
        for _ in range(rng.choice([20, 150]))
    ]
    lived = play(tmp_path, RULES, more=readings, home=home)
    decided = [event for event in lived if isinstance(event, Decision)]
    assert [event for event in replayed(tmp_path, home) if isinstance(event, Decision)] == decided


@pytest.mark.parametrize(
    ("log", "runs"), [("07:30 box =on", "06:00-12:00"), ("", "06:00-07:10, 07:20-12:00")]
)
def test_a_dose_in_doubt_stays_in_doubt(tmp_path, log, runs):
    lived = play(tmp_path, RULES, log, runs)
    for events in (lived, replayed(tmp_path)):
        dose = [event for event in events if getattr(event, "rule", "") == "pills"]
        assert brief(dose) == "08:00 notify ann; 08:10 notify bob; 10:00 unknown"


def test_a_part_of_the_log_starts_from_the_state_at_that_time(tmp_path):
    play(tmp_path, RULES, "06:10 hob on; 06:20 door on; 06:55 hall on; 09:00 hob off")
    events = replayed(tmp_path, start=at("06:30"), until=at("06:50"))
    assert brief(events) == "06:45 prompt; 06:50 notify ann"


def test_the_command_writes_decisions_for_a_spreadsheet(tmp_path):
    lived = play(tmp_path, RULES, "08:05 box on")
    file, span = tmp_path / "out.csv", ["--from", "2027-02-01 08:00", "--until", "2027-02-01 11:00"]
    assert export(tmp_path, *span, "--output", file).returncode == 0
    rows = list(csv.DictReader(file.read_text("utf-8-sig").splitlines()))
    decided = [e for e in lived if isinstance(e, Decision) and at("08:00") <= e.time <= at("11:00")]
    assert [row["why"] for row in rows] == [decision.why for decision in decided]
    assert rows[0]["time"] == "2027-02-01T08:00:00+00:00"
    assert [row["text"] for row in rows if row["rule"] == "lunch"] == ["'=1+1, Zoë"]
    assert file.stat().st_mode & 0o077 == 0
    assert "T08:05:00+00:00,box,on" in export(tmp_path, "--sensors").stdout


def test_the_command_names_what_is_wrong(tmp_path):
    make_plan(tmp_path, RULES)
    assert "no journal" in export(tmp_path).stderr
    play(tmp_path, RULES)
    for output in (tmp_path / "care.yaml", tmp_path / "no" / "out.csv"):
        done = export(tmp_path, "--output", output)
        assert (done.returncode, done.stderr.startswith(f"{output}: ")) == (2, True)


def test_no_cell_starts_a_formula():
    cells = {"+1": "'+1", " @a": "' @a", "a;=b": "a;'=b", "\t-1": "\t'-1", "a=b - c": "a=b - c"}
    assert {cell: as_text(cell) for cell in cells} == cells

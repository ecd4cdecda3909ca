import csv
from datetime import UTC

import pytest
from PIL import Image

from assist_nodes.careplan.model import Sensor
from assist_nodes.cli.recognising.answers import answers
from assist_nodes.cli.recognising.listener import Listener
from assist_nodes.cli.recognising.training import train
from assist_nodes.errors import InputError
from assist_nodes.logs.rows import read_rows
from assist_nodes.recognition.model import Model
from assist_nodes.recognition.store import load_model, save_model
from test.recognition.homes import (
    SENSORS,
    ZONE,
    assist,
    at,
    estimates,
    plan_of,
    scripted_rows,
    sensed,
    write_log,
)


def recognised(model_file, log, zone=None):
    notes = []
    rows = read_rows(log, zone or UTC, notes.append)
    return list(answers(load_model(model_file), log, rows, zone, notes.append)), notes


def test_recognize_answers_each_row_and_mostly_rightly(model_file, tmp_path):
    rows = scripted_rows(1, seed=1)
    done = assist("recognize", model_file, write_log(tmp_path / "day.csv", rows, columns=3))
    header, *lines = csv.reader(done.stdout.splitlines())
    assert (header, done.stderr) == (["time", "activity"], "")
    right = [line[1] == (row[3] or "Other") for line, row in zip(lines, rows, strict=True)]
    assert sum(right) > 0.95 * len(rows)


def test_answers_depend_on_no_later_row_and_on_no_label(model_file, new_day, tmp_path):
    whole, _ = recognised(model_file, new_day)
    for cut in (1, 40, 100):
        log = write_log(tmp_path / "cut.csv", scripted_rows(1, seed=1)[:cut], columns=3)
        assert recognised(model_file, log)[0] == whole[:cut]


def test_a_log_in_utc_gives_the_same_answers_with_its_zone(model_file, new_day, tmp_path):
    log = write_log(tmp_path / "utc.csv", scripted_rows(1, seed=1), zone=UTC)
    local, shifted = recognised(model_file, new_day)[0], recognised(model_file, log, ZONE)[0]
    assert [guess.activity for guess in shifted] == [guess.activity for guess in local]
    assert "--timezone" in recognised(model_file, log)[1][0]


@pytest.mark.parametrize("with_plan", [False, True])
def test_the_live_stage_hears_what_training_heard(with_plan, tmp_path, monkeypatch):
    """The log has entity ids, watts, repeats and a thermometer, and one sensor is inverted."""
    sensors = SENSORS | {
        "fridge": Sensor(type="contact", room="kitchen", invert=True),
        "stove": Sensor(type="power", room="kitchen", on_above=100, entity="sensor.hob_power"),
    }
    rows = [
        (t, "sensor.hob_power" if s == "stove" else s, *rest) for t, s, *rest in scripted_rows(1)
    ]
    log, plan = write_log(tmp_path / "log.csv", rows), plan_of(sensors, model=tmp_path / "model")
    zone = ZONE if with_plan else None
    read = read_rows(log, zone or UTC, print)
    model = train([(log, read)], print, plan=plan if with_plan else None)
    save_model(model, plan.home.model)
    listener = Listener(model.channels, model.ignored, zone, log, print)
    trained = [change for row in read if (change := listener.hear(row))]

    live, step = [], Model.step
    monkeypatch.setattr(Model, "step", lambda *given: live.append(given[2]) or step(*given))
    estimates(plan, sensed(log, plan), at(24))
    live = [change for change in live if change.time > at(0)]  # loading tries the model out
    names = [channel.name for channel in model.channels]
    assert model.ignored == ("thermometer",)
    assert [names[change.channel] for change in live].count("sensor.hob_power") == 1
    if not with_plan:  # only the plan can tell that the first "open" meant at rest
        trained.remove(next(one for one in trained if names[one.channel] == "fridge"))
    assert [change[1:] for change in live] == [change[1:] for change in trained]


def test_strange_sensors_and_values_are_noted_once_and_change_nothing(
    model_file, new_day, tmp_path
):
    rows = scripted_rows(1, seed=1)
    strays = [(rows[50][0], "cat flap", "on", ""), (rows[50][0], "Fridge", "ajar", "")] * 2
    log = write_log(tmp_path / "odd.csv", rows[:51] + strays + rows[51:])
    guesses, notes = recognised(model_file, log)
    assert guesses[:51] + guesses[55:] == recognised(model_file, new_day)[0]
    assert len(notes) == 2 and "odd.csv:53" in notes[0] and "ajar" in notes[1]


def test_an_empty_day_has_no_answers(model_file, tmp_path):
    done = assist("recognize", model_file, write_log(tmp_path / "empty.csv", []))
    assert (done.returncode, done.stdout) == (0, "time,activity\n")


def test_a_model_of_another_home_is_refused(model_file, tmp_path):
    done = assist(
        "recognize", model_file, write_log(tmp_path / "x.csv", [(at(1), "M01", "ON", "")])
    )
    assert (done.returncode, done.stdout) == (2, "")
    assert "another home" in done.stderr


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ([], "change 0 times"),
        ([(*row[:3], "") for row in scripted_rows(1)], "no row has an activity"),
        ([(*row[:3], ("Nap", "NAP.")[n % 2]) for n, row in enumerate(scripted_rows(1))], "not 1"),
        ([(*row[:3], str(n)) for n, row in enumerate(scripted_rows(1))], "2 to 64 activities"),
        ([(at(1), f"s{n}", "on", "Nap") for n in range(301)], "301 sensors"),
    ],
)
def test_logs_that_teach_nothing_are_refused(rows, words, tmp_path):
    log = write_log(tmp_path / "log.csv", rows)
    with pytest.raises(InputError, match=words):
        train([(log, read_rows(log, UTC, print))], print)


def test_training_never_overwrites_a_log(new_day):
    before = new_day.read_bytes()
    assert assist("train", new_day, "--output", new_day).returncode == 2
    assert new_day.read_bytes() == before


def test_a_label_is_never_printed_as_a_formula(tmp_path):
    rows = [(at(n / 60), "ab"[n // 10 % 2], "on", ("=1+1", "b")[n // 10 % 2]) for n in range(80)]
    log = write_log(tmp_path / "log.csv", rows)
    save_model(train([(log, read_rows(log, UTC, print))], print), tmp_path / "model")
    lines = assist("recognize", tmp_path / "model", log, "--probability").stdout.splitlines()
    assert {line.split(",")[1] for line in lines[1:]} == {"'=1+1", "b"}


def test_evaluate_counts_and_draws(model_file, tmp_path):
    rows = [(*row[:3], row[3].replace("Toilet", "sleep")) for row in scripted_rows(1, seed=1)]
    picture = tmp_path / "day.png"
    done = assist("evaluate", model_file, write_log(tmp_path / "x.csv", rows), "--picture", picture)
    line = next(line.split() for line in done.stdout.splitlines() if " Sleep " in line)
    mislabelled = sum(row[3] == "sleep" for row in rows)
    assert line[3:][4] == str(mislabelled)  # the fifth answer is Toilet
    assert Image.open(picture).width > 1000

"""What the pages make of the stages' own output."""

from contextlib import closing

import pytest

from assist_nodes.events.inputs import Started
from assist_nodes.web.overview import overview
from assist_nodes.web.served_loop import ServedLoop
from assist_nodes.web.status import read_status
from test.support.scenario import at, inputs, make_plan


def status_after(folder, time, log, until):
    plan = make_plan(folder, f"medications: {{pills: {{at: {time}, sensor: box}}}}")
    with closing(ServedLoop(folder / "care.yaml", folder)) as loop:
        for event in [Started(at("04:00")), *inputs(log)]:
            loop.step(event.time, [event])
        loop.step(at(until), [])
        return plan, read_status(loop.desk.care.stage, loop.time, loop.desk.caption)


@pytest.mark.parametrize(
    ("log", "shown"),
    [
        ("", True),
        ("08:00:01 box on", False),
        ("08:01 box lost; 08:01:20 box on", False),
        ("08:01 box lost; 08:01:20 box off", True),
        ("08:01 box lost", False),
    ],
)
def test_the_screen_asks_for_a_dose_only_while_that_is_safe(tmp_path, log, shown):
    _, status = status_after(tmp_path, "8:00", log, "08:01:30")
    assert bool(status.words) is shown


@pytest.mark.parametrize(
    ("time", "until", "level", "first"),
    [
        ("22:00", "07:00+1", "check", "missed"),
        ("23:50", "00:05+1", "well", "due"),
        ("22:00", "17:00+1", "well", "upcoming"),
    ],
)
def test_last_nights_dose_does_not_vanish_at_midnight(tmp_path, time, until, level, first):
    plan, status = status_after(tmp_path, time, "", until)
    view = overview(status, plan, tmp_path, robot_heard=False)
    assert (view.level, view.doses[0].state) == (level, first)

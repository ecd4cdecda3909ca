import pytest

from assist_nodes.events.decisions import Kind
from assist_nodes.events.prompts import Voice


@pytest.fixture(scope="module", params=range(3))
def story(simulate, request):
    return simulate(story=True, seed=request.param)


def test_the_forgotten_dose_is_taken_after_the_robot_s_reminder(story):
    (said,), (taken,) = story.said("morning pills"), story.when("takes the morning pills")
    assert said.voice is Voice.ROBOT
    assert story.when("forgets the morning pills")[0] < said.time < taken
    assert [e.status for e in story.decided("morning pills")] == ["", "taken"]
    assert [e.status for e in story.decided("evening pills")] == ["taken"]


def test_the_stove_is_turned_off_after_the_prompt(story):
    (said,), (off,) = story.said("stove left on"), story.when("turns the stove off")
    assert story.when("leaves the stove on")[0] < said.time < off < said.time + 60
    assert [e.kind for e in story.decided("stove left on")] == [Kind.PROMPT]


def test_the_night_exit_ends_in_calls_and_a_return(story):
    decided = [e for e in story.decided("night wandering") if e.kind is not Kind.FINDING]
    assert [(e.kind, e.to) for e in decided] == [
        (Kind.PROMPT, ""),
        (Kind.NOTIFY, "daughter"),
        (Kind.NOTIFY, "neighbour"),
        (Kind.CLEAR, "daughter"),
        (Kind.CLEAR, "neighbour"),
    ]
    (left,), (back,) = story.when("goes out"), story.when("comes home")
    assert left < decided[1].time < back < decided[3].time


def test_a_day_needs_few_wakes_and_no_bumps(story):
    assert story.wakes < 3000
    assert story.home.robot.wheels.bumps == 0


def test_with_no_assistant_the_slips_stay(simulate):
    run = simulate(story=True, helped=False)
    assert not run.when("takes the morning pills")
    assert run.when("turns the stove off")[0] - run.when("leaves the stove on")[0] > 3600

import pytest

from assist_nodes.events.inputs import Reply
from assist_nodes.events.prompts import Hint, PromptStanding
from assist_nodes.events.tasks import NextSteps


def stale(home):
    return [one.episode for one in home.all(PromptStanding) if one.standing == "over"]


@pytest.mark.parametrize("seconds", [0.002, 2])
def test_a_slip_is_hinted_at_once(flat, seconds):
    """The stove is a contact on its knob, since a power sensor's "off" waits for a deadline."""
    home = flat(activities=["pasta"], more={"stove": {"type": "contact", "room": "kitchen"}})

    def use(*sensors):
        for sensor in sensors:
            home.read(sensor, "active", seconds)
            home.read(sensor, "inactive", seconds)

    for count in range(1, 101):
        use("pantry", "tap")
        home.read("stove", "active", seconds)
        use("pantry", "fridge", "fridge")
        made = home.read("stove", "inactive", seconds)
        hints = [(one.time, one.text) for one in made if isinstance(one, Hint)]
        assert hints == [
            (home.now, "It is a little early. Please wait for the pasta to boil first.")
        ]
        use("cupboard", "tap")
        assert len(home.all(Hint)) == count
        assert len({hint.episode for hint in home.all(Hint)}) == count


def test_no_hint_unless_the_activity_is_turned_on(flat):
    home = flat(activities=["laundry"])
    home.put_pasta_on()
    home.use("pantry", "fridge", "fridge")
    home.on("fridge")
    home.wait(200)
    assert home.findings()
    assert home.hints() == []


def test_a_hint_is_over_once_its_step_is_done(pasta_flat):
    home = pasta_flat()
    home.start_on_a_dry_pot()
    assert (home.hints(), stale(home)) == (["Have you remembered to fill the pot?"], [])
    home.use("tap")
    assert stale(home) == [home.all(Hint)[0].episode]


def stall_at_the_stove(flat, **plan):
    home = flat(activities=["pasta"], without=["tap"], **plan)
    home.use("cupboard")
    home.on("stove")
    home.wait(17)
    return home


def test_stall_question_hint_and_completion_with_plain_sensors(flat):
    home = stall_at_the_stove(flat)
    assert (home.hints(), home.findings()) == (["Are you making pasta?"], [])
    home.answer(Reply.YES)
    assert home.hints()[1:] == ["Have you been able to take a bowl?"]
    home.answer(Reply.NO)
    assert home.hints()[2:] == ["The next step is to take a bowl."]
    home.use("pantry", "fridge", "cupboard")
    home.off("stove")
    home.wait(10)
    assert home.progress("pasta")[-1].status == "done"
    assert len(home.hints()) == 3
    assert stale(home) == [hint.episode for hint in home.all(Hint)]


def test_no_to_the_task_ends_it(flat):
    home = stall_at_the_stove(flat)
    home.answer(Reply.NO)
    home.wait(60)
    assert home.progress("pasta")[-1].status == "withdrawn"
    assert (len(home.hints()), home.findings()) == (1, [])


def test_yes_to_a_step_counts_it_as_done(flat):
    home = stall_at_the_stove(flat)
    home.answer(Reply.YES)
    home.answer(Reply.YES)
    assert "take a bowl" in home.progress("pasta")[-1].done
    home.wait(8)
    assert home.hints()[-1] == "The next step is to take the sauce."


def test_nobody_is_woken_for_a_hint(flat):
    person = {"name": "Mum", "timezone": "UTC", "quiet_hours": "08:00-12:00"}
    assert stall_at_the_stove(flat, person=person).hints() == []


def test_nothing_is_said_to_an_empty_home(flat):
    home = flat(activities=["pasta"])
    home.put_pasta_on()
    home.use("pantry", "fridge", "fridge", "front door")
    home.wait(200)
    assert home.findings()
    assert home.hints() == []


def snack_with(flat, folder, last_step):
    steps = f"{{boil: {{starts: kettle}}, {last_step}}}"
    task = f"{{room: kitchen, per_day: 50, parts: {{p: {{steps: {steps}}}}}}}"
    (folder / "more.yaml").write_text(f"tasks: {{snack: {task}}}")
    home = flat(library=folder, activities=["snack", "medication"])
    home.use("kettle")
    home.wait(10)
    return home


def test_a_last_unsensed_step_is_asked_about_and_never_omitted(flat, tmp_path):
    home = snack_with(flat, tmp_path, "lock up: {ask: yes}")
    home.wait(60)
    assert (home.hints(), home.findings()) == (["Have you been able to lock up?"], [])


@pytest.mark.parametrize(
    "step",
    [
        "have the usual: {using: pillbox}",
        "have the usual: {using: [cupboard, pillbox]}",
        "Take your TABLETS: {ask: yes}",
        "get it: {using: fridge, say: Inject the insulin now.}",
    ],
)
def test_no_hint_ever_leads_to_medicine(flat, tmp_path, step):
    home = snack_with(flat, tmp_path, step)
    assert home.progress("snack")[-1].status == "stalled"
    assert (home.hints(), home.all(NextSteps)) == ([], [])


@pytest.mark.parametrize(("alerted", "hints"), [(False, ["Please close the fridge."]), (True, [])])
def test_something_left_open_is_hinted_unless_an_alert_has_it(flat, alerted, hints):
    alerts = {"cold": {"type": "left_on", "sensor": "fridge", "after": 600}} if alerted else {}
    home = flat(activities=["pasta"], alerts=alerts)
    home.on("fridge")
    home.wait(6)
    home.off("fridge")
    assert (home.hints(), len(stale(home))) == (hints, len(hints))


def test_the_plan_starts_from_the_state_of_the_home(flat):
    home = flat(activities=["pasta"])
    home.put_pasta_on()
    home.use("pantry")
    home.on("fridge")
    assert home.all(NextSteps)[-1].steps[:3] == (
        "wait for the pasta to boil",
        "close the fridge",
        "open the sauce",
    )
    home.off("fridge")
    assert "close the fridge" not in home.all(NextSteps)[-1].steps[:3]


@pytest.mark.parametrize("alerted", [False, True])
def test_turning_off_the_stove_is_left_to_an_alert_that_has_it(flat, alerted):
    alerts = {"hot": {"type": "left_on", "sensor": "stove", "after": 900}} if alerted else {}
    home = flat(activities=["pasta"], alerts=alerts)
    home.put_pasta_on()
    home.use("pantry", "fridge")
    home.wait(9)
    home.use("cupboard", "tap")
    home.wait(25)
    assert home.findings() == [("overlong", "turn off the stove")]
    assert home.hints() == ["The next step is to turn off the stove."] * (not alerted)

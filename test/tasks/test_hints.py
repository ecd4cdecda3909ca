import pytest

from assist_nodes.events.inputs import Answer, Reply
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
    assert home.hints()[-1] == "You were making pasta. The next step needs the fridge."


GRADES = [
    "You were making pasta. The next step needs the fridge.",
    "The next step is to take the sauce.",
    "You are making pasta. First open the fridge, and then take the sauce.",
]


def stall_before_the_sauce(pasta_flat):
    home = pasta_flat()
    home.put_pasta_on()
    home.use("pantry")
    home.wait(9)
    assert home.hints() == []
    home.wait(2)
    return home


def test_help_grows_while_a_stall_lasts_and_then_stops(pasta_flat):
    home = stall_before_the_sauce(pasta_flat)
    for count in (1, 2, 3, 3, 3):
        assert home.hints() == GRADES[:count]
        home.wait(2)


def test_help_stops_growing_once_the_step_is_done(pasta_flat):
    home = stall_before_the_sauce(pasta_flat)
    home.use("fridge")
    home.wait(6)
    assert home.hints() == GRADES[:1]


def test_not_finding_it_gets_more_help_at_once(pasta_flat):
    home = stall_before_the_sauce(pasta_flat)
    home.answer(Reply.LOST)
    home.use("hall motion")
    home.answer(Reply.LOST)
    assert home.hints() == [*GRADES[:2], GRADES[2].replace(". F", ". Please go to the kitchen. F")]


def ask(home):
    home.now += 5
    return [one.text for one in home.give(Answer(home.now, "", Reply.NEXT)) if type(one) is Hint]


def test_asking_gets_the_next_step_even_in_quiet_hours(pasta_flat):
    home = pasta_flat(person={"name": "Mum", "timezone": "UTC", "quiet_hours": "08:00-12:00"})
    home.put_pasta_on()
    home.use("pantry")
    home.wait(6)
    assert [ask(home) for _ in range(3)] == [GRADES[1:2], GRADES[2:], GRADES[2:]]


def test_asking_moves_past_a_step_that_nothing_senses(pasta_flat):
    home = pasta_flat()
    home.put_pasta_on()
    home.use("pantry", "fridge")
    assert [ask(home) for _ in range(3)][::2] == [
        ["The next step is to open the sauce."],
        ["Have you been able to open the sauce?"],
    ]
    home.answer(Reply.YES)
    assert ask(home) == ["The next step is to pour the sauce."]


def test_asking_during_a_wait_never_cuts_it_short(pasta_flat):
    home = pasta_flat()
    home.put_pasta_on()
    home.use("pantry", "fridge", "fridge")
    ask(home)
    home.answer(Reply.DONE)  # the bowl is put down
    assert ask(home) == ["There is nothing to do just yet but wait for the pasta to boil."]
    home.wait(8)
    assert ask(home) == ["The next step is to turn off the stove."]


def test_asking_in_an_unsure_task_is_answered_once_they_name_it(flat):
    home = flat(activities=["pasta"], without=["tap"])
    home.use("cupboard")
    home.on("stove")
    assert ask(home) == ["Are you making pasta?"]
    home.answer(Reply.YES)
    assert home.hints()[1:] == ["The next step is to take a bowl."]


def test_asking_always_gets_an_answer_but_no_step_of_medicine_or_of_a_task_that_is_off(flat):
    home = flat(activities=["medication"])
    home.use("tap", "pillbox")
    sorry = ["I am sorry, I do not know of a next step just now."]
    assert ask(home) == sorry
    home.put_pasta_on()
    assert ask(home) == sorry


@pytest.mark.parametrize("lit", [False, True])
def test_no_hint_calls_them_away_from_a_lit_hob(flat, tmp_path, lit):
    steps = "{start: {starts: tv}, get a blanket: {using: wardrobe}, stop: {stops: tv}}"
    task = f"{{room: bedroom, per_day: 100, parts: {{p: {{steps: {steps}}}}}}}"
    (tmp_path / "more.yaml").write_text(f"tasks: {{rest: {task}}}")
    more = {name: {"type": "contact", "room": "bedroom"} for name in ("tv", "wardrobe")}
    home = flat(library=tmp_path, activities=["rest"], more=more)
    home.on("tv")
    home.on("stove" if lit else "kitchen motion")
    home.wait(12)
    assert bool(home.hints()) != lit
    assert (ask(home) == ["The stove is still on. Please see to it first."]) == lit


def test_someone_who_sits_down_while_a_pot_simmers_is_not_asked_about_pasta(flat):
    home = flat(activities=["pasta"], without=["tap"])
    home.use("cupboard")
    home.on("stove")
    home.use("living room motion")
    home.wait(25)
    assert home.hints() == []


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
    assert home.hints()[:1] == ["The next step is to turn off the stove."] * (not alerted)


def test_a_cold_meal_is_not_taken_for_pasta(flat):
    home = flat(activities=["pasta"], without=["tap"])
    home.use("kettle", "cupboard", "fridge", "cupboard", "pantry", "fridge")
    home.wait(40)
    assert home.hints() == []

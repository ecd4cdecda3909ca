from itertools import groupby, pairwise
from pathlib import Path
from random import Random

import pytest

from assist_nodes.errors import InputError
from assist_nodes.library.loader import load_library
from assist_nodes.planning import part_mdp
from assist_nodes.planning.interleaving import LOYALTY, interleave
from assist_nodes.planning.planner import Goal, Planner, Situation, from_scratch
from assist_nodes.planning.timetable import Timetable

LIBRARY = load_library()
PLANNER = Planner(LIBRARY)

FIGURE_6 = {
    "prepare pasta": "open pantry13, take cauldron, open sink tap, fill cauldron, drop cauldron, "
    "close sink tap, start stove, close pantry13, wait for boil",
    "prepare sauce": "open pantry13, take a bowl, close pantry13, open refrigerator, "
    "take spaghetti sauce, close refrigerator, open spaghetti sauce, pour spaghetti sauce, "
    "open refrigerator, drop spaghetti sauce, close refrigerator, drop bowl",
    "rinse pasta": "open pantry1, take strainer, open sink tap, rinse pasta, drop strainer, "
    "close sink tap, stop stove, close pantry1",
}


def whole(*names, library=LIBRARY):
    return [from_scratch(library.tasks[name]) for name in names]


def part_way(name, last_done, seconds=0.0):
    steps = [step for step in LIBRARY.tasks[name].steps if step in whole(name)[0].left]
    done = steps[: steps.index(last_done) + 1]
    return Goal(name, frozenset(steps) - set(done), tuple((step, seconds) for step in done))


def names(plan):
    return [entry.name for entry in plan.entries]


def find(plan, name, task=None):
    return next(one for one in plan.entries if one.name == name and task in (None, one.task))


def library_of(folder, text):
    (folder / "more.yaml").write_text(text)
    return load_library(folder)


def figure_6(tidy):
    library = load_library(Path(__file__).with_name("figure_6.yaml"))
    plan = Planner(library).plan(whole("pasta", library=library), tidy=tidy)
    return [
        (part, ", ".join(entry.name.replace(" the ", " ") for entry in entries))
        for part, entries in groupby(plan.entries, lambda entry: entry.part)
    ]


def test_the_papers_figure_6():
    assert figure_6(tidy=False) == list(FIGURE_6.items())


def test_figure_6_without_its_waste():
    """The pantry stays open for the bowl. The refrigerator is still shut between its uses."""
    assert figure_6(tidy=True) == [
        ("prepare pasta", FIGURE_6["prepare pasta"].replace("close pantry13, ", "")),
        ("prepare sauce", FIGURE_6["prepare sauce"].removeprefix("open pantry13, ")),
        ("rinse pasta", FIGURE_6["rinse pasta"]),
    ]


def check_rules(plan, goals):
    """From the entries and the library alone."""
    work = [one for one in plan.entries if not one.wait]
    assert all(one.start + one.seconds <= then.start for one, then in pairwise(work))
    assert list(dict.fromkeys(one.task for one in work)) == [goal.task for goal in goals]
    on = {}
    for entry in work:
        step = LIBRARY.tasks[entry.task].steps.get(entry.name)
        assert on.get("stove", entry.room) == entry.room
        if step and step.starts:
            assert step.starts not in on
            on[step.starts] = entry.room
        elif step and step.stops:
            del on[step.stops]
        elif step and step.using:
            assert on[step.using] == entry.room
        elif not step:
            thing = next(t for t in LIBRARY.things.values() if entry.name in (t.start, t.stop))
            assert (thing.name in on) == (entry.name == thing.stop)
            if not on.pop(thing.name, None):
                on[thing.name] = entry.room
    assert all(LIBRARY.things[thing].stops_itself for thing in on)
    for goal in goals:
        for name in goal.left:
            step, start = LIBRARY.tasks[goal.task].steps[name], find(plan, name, goal.task).start
            before = [find(plan, one, goal.task) for one in step.after if one in goal.left]
            ready = max([one.start + one.seconds for one in before], default=0)
            assert ready <= start <= ready + (step.within or plan.seconds)
    if any(goal.task == "going to bed" for goal in goals):
        assert work[-1].name == "get into bed"


@pytest.mark.parametrize("name", LIBRARY.tasks)
def test_every_way_of_every_task_is_planned_in_order_and_leaves_nothing_on(name):
    for way in LIBRARY.tasks[name].ways():
        goals = [Goal(name, frozenset(step.name for part in way for step in part.steps))]
        check_rules(PLANNER.plan(goals), goals)


def test_any_mix_keeps_every_rule():
    rng = Random(0)
    for _ in range(150):
        goals = whole(*rng.sample(list(LIBRARY.tasks), rng.randint(2, 10)))
        check_rules(PLANNER.plan(goals), goals)


def test_any_muddle_of_tasks_under_way_has_a_plan_with_every_step():
    rng, things = Random(1), list(LIBRARY.things)
    for _ in range(200):
        goals = []
        for goal in whole(*rng.sample(list(LIBRARY.tasks), rng.randint(1, 6))):
            done = [step for step in sorted(goal.left) if rng.random() < 0.5]
            ago = tuple((step, rng.uniform(0, 2000)) for step in done)
            goals.append(Goal(goal.task, goal.left - set(done), ago))
        active = dict.fromkeys(rng.sample(things, 3), "kitchen")
        plan = PLANNER.plan(goals, Situation(room="hall", active=active))
        for goal in goals:
            steps = LIBRARY.tasks[goal.task].steps
            planned = {one.name for one in plan.entries if one.task == goal.task}
            assert {name for name in goal.left if not steps[name].wait} <= planned


def test_small_mixes_get_the_cheapest_of_all_orders():
    def cheapest(draft):
        children = [cheapest(table.place(draft, *option)) for option in table.options(draft)]
        return min(children, default=draft.cost)

    rng = Random(2)
    for _ in range(20):
        table = Timetable(PLANNER.jobs(whole(*rng.sample(list(LIBRARY.tasks), 3)), Situation()))
        assert interleave(table).cost == cheapest(table.blank)


def test_tea_is_made_while_the_pasta_boils():
    together, alone = PLANNER.plan(whole("pasta", "tea")), PLANNER.plan(whole("pasta"))
    assert together.seconds == alone.seconds


def test_two_pans_need_two_rings(tmp_path):
    def soup_starts_first(library):
        plan = Planner(library).plan(whole("pasta", "soup"))
        pasta_off = find(plan, "turn off the stove", "pasta")
        return find(plan, "turn on the stove", "soup").start < pasta_off.start

    assert not soup_starts_first(LIBRARY)
    assert soup_starts_first(library_of(tmp_path, "things: {stove: {at_once: 2}}"))


@pytest.mark.parametrize(("hands", "seconds"), [(2, 900), (1, 600)])
def test_only_two_things_are_done_at_once_and_each_with_one_hand(tmp_path, hands, seconds):
    task = f"{{room: hall, parts: {{p: {{steps: {{s: {{takes: 5 min, hands: {hands}}}}}}}}}}}"
    library = library_of(tmp_path, f"tasks: {{a: {task}, b: {task}, c: {task}}}")
    assert Planner(library).plan(whole(*"abc", library=library)).seconds == seconds


def test_a_wait_that_is_under_way_has_only_its_rest_to_run():
    plan = PLANNER.plan([part_way("pasta", "turn on the stove", 300)])
    assert find(plan, "wait for the pasta to boil")[:2] == (0, 180)
    assert find(plan, "turn off the stove").start == 180


def test_what_has_waited_longest_comes_before_the_task_in_hand():
    goals = [part_way("tea", "put a tea bag in the cup", 540), *whole("washing up")]
    plan = PLANNER.plan(goals, Situation(room="kitchen", task="washing up"))
    assert (names(plan)[0], plan.late) == ("pour the water into the cup", False)


def test_a_hob_that_no_task_owns_is_put_out_before_leaving_and_only_then():
    lit = Situation(room="kitchen", active={"stove": "kitchen"})
    assert names(PLANNER.plan(whole("laundry"), lit))[0] == "turn off the stove"
    assert "turn off the stove" not in names(PLANNER.plan(whole("tea"), lit))


def test_a_task_that_leaves_its_own_hob_is_refused_by_name(tmp_path):
    parts = (
        "{a: {steps: {light: {starts: stove}}}, b: {room: hall, steps: {get the post: }}, "
        "c: {steps: {put out: {stops: stove}}}}"
    )
    library = library_of(tmp_path, f"tasks: {{stew: {{room: kitchen, parts: {parts}}}}}")
    with pytest.raises(InputError, match=r"'stew' cannot be planned.*hall.*stove"):
        Planner(library).plan(whole("stew", library=library))


def test_a_short_wait_is_not_worth_a_trip(tmp_path):
    parts = "{p: {steps: {pour: , soak: {wait: 1 min}, stir: }}}"
    library = library_of(tmp_path, f"tasks: {{porridge: {{room: kitchen, parts: {parts}}}}}")
    plan = Planner(library).plan(whole("porridge", "hand washing", library=library))
    assert [room for room, _ in groupby(one.room for one in plan.entries)] == [
        "kitchen",
        "bathroom",
    ]


def test_advice_holds_against_a_near_equal_plan_and_yields_to_a_better_one():
    def first(goals, advised):
        return PLANNER.plan(goals, Situation(room="kitchen", advised=advised)).entries[0].task

    twins = [part_way("soup", "turn off the stove"), part_way("oatmeal", "turn off the stove")]
    order = PLANNER.plan(twins).order
    assert {first(twins, order), first(twins, order[::-1])} == {"soup", "oatmeal"}

    goals = [part_way("washing up", "bring the dishes to the sink")]
    goals.append(part_way("laundry", "add detergent"))
    best = PLANNER.plan(goals, Situation(room="kitchen"))
    worse = tuple(sorted(best.order, key=lambda name: name.startswith("laundry")))
    assert LIBRARY.tasks["washing up"].steps["wash the dishes"].takes > LOYALTY
    assert first(goals, worse) == best.entries[0].task == "laundry"


def test_goals_come_go_and_change_order_with_nothing_solved_again(monkeypatch):
    planner = Planner(LIBRARY)
    planner.plan(whole("pasta", "tea", "laundry"))
    monkeypatch.setattr(part_mdp, "value_iteration", None)
    planner.job.cache_clear()
    plan = planner.plan([*whole("laundry"), part_way("pasta", "fill the pot")])
    assert "take the pot" not in names(plan)
    assert "hang up the washing" in names(plan)


def test_what_is_open_already_is_not_opened():
    goals = [Goal("tea", frozenset({"take a cup"}))]
    plan = PLANNER.plan(goals, Situation(active={"cupboard": "kitchen"}))
    assert names(plan) == ["take a cup", "close the cupboard"]

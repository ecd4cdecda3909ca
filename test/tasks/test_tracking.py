from itertools import groupby

from assist_nodes.events.inputs import Started
from assist_nodes.events.tasks import TaskProgress


def statuses(home, task):
    return [status for status, _ in groupby(one.status for one in home.progress(task))]


def test_pasta_is_followed_to_its_end(flat):
    home = flat()
    home.put_pasta_on()
    home.use("pantry", "fridge")
    home.wait(9)
    home.use("cupboard", "tap")
    home.off("stove")
    home.wait(60)
    last = home.progress("pasta")[-1]
    assert (last.status, last.slips, home.findings()) == ("done", (), [])
    assert last.probability > 0.8
    assert "put the pot on the stove" in last.done  # implied: nothing senses it


def test_one_opening_of_the_fridge_is_no_task(flat):
    home = flat()
    home.use("fridge")
    home.wait(60)
    assert home.all(TaskProgress) == []


def test_tea_suspends_pasta_until_it_is_resumed(flat):
    home = flat(activities=["pasta"])
    home.put_pasta_on()
    home.use("pantry", "fridge")
    home.on("kettle")
    assert home.progress("tea")[-1].status == "under_way"
    assert home.progress("pasta")[-1].status == "suspended"
    home.use("cupboard")
    home.wait(9)
    home.use("cupboard")
    assert statuses(home, "pasta")[-3:] == ["under_way", "suspended", "under_way"]
    assert len({one.episode for one in home.progress("pasta")}) == 1
    assert home.findings() == []


def test_settling_in_another_room_suspends_but_passing_through_does_not(flat):
    home = flat(activities=["pasta"])
    home.put_pasta_on()
    home.use("hall motion", "kitchen motion")
    home.wait(1)
    assert "suspended" not in statuses(home, "pasta")
    home.use("living room motion")
    home.wait(1)
    home.use("kitchen motion")
    home.wait(1)
    assert statuses(home, "pasta")[-2:] == ["suspended", "under_way"]


def test_the_commitment_outlasts_a_doubt_and_is_given_up_when_it_fails_to_match(flat):
    home = flat(activities=["pasta"])
    home.put_pasta_on()
    assert home.progress("pasta")[-1].status == "under_way"
    home.wait(1)
    home.off("stove")  # far too soon for pasta
    doubted = home.progress("pasta")[-1]
    assert (doubted.status, doubted.probability < 0.5) == ("under_way", True)
    home.wait(20)  # and no sauce follows
    assert home.progress("pasta")[-1].status in ("withdrawn", "possible")
    assert home.findings() == []


def test_a_costly_rival_is_reported_and_a_cheap_one_is_not(flat, tmp_path):
    def possible(cost):
        steps = "{a: {using: pantry}, b: {using: fridge}}"
        task = f"{{room: kitchen, per_day: 2, cost: {cost}, parts: {{p: {{steps: {steps}}}}}}}"
        (tmp_path / "more.yaml").write_text(f"tasks: {{snack: {task}}}")
        home = flat(library=tmp_path)
        home.use("pantry")
        return statuses(home, "snack")

    assert (possible(cost=10), possible(cost=1)) == (["possible"], [])


def test_only_one_of_two_exclusive_parts_is_expected(flat):
    home = flat(activities=["soup"], more={"microwave": {"type": "power", "room": "kitchen"}})
    home.use("pantry", "cupboard")
    home.on("microwave")
    home.wait(10)
    last = home.progress("soup")[-1]
    assert (last.status, home.findings()) == ("done", [])
    assert "turn on the stove" not in last.done + last.remaining


def test_downtime_ends_every_attempt_without_a_finding(flat):
    home = flat(activities=["pasta"])
    home.use("pantry", "tap", "pantry", "fridge")
    home.now += 3600
    home.give(Started(home.now))
    home.wait(60)
    assert (statuses(home, "pasta")[-1], home.findings()) == ("withdrawn", [])


def test_a_tap_in_another_room_is_not_the_kitchens(flat):
    home = flat(without=["tap"], more={"basin": {"type": "power", "room": "bathroom"}})
    home.use("pantry")
    home.on("stove")
    home.use("pantry", "fridge")
    assert "rinse the pasta" in home.progress("pasta")[-1].unsensed

"""Whereabouts, stuck sensors and the routine."""

import pytest

from assist_nodes.events.activity import ActivityEstimate
from assist_nodes.events.decisions import Decision
from assist_nodes.events.inputs import Started
from assist_nodes.events.tasks import Finding, Whereabouts


def rooms(home):
    return [one.room for one in home.all(Whereabouts)]


def health(home):
    return [(one.rule, one.status) for one in home.all(Decision) if one.kind == "sensor"]


def test_the_room_follows_signs_of_life_and_is_unknown_while_possibly_out(flat):
    home = flat()
    home.use("kitchen motion", "fridge", "hall motion", "front door")
    home.wait(60)
    home.use("bedroom motion")  # a lone sensor proves nothing
    assert rooms(home) == ["kitchen", "hall", ""]
    assert home.all(Whereabouts)[-1].probability >= 0.6
    home.use("kitchen motion")
    assert rooms(home)[-1] == "kitchen"
    assert all(0 < sum(one.belief) <= 1 + 1e-9 for one in home.all(Whereabouts))


@pytest.mark.parametrize(("without", "last"), [((), "bedroom"), (("hall motion",), "")])
def test_silence_means_staying_put_only_if_the_other_rooms_are_watched(flat, without, last):
    home = flat(without=without)
    home.use("bedroom motion")
    home.wait(8 * 60)
    assert rooms(home)[-1] == last


def test_motion_that_never_ends_is_stuck_only_with_life_elsewhere(flat):
    home = flat()
    home.on("bedroom motion")
    home.wait(10 * 60)
    assert health(home) == []
    home.use(*["kitchen motion"] * 25)
    home.off("bedroom motion")
    assert health(home) == [("bedroom motion", "stuck"), ("bedroom motion", "ok")]


@pytest.mark.parametrize("used_to_see", [True, False])
def test_a_motion_sensor_that_stops_seeing_its_fridge_is_flat(flat, used_to_see):
    home = flat()
    home.on("kitchen motion")
    home.use(*["fridge"] * 6 * used_to_see)
    home.off("kitchen motion")
    home.wait(4 * 60)
    home.use(*["fridge"] * 6)
    assert health(home) == [("kitchen motion", "stuck")] * used_to_see


def live(home, days, *sensors):
    for _ in range(days):
        home.use(*sensors)
        home.wait(24 * 60 - 2)


def test_a_daily_sensor_that_falls_silent_is_flat_but_not_on_a_holiday(pasta_flat):
    home, about = pasta_flat(), ["hall motion"] * 25
    live(home, 22, "tap", *about)
    live(home, 14)
    live(home, 3, *about)
    assert health(home) == []
    live(home, 3, *about)
    assert health(home) == [("tap", "stuck")]
    home.start_on_a_dry_pot()
    assert home.progress("pasta")[-1].slips[0].probability > 0.8
    assert home.findings() == []  # its silence is no evidence that the pot is dry
    home.use("tap")
    assert health(home)[1:] == [("tap", "ok")]


def test_a_fridge_that_reads_open_for_a_day_is_stuck(flat):
    home = flat()
    home.on("fridge")
    home.wait(2 * 24 * 60)
    assert health(home) == [("fridge", "stuck")]


def day(home, *, sleep=8, meals=3, visits=1, down=False):
    """From 09:00 to 09:00."""
    end = home.now + 24 * 3600

    def spend(activity, minutes):
        home.give(ActivityEstimate(home.now, activity, 0.9), to="tracking")
        home.wait(minutes)

    spend("relaxing", 4 * 60)
    for meal in range(3):
        for _ in range(7):
            home.use("kitchen motion" if meal < meals else "hall motion")
            home.wait(3)
        spend("relaxing", 3 * 60)
    if down:
        home.now += 3600
        home.give(Started(home.now))
    for _ in range(visits):
        home.use("bathroom motion")
        spend("sleeping", sleep * 60 / visits)
    spend("relaxing", (end - home.now) / 60)


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"sleep": 3}, "Sleep in the 24 hours to noon: 3 hours, against a usual 8 hours"),
        ({"meals": 1}, "Meals in the 24 hours to noon: 1, against a usual 3"),
        ({"visits": 6}, "Night-time bathroom visits in the 24 hours to noon: 6, against a usual 1"),
    ],
)
def test_a_lasting_change_of_routine_is_said_once_and_calls_nobody(flat, change, why):
    home = flat()
    for sleep in (8, 7, 8, 9, 8, 8, 7.5, 8, 8.5, 8):
        day(home, sleep=sleep)
    for _ in range(4):
        day(home, **change)
    assert [(one.kind, one.why) for one in home.all(Finding)] == [
        ("routine", f"{why} over the 10 days before.")
    ]
    assert {one.kind for one in home.all(Decision)} == {"finding"}


@pytest.mark.parametrize(("days", "down"), [(4, False), (10, True)])
def test_too_few_days_or_an_unwatched_one_give_no_finding(flat, days, down):
    home = flat()
    for _ in range(days):
        day(home)
    day(home, sleep=2, meals=0, down=down)
    day(home)
    assert home.findings() == []

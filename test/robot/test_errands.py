"""The errand logic alone, on the example flat and a navigator that arrives at once."""

import math

import pytest

from assist_nodes.careplan.loader import load_plan
from assist_nodes.events.base import HOUR, NEVER
from assist_nodes.events.decisions import Concern
from assist_nodes.events.prompts import Delivery, DeliveryReport, Outcome, Recall, Voice
from assist_nodes.events.talk import Move, MoveRequest
from assist_nodes.events.tasks import Whereabouts
from assist_nodes.resources import CONFIG
from assist_nodes.robot.errands import LONGEST_SEARCH, Errands
from assist_nodes.robot.geometry import Pose
from assist_nodes.robot.map_file import read_map
from assist_nodes.robot.navigator import Progress
from assist_nodes.simulation.world import default_start

PLAN = load_plan(CONFIG / "care.yaml")
HOME, GRID = PLAN.home, read_map(PLAN.home.map)
ACCEPTED, SPOKEN = Outcome.ACCEPTED, Outcome.SPOKEN
BATHROOM = HOME.rooms["bathroom"].area


class Trip:
    """The person is seen only from their own room."""

    def __init__(self, person="", shut=(), **home):
        self.pose, self.progress = Pose(*HOME.robot.dock), Progress.STOPPED
        self.battery, self.docked, self.quick = None, True, True
        self.visits, self.said, self.reports = [], [], []
        self.person, self.shut, self.now = person, shut, 0.0
        home, zone = HOME.model_copy(update=home), PLAN.person.timezone
        self.errands = Errands(self, home, GRID, lambda d: self.said.append(d.id), zone=zone)

    def can_reach(self, goal, seconds):
        return self.quick

    def go_to(self, goal, *, within=0.0, name=""):
        name = name or self.errands.layout.room_at(goal)
        self.visits += [name] * (self.visits[-1:] != [name] or name == "dock")
        self.progress = Progress.FAILED if name in self.shut else Progress.STOPPED
        if name not in self.shut:
            self.pose, self.docked = Pose(*goal, 0), name == "dock"

    def dock(self):
        self.go_to(HOME.robot.dock[:2], name="dock")

    def stop(self):
        self.progress = Progress.STOPPED

    def ask(self, name, room="kitchen", lasts=600, **more):
        words = {"rule": name, "episode": name, "text": "Hello there.", "room": room, **more}
        kind = {"voice": Voice.ROBOT, "concern": Concern.MEDICATION}
        self.errands.hear(
            Delivery(time=self.now, id=name, expires=self.now + lasts, **kind | words)
        )
        return self

    def run(self, seconds=1000, may_say=lambda _: True):
        until = self.now + seconds
        while (now := self.errands.next_step) <= until:
            there = self.errands.layout.room_at(self.pose.point) == self.person
            events = self.errands.step(now, HOME.rooms[self.person].at if there else None, may_say)
            self.reports += [event for event in events if isinstance(event, DeliveryReport)]
        self.now = until
        return self

    @property
    def outcomes(self):
        return [report.outcome for report in self.reports]


def test_it_answers_at_once_speaks_and_goes_home():
    trip = Trip("kitchen").ask("pills").run()
    assert (trip.outcomes, trip.reports[0].time) == ([ACCEPTED, SPOKEN], 0)
    assert trip.visits == ["kitchen", "dock"]
    assert trip.errands.next_step == NEVER


@pytest.mark.parametrize(
    ("belief", "order"),
    [((0.9, 0.1), ["kitchen", "bathroom"]), ((0.1, 0.9), ["bathroom", "kitchen"])],
)
def test_the_belief_orders_the_rooms(belief, order):
    trip = Trip()
    trip.errands.hear(Whereabouts(0, "", 0, ("kitchen", "bathroom"), belief))
    trip.ask("pills", room="").run()
    assert [room for room in trip.visits if room in order] == order


def test_a_near_room_comes_before_a_far_one_that_is_hardly_likelier():
    trip = Trip()
    trip.errands.hear(Whereabouts(0, "", 0, ("bedroom", "kitchen"), (0.51, 0.49)))
    assert trip.ask("pills", room="").run().visits[0] == "kitchen"


def test_news_of_the_person_reopens_a_room_that_was_searched():
    trip = Trip().ask("pills").run(2)
    trip.person = "kitchen"
    trip.errands.hear(Whereabouts(2, "kitchen", 1, ("kitchen",), (1.0,)))
    assert trip.run().said == ["pills"]


def test_nobody_home():
    trip = Trip().ask("pills").run()
    assert trip.outcomes == [ACCEPTED, Outcome.NOT_FOUND]
    assert set(trip.visits) == {*HOME.rooms, "dock"}


def test_a_drive_that_never_ends_does_not_hold_it_for_ever():
    trip = Trip().ask("pills", lasts=HOUR)
    trip.go_to = lambda *_, **__: setattr(trip, "progress", Progress.MOVING)
    trip.run()
    assert (trip.reports[-1].time, trip.outcomes[-1]) == (LONGEST_SEARCH, Outcome.NOT_FOUND)


def test_a_shut_room_is_named_unless_the_person_is_in_another():
    trip = Trip("kitchen", shut=["kitchen"]).ask("pills").run()
    assert trip.outcomes == [ACCEPTED, Outcome.FAILED]
    assert "cannot reach 'kitchen'" in trip.reports[-1].why
    assert Trip("hall", shut=["kitchen"]).ask("pills").run().said == ["pills"]


def test_a_room_that_the_map_cuts_off_is_named_at_once():
    trip = Trip("bathroom", keep_out=((4.0, 2.6, 7.5, 4.5),)).ask("pills", room="bathroom").run()
    assert (trip.outcomes, trip.visits) == ([Outcome.TOO_SLOW], [])
    assert "cannot reach 'bathroom'" in trip.reports[0].why


def test_a_room_that_is_kept_out_of_is_left_to_the_speaker_with_no_complaint():
    trip = Trip("bathroom", keep_out=(BATHROOM,)).ask("1", room="bathroom").ask("2").run()
    assert trip.outcomes == [Outcome.TOO_SLOW, ACCEPTED, Outcome.NOT_FOUND]
    assert "bathroom" not in trip.visits
    assert not any(report.why for report in trip.reports)


def test_it_does_not_set_out_when_the_navigator_says_no():
    trip = Trip("kitchen")
    trip.quick = False
    assert (trip.ask("pills").run().outcomes, trip.visits) == ([Outcome.TOO_SLOW], [])


def test_an_urgent_errand_breaks_in_and_the_rest_keep_their_order():
    trip = Trip("bedroom").ask("pills").ask("lunch").run(0.5)
    trip.ask("door", room="bedroom", urgent=True).run()
    assert trip.visits == ["kitchen", "bedroom", "dock"]
    assert trip.said == ["door", "pills", "lunch"]


def test_it_asks_once_and_only_beside_the_person():
    trip, asked_at = Trip("kitchen").ask("pills"), []
    trip.run(may_say=lambda _: bool(asked_at.append(trip.pose.point)))
    assert (trip.outcomes, trip.said, len(asked_at)) == ([ACCEPTED, Outcome.DROPPED], [], 1)
    assert math.dist(asked_at[0], HOME.rooms["kitchen"].at) <= 1.5


@pytest.mark.parametrize("limit", [{"lasts": 2}, {"by": 2}])
def test_nothing_is_said_past_its_time(limit):
    trip = Trip("bathroom").ask("pills", **limit).run()
    assert (trip.outcomes, trip.said) == ([ACCEPTED, Outcome.DROPPED], [])


def test_a_delivery_that_comes_again_is_not_said_again():
    trip = Trip("kitchen").ask("pills").run(100).ask("pills").run()
    assert (trip.outcomes, trip.said) == ([ACCEPTED, SPOKEN, SPOKEN], ["pills"])


def test_a_recall_sends_it_home():
    trip = Trip("bedroom").ask("pills").run(0.5)
    trip.errands.hear(Recall(0.5, "pills"))
    assert (trip.run().outcomes, trip.visits) == ([ACCEPTED], ["kitchen", "dock"])


def test_a_place_that_cannot_be_reached_is_named():
    trip = Trip("bedroom", shut=["kitchen"]).ask("1", room="bedroom", lead_to="kitchen table").run()
    assert trip.outcomes == [ACCEPTED, SPOKEN, Outcome.FAILED]
    assert "cannot reach 'kitchen table'" in trip.reports[-1].why


def test_a_blocked_way_home_is_reported_once_and_tried_again_but_not_by_night():
    trip = Trip("kitchen", shut=["dock"])
    trip.now = default_start(PLAN) + 15.5 * HOUR  # 21:30
    tries = trip.ask("pills").run(0.5 * HOUR).visits.count("dock")
    assert trip.run(8.9 * HOUR).visits.count("dock") == tries > 2
    assert ["from 'kitchen' to its dock" in each.why for each in trip.reports if each.why] == [True]
    trip.shut = ()
    assert trip.run(0.2 * HOUR).docked


def test_asked_to_move_away_it_drops_its_lead_and_leaves_in_mid_sentence():
    trip = Trip("kitchen").ask("walk", lead_to="bedroom")
    while not trip.said:
        trip.run(1)
    trip.errands.hear(MoveRequest(trip.now, Move.AWAY))
    assert trip.run(0).visits == ["kitchen", "dock"]
    assert trip.ask("pills").run(25).said == ["walk"]
    assert (trip.run().said, "bedroom" in trip.visits) == (["walk", "pills"], False)


@pytest.mark.parametrize(("room", "visits"), [("bedroom", ["bedroom", "dock"]), ("attic", [])])
def test_asked_to_a_room_it_stays_a_while_and_goes_home(room, visits):
    trip = Trip()
    trip.errands.hear(MoveRequest(0, Move.TO_ROOM, room))
    assert trip.run(120).visits == visits[:1]
    assert (trip.run().visits, trip.errands.next_step) == (visits, NEVER)

"""The errand logic alone, on a navigator that arrives at once."""

from assist_nodes.events.base import NEVER
from assist_nodes.events.decisions import Concern
from assist_nodes.events.prompts import Delivery, Outcome, Voice
from assist_nodes.robot.errands import Errands
from assist_nodes.robot.geometry import Pose
from assist_nodes.robot.navigator import Progress

ROOMS = {"near": (5.0, 0.0), "far": (20.0, 0.0), "middle": (10.0, 0.0)}


class Trip:
    def __init__(self, person=None, shut=()):
        self.pose, self.progress = Pose(0, 0, 0), Progress.STOPPED
        self.goals, self.said, self.outcomes = [], [], {}
        self.person, self.shut = person, shut
        self.errands = Errands(self, ROOMS, lambda delivery: self.said.append(delivery.id))

    def go_to(self, goal, *, within=0.0):
        self.goals.append(goal)
        self.progress = Progress.FAILED if goal in self.shut else Progress.STOPPED
        if goal not in self.shut:
            self.pose = Pose(*goal, 0)

    def dock(self):
        self.go_to((0, 0))

    def stop(self):
        self.progress = Progress.STOPPED

    def ask(self, name, room="far", concern=Concern.MEDICATION, expires=600):
        words = {"rule": name, "episode": name, "text": "Hello there.", "room": room}
        self.errands.add(
            Delivery(time=0, id=name, voice=Voice.ROBOT, concern=concern, expires=expires, **words)
        )

    def run(self, until=1000, may_say=lambda _: True):
        while self.errands.next_step <= until:
            seen = self.person if self.pose.point == self.person else None
            for report in self.errands.step(self.errands.next_step, seen, may_say):
                assert report.id not in self.outcomes
                self.outcomes[report.id] = report.outcome
        return self.outcomes


def test_the_named_room_comes_first_then_the_nearest_and_then_home():
    trip = Trip(person=ROOMS["near"])
    trip.ask("pills")
    assert trip.run() == {"pills": Outcome.SPOKEN}
    assert trip.goals == [ROOMS["far"], ROOMS["middle"], ROOMS["near"], (0, 0)]
    assert trip.errands.next_step == NEVER


def test_nobody_home():
    trip = Trip()
    trip.ask("pills", room="")
    assert trip.run() == {"pills": Outcome.NOT_FOUND}
    assert trip.goals == [*sorted(ROOMS.values()), (0, 0)]


def test_a_shut_room_is_a_failure_unless_the_person_is_in_another():
    for person, outcome in [("far", Outcome.FAILED), ("middle", Outcome.SPOKEN)]:
        trip = Trip(person=ROOMS[person], shut=[ROOMS["far"]])
        trip.ask("pills")
        assert trip.run() == {"pills": outcome}


def test_an_alert_goes_first_and_the_rest_keep_their_order():
    trip = Trip(person=ROOMS["near"])
    trip.ask("pills")
    trip.ask("lunch", concern=Concern.REMINDER)
    trip.run(until=1)
    trip.ask("stove", concern=Concern.ALERT)
    trip.run()
    assert trip.said == ["stove", "pills", "lunch"]


def test_it_asks_once_and_only_beside_the_person():
    trip, asked_at = Trip(person=ROOMS["near"]), []
    trip.ask("pills")
    outcomes = trip.run(may_say=lambda _: bool(asked_at.append(trip.pose.point)))
    assert (outcomes, trip.said, asked_at) == ({"pills": Outcome.DROPPED}, [], [ROOMS["near"]])


def test_an_expired_delivery_is_not_said():
    trip = Trip(person=ROOMS["near"])
    trip.ask("pills", expires=3)
    assert (trip.run(), trip.said) == ({"pills": Outcome.DROPPED}, [])


def test_a_recall_sends_it_home():
    trip = Trip(person=ROOMS["near"])
    trip.ask("pills")
    trip.run(until=1)
    trip.errands.recall("pills", 1)
    assert (trip.run(), trip.said, trip.goals) == ({}, [], [ROOMS["far"], (0, 0)])


def test_a_blocked_way_home_is_tried_again():
    trip = Trip(person=ROOMS["far"], shut=[(0, 0)])
    trip.ask("pills")
    trip.run(until=60)
    trip.shut = ()
    trip.run()
    assert trip.goals == [ROOMS["far"], (0, 0), (0, 0)]

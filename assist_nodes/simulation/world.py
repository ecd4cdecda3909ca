"""The simulated home, as a `World` for `pipeline.drive`."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from datetime import date, time
from functools import partial
from random import Random
from typing import NamedTuple

from assist_nodes.careplan.model import CarePlan
from assist_nodes.careplan.schedule import instant
from assist_nodes.events.base import NEVER, Event
from assist_nodes.events.decisions import Concern
from assist_nodes.events.inputs import Reading
from assist_nodes.events.prompts import Delivery, DeliveryReport, Outcome, Recall, Voice
from assist_nodes.events.talk import Remark
from assist_nodes.logs.values import decode
from assist_nodes.robot.geometry import Pose
from assist_nodes.robot.speaking import MaySay, say_if_wanted
from assist_nodes.simulation.agenda import start_living
from assist_nodes.simulation.chores import Chores
from assist_nodes.simulation.floor import Floor
from assist_nodes.simulation.hands import Hands, Narrate
from assist_nodes.simulation.listener import Listener
from assist_nodes.simulation.mouth import Mouth
from assist_nodes.simulation.others import prowl, visit
from assist_nodes.simulation.person import Person, Script
from assist_nodes.simulation.radio import Radio
from assist_nodes.simulation.robot import SimulatedRobot
from assist_nodes.simulation.routine import fill_routine
from assist_nodes.simulation.sensors import Report, Sensors
from assist_nodes.simulation.story import STORY_TRAITS, fill_story
from assist_nodes.simulation.things import Things
from assist_nodes.simulation.traits import Traits
from assist_nodes.simulation.truth import Witness

REMEMBERED = 1000  # utterances
_BRISK = 1.0  # m/s, of a pet or a visitor


class Utterance(NamedTuple):
    time: float
    voice: Voice
    delivery: Delivery


def default_start(plan: CarePlan) -> float:
    """06:00 on a fixed Monday, far from any change of the clocks, so that runs repeat."""
    return instant(date(2025, 6, 2), time(6), plan.person.timezone)


class SimulatedHome:
    """`narrate` is told what really happens in words, and `witness` in facts to score by.

    `record` is told each report that reaches the hub, with the true activity.
    """

    def __init__(
        self,
        plan: CarePlan,
        *,
        seed: int,
        start: float,
        story: bool = False,
        narrate: Narrate = lambda time, sentence: None,
        traits: Traits | None = None,
        witness: Witness = lambda fact: None,
    ) -> None:
        traits = traits or (STORY_TRAITS if story else Traits())
        sensors_rng, body_rng, ears_rng = (Random(f"{seed}/{stream}") for stream in range(3))
        self.spoken: deque[Utterance] = deque(maxlen=REMEMBERED)
        self.record: Callable[[Report, str], None] = lambda report, activity: None
        self._plan, self._now, self._narrate = plan, start, narrate
        self._floor = floor = Floor(plan.home)
        self.grid = floor.grid
        self._sensors = Sensors(plan.home, start, sensors_rng, traits.motion_holds)
        self._radio = Radio(plan.home.sensors, traits, witness, seed=seed, start=start)
        self.person = Person(
            floor, self._sensors, body_rng, speed=traits.walking_speed, start=start
        )
        things = Things(plan.home)
        hands = Hands(
            plan.person.name, self.person, floor, things, self._sensors, body_rng, narrate, witness
        )
        self.person.seats[floor.spot(things.bed.room, things.bed.name)] = things.bed.sensor
        self._bodies = [self.person]
        if traits.has_pet:
            self._move_in("The cat", prowl, hands, seed)
        if traits.has_visitor:
            visits = partial(visit, chance=traits.has_visitor, zone=plan.person.timezone)
            self._move_in("A visitor", visits, hands, seed)
        self.chores = Chores(plan, hands)
        routine = partial(fill_routine, traits=traits, seed=seed)
        fill = partial(fill_story if story else routine, plan=plan, chores=self.chores)
        start_living(self.chores, fill, plan.person.timezone)
        self._mouth = Mouth(plan, traits.misheard, Random(f"{seed}/mouth"))
        self._listener = Listener(plan, self.chores, traits, ears_rng, self._mouth)
        self._speakers = [each.room for each in plan.home.speakers.values()] or list(floor.places)
        self._for_speakers: dict[str, Delivery] = {}
        self.speakers_work = True
        self.robot = None
        if plan.home.robot:
            say, stir = partial(self._say, Voice.ROBOT), self._sensors.movement
            self.robot = robot = SimulatedRobot(
                plan.home, floor, self.person.pose, say, stir=stir, zone=plan.person.timezone
            )
            self._listener.robot = lambda: robot.wheels.pose.point
            if traits.shuts_bathroom_door:
                self.chores.set_door = robot.set_door

    @property
    def robot_pose(self) -> Pose | None:
        return self.robot.wheels.pose if self.robot else None

    @property
    def person_pose(self) -> Pose | None:
        """None while the person is out."""
        return self.person.pose(self._now)

    def next_wake(self) -> float:
        return min(
            *(body.next_wake for body in self._bodies),
            self._radio.next_wake(),
            self._sensors.next_wake(),
            self._mouth.next_wake(),
            self.robot.errands.next_step if self.robot else NEVER,
            *(delivery.time for delivery in self._for_speakers.values()),
        )

    def advance(self, now: float, may_say: MaySay) -> list[Event]:
        self._now = now
        if self.robot:
            self.robot.drive_until(now)
        for body in self._bodies:
            body.advance(now)
        inputs: list[Event] = [*self._read_sensors(now), *self._mouth.collect(now)]
        # `may_say` cannot know of these inputs yet, so the voices wait for the next call.
        return inputs or self._use_voices(now, may_say)

    def hear(self, event: Event) -> None:
        if self.robot:
            self.robot.errands.hear(event)
        match event:
            case Delivery(voice=Voice.SPEAKER):
                self._for_speakers[event.id] = event
            case Remark():
                self._mouth.answer(event)
            case Recall():
                self._for_speakers.pop(event.id, None)

    def _move_in(self, name: str, life: Callable[[Hands], Script], like: Hands, seed: int) -> None:
        rng = Random(f"{seed}/{name}")
        body = Person(self._floor, self._sensors, rng, speed=_BRISK, start=self._now)
        script = life(replace(like, name=name, person=body, rng=rng))
        body.begin(self._floor.places[like.things.door.room], script)
        self._bodies.append(body)

    def _read_sensors(self, now: float) -> list[Event]:
        readings: list[Event] = []
        for report in self._radio.carry(self._sensors.collect(now), now):
            self.record(report, self.person.activity)
            level = decode(report.value, self._plan.home.sensors[report.sensor])
            readings.append(Reading(now, report.sensor, level, report.snapshot))
        return readings

    def _use_voices(self, now: float, may_say: MaySay) -> list[Event]:
        due = [key for key, delivery in self._for_speakers.items() if delivery.time <= now]
        waiting = [self._for_speakers.pop(key) for key in due]
        say = partial(self._say, Voice.SPEAKER)
        reports: list[Event] = [
            say_if_wanted(each, now, may_say, say)
            if self.speakers_work
            else DeliveryReport(now, each.id, Outcome.FAILED)
            for each in waiting
        ]
        if self.robot and self.robot.errands.next_step <= now:
            reports += self.robot.step(now, may_say)
        return reports

    def _say(self, voice: Voice, delivery: Delivery) -> None:
        places = self._floor.places
        if voice is Voice.ROBOT and self.robot_pose:
            who, voices = "The robot", [self.robot_pose.point]
        elif delivery.room in self._speakers:
            who, voices = f"The {delivery.room} speaker", [places[delivery.room]]
        else:
            who, voices = "Every speaker", [places[room] for room in self._speakers]
        self.spoken.append(Utterance(self._now, voice, delivery))
        self._narrate(self._now, f"{who} says: {delivery.text}")
        self._listener.listen(
            self._now,
            delivery,
            voices,
            warning=delivery.urgent and delivery.concern is Concern.MEDICATION,
        )

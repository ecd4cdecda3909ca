"""What the resident makes of a prompt that is really spoken."""

import math
from collections.abc import Callable
from random import Random

from assist_nodes.careplan.model import CarePlan, LeftOnAlert
from assist_nodes.events.decisions import Concern
from assist_nodes.events.inputs import Reply
from assist_nodes.events.prompts import Delivery, Voice
from assist_nodes.robot.geometry import Point
from assist_nodes.simulation.chores import Chores
from assist_nodes.simulation.following import follow
from assist_nodes.simulation.mouth import Mouth
from assist_nodes.simulation.person import Script
from assist_nodes.simulation.traits import Traits

_REACTION = (4.0, 8.0)  # seconds from the first word
_ABOUT_PILLS = {Reply.DONE: "pills_taken", Reply.LOST: "pills_lost"}


class Listener:
    def __init__(
        self, plan: CarePlan, chores: Chores, traits: Traits, rng: Random, mouth: Mouth
    ) -> None:
        self._plan, self._chores, self._traits, self._rng = plan, chores, traits, rng
        self._hands, self._person = chores.hands, chores.hands.person
        self._mouth = mouth
        self.robot: Callable[[], Point] | None = None

    def listen(self, now: float, delivery: Delivery, voices: list[Point], *, warning: bool) -> None:
        """A `warning` asks for nothing to be done, as "do not take any more" does."""
        self._mouth.prompted(now)
        if not self._hears(now, voices) or warning:
            return
        then = now + self._rng.uniform(*_REACTION)
        at_the_door = self._chores.leaving and delivery.concern is Concern.ALERT
        if self._done_already(delivery):
            self._answer(then, delivery, Reply.DONE)
        elif self._chance(self._traits.turns_back if at_the_door else self._traits.obeys):
            self._answer(then, delivery, Reply.YES)
            self._obey(then, delivery)
        else:
            self._hands.narrate(now, f"{self._hands.name} takes no notice")

    def _hears(self, now: float, voices: list[Point]) -> bool:
        pose, traits = self._person.pose(now), self._traits
        if pose is None:
            return False
        near = any(
            math.dist(voice, pose.point)
            * (1 if self._hands.floor.grid.sees(voice, pose.point) else 2)
            <= traits.earshot
            for voice in voices
        )
        asleep = self._person.activity == "sleeping"
        if near and self._chance(traits.hears_asleep if asleep else traits.hears):
            return True
        self._hands.narrate(now, f"{self._hands.name} does not hear it")
        return False

    def _done_already(self, delivery: Delivery) -> bool:
        if delivery.concern is Concern.MEDICATION:
            return self._chores.has_taken(delivery.rule) and self._chance(self._traits.recalls_dose)
        return self._asks_for_a_meal(delivery) and self._chores.kitchen.fed

    def _obey(self, then: float, delivery: Delivery) -> None:
        chores, alert = self._chores, self._plan.alerts.get(delivery.rule)
        if delivery.concern is Concern.MEDICATION:
            self._person.intend(then, self._take(delivery, again=chores.has_taken(delivery.rule)))
        elif delivery.lead_to:
            self._person.intend(then, self._go_along(delivery))
        elif delivery.concern is Concern.ACTIVITY:
            chores.kitchen.stalled = False
            self._person.rouse(then)
        elif self._asks_for_a_meal(delivery):
            self._person.intend(then, chores.kitchen.cold_meal("something to eat"))
        elif sensor := self._asked_for(delivery)[0]:
            self._person.intend(then, self._hands.fetch_from(self._hands.things.sensed_by(sensor)))
        elif isinstance(alert, LeftOnAlert):
            appliance = self._hands.things.sensed_by(alert.sensor)
            self._person.intend(then, chores.kitchen.put_out(appliance))
        elif alert and chores.leaving:
            chores.leaving = False
        elif alert:
            self._person.intend(then, chores.kitchen.water())

    def _take(self, delivery: Delivery, *, again: bool) -> Script:
        """Two prompts that are heard before one trip to the box make one dose."""
        if again or not self._chores.has_taken(delivery.rule):
            yield from self._follow(delivery)
            yield from self._chores.take_dose(delivery.rule, delivery.lead_to)
            if not self._chores.has_taken(delivery.rule):
                self._answer(self._person.now, delivery, Reply.LOST)
            elif not self._plan.medications[delivery.rule].sensor:
                self._answer(self._person.now, delivery, Reply.DONE)

    def _go_along(self, delivery: Delivery) -> Script:
        yield from self._follow(delivery)
        yield from self._person.walk_to(self._hands.floor.named[delivery.lead_to])
        self._hands.tell(f"arrives at the {delivery.lead_to}")
        yield from self._person.pause(60, 120)

    def _follow(self, delivery: Delivery) -> Script:
        if delivery.lead_to and delivery.voice is Voice.ROBOT and self.robot:
            yield from follow(self._hands, self.robot, self._hands.floor.named[delivery.lead_to])

    def _asked_for(self, delivery: Delivery) -> tuple[str, str]:
        """The sensor and the activity that would satisfy a reminder."""
        reminder = self._plan.reminders.get(delivery.rule)
        unless = reminder.unless if reminder else None
        return (unless.sensor, unless.activity) if unless else ("", "")

    def _asks_for_a_meal(self, delivery: Delivery) -> bool:
        (sensor, activity), fridge = self._asked_for(delivery), self._hands.things.fridge.sensor
        return activity in ("eating", "cooking") or bool(fridge and sensor == fridge)

    def _answer(self, when: float, delivery: Delivery, reply: Reply) -> None:
        if self._chance(self._traits.answers):
            about_pills = delivery.concern is Concern.MEDICATION and reply in _ABOUT_PILLS
            self._mouth.say(when, _ABOUT_PILLS[reply] if about_pills else reply)

    def _chance(self, chance: float) -> bool:
        return self._rng.random() < chance

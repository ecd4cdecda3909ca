"""Which voice is asked first, where it is sent, and how long the robot gets."""

from assist_nodes.careplan.model import CarePlan, ExitAlert
from assist_nodes.careplan.schedule import Calendar
from assist_nodes.events.base import MINUTE
from assist_nodes.events.decisions import Concern, Decision
from assist_nodes.events.prompts import Voice

URGENT_WITHIN = 10.0  # seconds
ROUTINE_WITHIN = 2 * MINUTE


def first_voice(plan: CarePlan, prompt: Decision, now: float) -> Voice:
    """Some alerts wait for a movement, which a sensor that the robot has set off would miss, and
    smoke can wait for nothing. So of the alerts only an exit is offered to the robot first.
    """
    at_the_door = isinstance(plan.alerts.get(prompt.rule), ExitAlert)
    if plan.home.speakers and prompt.concern is Concern.ALERT and not at_the_door:
        return Voice.SPEAKER
    return Voice.ROBOT if may_drive(plan, prompt, now) else Voice.SPEAKER


def may_drive(plan: CarePlan, prompt: Decision, now: float) -> bool:
    robot, calendar = plan.home.robot, Calendar(plan.person.timezone)
    return robot is not None and (
        prompt.concern is Concern.ALERT or not calendar.inside(robot.night, now)
    )


def be_there_by(plan: CarePlan, prompt: Decision, now: float) -> float:
    if not plan.home.speakers:
        return prompt.expires
    half_its_life = (prompt.expires - now) / 2  # the other half is the speaker's
    return now + min(URGENT_WITHIN if prompt.urgent else ROUTINE_WITHIN, half_its_life)


def room_for(plan: CarePlan, prompt: Decision, voice: Voice, likeliest: str) -> str:
    if prompt.concern is Concern.ALERT:
        if voice is Voice.SPEAKER:
            return ""
        if isinstance(alert := plan.alerts.get(prompt.rule), ExitAlert):
            return plan.home.sensors[alert.sensor].room
    return likeliest

"""The robot's first answer to a delivery: whether it can be with the person in time."""

import math

from assist_nodes.events.prompts import Outcome
from assist_nodes.robot import battery, troubles
from assist_nodes.robot.approach import SPEAKING_DISTANCE, stands_for
from assist_nodes.robot.cell_level import drive
from assist_nodes.robot.geometry import Point
from assist_nodes.robot.navigator import Navigator
from assist_nodes.robot.room_level import prospects
from assist_nodes.robot.search import Search


def offer(
    navigator: Navigator, search: Search, room: str, person: Point | None, seconds: float
) -> tuple[Outcome, str]:
    """Judged by the drive to the person if they are in sight, or else into the likeliest room."""
    layout, here = search.layout, navigator.pose.point
    if person and math.dist(here, person) <= SPEAKING_DISTANCE and layout.may_stop(here):
        goals = [here]
    elif person:
        goals = stands_for(layout, person, here)
    elif room in search.lookouts and not search.views(room):
        return Outcome.TOO_SLOW, troubles.no_way([room] if room in search.shut_rooms() else [])
    else:
        rooms = prospects(search)
        views = search.views(rooms[0].room) if rooms else {}
        goals = sorted(views, key=lambda lookout: layout.seconds(here, lookout))
    if not goals or seconds <= 0:
        return Outcome.TOO_SLOW, ""
    round_trip = drive(layout, goals[0], here) + drive(layout, goals[0], layout.dock)
    if not battery.covers(navigator.battery, round_trip, spare=battery.TO_SET_OUT):
        return Outcome.TOO_SLOW, troubles.LOW_BATTERY
    in_time = goals[0] == here or navigator.can_reach(goals[0], seconds)
    return Outcome.ACCEPTED if in_time else Outcome.TOO_SLOW, ""

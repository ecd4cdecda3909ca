"""The caregiver's first page, and what can be done from it."""

from datetime import time

from fastapi import APIRouter, Response

from assist_nodes.care.wording import local_date
from assist_nodes.careplan.schedule import Calendar
from assist_nodes.events.base import HOUR, MINUTE
from assist_nodes.events.caregiver import DoseCorrection, Pause, PauseReason, SpokenMessage
from assist_nodes.events.inputs import Acknowledgement
from assist_nodes.web.doses import doses_between, due_time
from assist_nodes.web.floor_plan import backdrop_of, floor_plan
from assist_nodes.web.overview import overview
from assist_nodes.web.visit import Caregiver, RefusalError, go_to

router = APIRouter()

PAUSE_HOURS = ("1", "2", "4", "8")
_REFILL = 20 * MINUTE
_LONGEST_PAUSE = 16 * HOUR  # or a time that has just gone by would switch a whole night off
_LONGEST_MESSAGE = 300


@router.get("/")
def first_page(visit: Caregiver) -> Response:
    return go_to("now")


@router.get("/now")
def now(visit: Caregiver) -> Response:
    desk = visit.desk
    status = desk.status()
    return visit.render(
        "now.html",
        status=status,
        view=overview(status, desk.plan, desk.folder, robot_heard=desk.robot_at is not None),
        floor=floor_plan(desk.plan.home, desk.robot_at),
        pause_hours=PAUSE_HOURS,
    )


@router.get("/map.png")
def map_picture(visit: Caregiver) -> Response:
    backdrop = backdrop_of(visit.desk.plan.home)
    return Response(backdrop.png, media_type="image/png") if backdrop else Response(status_code=404)


@router.post("/acknowledge")
def acknowledge(visit: Caregiver) -> Response:
    hours = visit.field("hours")
    pause = int(hours) * HOUR if hours in PAUSE_HOURS else 0.0
    counted = visit.desk.acknowledge(Acknowledgement(0.0, "", visit.field("episode"), pause))
    return go_to("now?done=acknowledged" if counted else "now?done=over")


@router.post("/dose")
def correct_dose(visit: Caregiver) -> Response:
    desk, episode = visit.desk, visit.field("episode")
    try:
        at = due_time(episode)
    except ValueError:
        at = 0.0
    status = desk.status()
    if not status.situation.clock_trusted:
        raise RefusalError(409, "Nothing was changed", "The clock is not set yet. Try again soon.")
    doses = doses_between(desk.folder, status, at - 1, at + 1)
    row = next((row for row in doses if row.episode and row.episode == episode), None)
    if row is None or row.rule not in desk.plan.medications:
        raise RefusalError(409, "Nothing was changed", "That dose is no longer in the plan.")
    desk.tell(DoseCorrection(0.0, row.rule, episode, taken=visit.field("taken") == "yes"))
    day = local_date(row.at, desk.plan.person.timezone)
    return go_to(f"history?day={day}&done=dose" if visit.field("from") else "now?done=dose")


@router.get("/actions")
def actions(visit: Caregiver) -> Response:
    return visit.render("actions.html", status=visit.desk.status(), longest=_LONGEST_MESSAGE)


@router.post("/pause")
def pause(visit: Caregiver) -> Response:
    desk = visit.desk
    try:
        reason = PauseReason(visit.field("reason"))
        if visit.field("end"):
            until = 0.0
        elif reason is PauseReason.REFILL:
            until = desk.time + _REFILL
        else:
            clock = time.fromisoformat(visit.field("until")).replace(tzinfo=None)
            until = Calendar(desk.plan.person.timezone).next_at(clock, after=desk.time)
    except ValueError:
        raise RefusalError(400, "Nothing was paused", "Go back, and give a time.") from None
    if until > desk.time + _LONGEST_PAUSE:
        advice = "A pause lasts 16 hours at the most. Has that time just gone by?"
        raise RefusalError(400, "Nothing was paused", advice)
    desk.tell(Pause(0.0, reason, until))
    return go_to("now?done=paused" if until else "now?done=resumed")


@router.post("/message")
def message(visit: Caregiver) -> Response:
    if not 0 < len(text := visit.field("text")) <= _LONGEST_MESSAGE:
        advice = f"Go back, and write a message of up to {_LONGEST_MESSAGE} letters."
        raise RefusalError(400, "Nothing was said", advice)
    visit.desk.tell(SpokenMessage(0.0, text))
    return go_to("now?done=message")

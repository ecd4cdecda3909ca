"""The page behind an acknowledgement link. Messengers fetch previews, so a GET does nothing."""

import time

from fastapi import APIRouter, Request, Response

from assist_nodes.care.alerts.help import HELP
from assist_nodes.careplan.model import CarePlan, SensorType
from assist_nodes.events.decisions import Concern
from assist_nodes.events.inputs import Acknowledgement
from assist_nodes.outbox.links import Ticket, read_token, signing_key
from assist_nodes.web.desk import Desk
from assist_nodes.web.page import page

router = APIRouter()

_NOTHING_DONE = "Nothing was acknowledged. Use the link in the newest message."


@router.api_route("/a/{token}", methods=["GET", "HEAD", "POST"])
def link(request: Request, token: str) -> Response:
    desk: Desk = request.app.state.desk
    current = desk.plan
    try:
        ticket = read_token(current, signing_key(desk.folder), token)
    except OSError:
        ticket = None
    if ticket is None:
        return page("This link is not valid", _NOTHING_DONE, status=404)
    if time.time() >= ticket.expires:
        return page("This link has expired", _NOTHING_DONE, status=410)
    subject, then = f"{current.person.name}: {ticket.rule}", _what_follows(current, ticket)
    if request.method != "POST":
        return page(subject, "Press the button if you will see to it.", then, button="Acknowledge")
    try:
        counted = desk.acknowledge(Acknowledgement(0.0, ticket.rule, ticket.episode))
    except TimeoutError:
        unsure = "It may not have been acknowledged, so the calls may go on."
        return page("The assistant did not answer", unsure, button="Try again", status=503)
    if counted:
        return page("Acknowledged", f"{subject}.", then)
    over = "No calls are going out for that message now, so nothing was changed."
    check = f"This does not tell you that all is well. If in doubt, ring {current.person.name}."
    return page("Nothing to acknowledge", f"{subject}.", over, check)


def _what_follows(plan: CarePlan, ticket: Ticket) -> str:
    sensor = None if ticket.rule in plan.alerts else plan.home.sensors.get(ticket.rule)
    is_button = ticket.rule == HELP or (sensor is not None and sensor.type is SensorType.SOS)
    if ticket.episode.startswith(Concern.ALERT) and not is_button:
        return "Calls to everyone pause for 1 hour. If it has not ended by then, they start again."
    if ticket.episode.startswith(Concern.MEDICATION):
        return "Nobody else will be called about this dose. That does not record it as taken."
    return "Nobody else will be called about this."

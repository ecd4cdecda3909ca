"""The pages that let a device in, and out again."""

import time
from collections import deque
from urllib.parse import urlsplit

from fastapi import APIRouter, Request, Response

from assist_nodes.events.base import DAY, MINUTE
from assist_nodes.web.devices import Role, pairing_link
from assist_nodes.web.page import page
from assist_nodes.web.visit import Caregiver, RefusalError, cookie_name, devices_of, go_to

router = APIRouter()

_MOST_WRONG_A_MINUTE = 20
_COOKIE_LASTS = int(400 * DAY)  # the most that browsers allow
_HOME = {Role.CAREGIVER: "now", Role.SCREEN: "screen"}


@router.api_route("/pair", methods=["GET", "POST"])
def pair(request: Request, key: str = "") -> Response:
    """A GET does nothing, since messengers fetch previews."""
    wrong: deque[float] = request.app.state.wrong_keys
    if len(wrong) == _MOST_WRONG_A_MINUTE and time.monotonic() - wrong[0] < MINUTE:
        raise RefusalError(429, "Too many wrong links", "Wait a minute, and try again.")
    devices = devices_of(request)
    if request.method == "GET" and devices.invited(key):
        return page("Use this device?", "It will stay signed in.", button="Pair this device")
    if not (paired := devices.pair(key) if request.method == "POST" else None):
        wrong.append(time.monotonic())
        raise RefusalError(401, "This link is not valid", "A link works once, within an hour.")
    device, device_key = paired
    url = urlsplit(request.app.state.desk.plan.web.url)
    response = go_to(_HOME[device.role])
    response.set_cookie(
        cookie_name(request, device.role),
        device_key,
        max_age=_COOKIE_LASTS,
        httponly=True,
        secure=url.scheme == "https" and url.hostname == request.url.hostname,
    )
    return response


def no_wrong_keys_yet() -> deque[float]:
    return deque(maxlen=_MOST_WRONG_A_MINUTE)


@router.get("/devices")
def list_devices(visit: Caregiver) -> Response:
    return visit.render("devices.html", devices=visit.devices.all(), link="")


@router.post("/devices")
def change_devices(visit: Caregiver) -> Response:
    if forgotten := visit.field("forget"):
        visit.devices.forget(forgotten)
        return go_to("devices")
    role = Role.SCREEN if visit.field("role") == Role.SCREEN else Role.CAREGIVER
    token = visit.devices.invite(role, visit.field("name")[:60] or role)
    link = pairing_link(visit.request.app.state.web(), token)
    return visit.render("devices.html", devices=visit.devices.all(), link=link)

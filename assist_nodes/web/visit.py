"""One request by a paired device: who it is, what it sent, and how it is answered."""

import hmac
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import parse_qs

from fastapi import Depends, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from assist_nodes.web.desk import Desk
from assist_nodes.web.devices import Devices, Role, form_token

_MOST_BYTES = 20_000
_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters["sentence"] = lambda text: text[:1].upper() + text[1:]


class RefusalError(Exception):
    def __init__(self, status: int, heading: str, advice: str) -> None:
        self.status, self.heading, self.advice = status, heading, advice


@dataclass(frozen=True)
class Visit:
    request: Request
    token: str
    form: dict[str, list[str]]  # of a GET, the query

    @property
    def desk(self) -> Desk:
        desk: Desk = self.request.app.state.desk
        return desk

    @property
    def devices(self) -> Devices:
        return devices_of(self.request)

    def field(self, name: str) -> str:
        return " ".join(self.form.get(name, [""])[0].split())

    def render(self, template: str, status_code: int = 200, **values: Any) -> Response:
        plan, now = self.desk.plan, self.desk.time
        text = _TEMPLATES.get_template(template).render(
            plan=plan,
            person=plan.person.name,
            token=self.token,
            simulated=self.desk.simulated,
            done=self.field("done"),
            clock=lambda moment: plan.words.time(moment, plan.person.timezone, now=now),
            **values,
        )
        return HTMLResponse(text, status_code)


def go_to(address: str) -> Response:
    """Addresses are relative, so that the pages work under any path of a proxy."""
    return RedirectResponse(address, 303)


def devices_of(request: Request) -> Devices:
    devices: Devices = request.app.state.devices
    return devices


def cookie_name(request: Request, role: Role) -> str:
    return f"assist_{role}_{devices_of(request).home_id}"


def _admit(*roles: Role) -> Callable[[Request], Awaitable[Visit]]:
    async def admit(request: Request) -> Visit:
        for role in roles:
            key = request.cookies.get(cookie_name(request, role), "")
            if (device := devices_of(request).holder_of(key)) and device.role is role:
                return await _visit(request, form_token(key))
        advice = "Ask someone who has the page for a link, or run `assist pair` on the host."
        raise RefusalError(401, "This device is not paired for this page", advice)

    return admit


async def _visit(request: Request, token: str) -> Visit:
    if request.method != "POST":
        return Visit(request, token, parse_qs(request.url.query))
    body = b""
    async for chunk in request.stream():
        if len(body := body + chunk) > _MOST_BYTES:
            raise RefusalError(413, "That is too long", "Go back, and write less.")
    form = parse_qs(body.decode(errors="replace"), keep_blank_values=True)
    if not hmac.compare_digest(form.get("token", [""])[0].encode(), token.encode()):
        raise RefusalError(403, "Nothing was done", "Go back, reload the page, and try again.")
    return Visit(request, token, form)


Caregiver = Annotated[Visit, Depends(_admit(Role.CAREGIVER))]
Screen = Annotated[Visit, Depends(_admit(Role.SCREEN))]
Anyone = Annotated[Visit, Depends(_admit(*Role))]

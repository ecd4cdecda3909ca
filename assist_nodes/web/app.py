"""The web app: its routes, behind a check on the name that it was called by."""

from collections.abc import Awaitable, Callable
from pathlib import Path
from urllib.parse import urlsplit

from fastapi import FastAPI, Request, Response
from fastapi.responses import FileResponse

from assist_nodes.careplan.model import Web
from assist_nodes.web import acknowledging, history, now, pairing, screen
from assist_nodes.web.desk import Desk
from assist_nodes.web.devices import Devices
from assist_nodes.web.page import page
from assist_nodes.web.setup import pages as setup
from assist_nodes.web.visit import Anyone, RefusalError, go_to

_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_STATIC = {file.name: file for file in Path(__file__).with_name("static").iterdir()}
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; form-action 'self'; "
    "frame-ancestors 'none'; base-uri 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}


def make_app(desk: Desk, web: Callable[[], Web]) -> FastAPI:
    app = FastAPI(openapi_url=None, redirect_slashes=False)
    app.state.desk, app.state.web, app.state.devices = desk, web, Devices(desk.folder)
    app.state.wrong_keys = pairing.no_wrong_keys_yet()
    for part in (acknowledging, pairing, now, history, setup, screen):
        app.include_router(part.router)
    app.get("/static/{name}")(_static)
    app.middleware("http")(_guard)
    app.add_exception_handler(404, _not_found)
    app.add_exception_handler(RefusalError, _refused)
    app.add_exception_handler(TimeoutError, _unanswered)
    return app


async def _guard(request: Request, serve: Callable[[Request], Awaitable[Response]]) -> Response:
    """Another site's name, pointed at this machine, gets nothing (DNS rebinding)."""
    web, host = request.app.state.web(), _host("//" + request.headers.get("host", ""))
    prefix, path = urlsplit(web.url).path.rstrip("/"), request.scope["path"]
    if not host or host not in (*_LOOPBACK, web.listen.lower(), _host(web.url)):
        advice = "The assistant answers only at the address that its care plan gives as web.url."
        response: Response = page("Wrong address", advice, status=400)
    elif prefix and path == prefix:
        response = go_to(f"{prefix}/")
    else:
        if path.startswith(f"{prefix}/"):  # a proxy may or may not strip the path of `web.url`
            request.scope["path"] = path.removeprefix(prefix)
        response = await serve(request)
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response


def _static(visit: Anyone, name: str) -> Response:
    return FileResponse(_STATIC[name]) if name in _STATIC else Response(status_code=404)


def _not_found(request: Request, error: Exception) -> Response:
    return page("There is no such page", "Use the whole link from the message.", status=404)


def _refused(request: Request, error: Exception) -> Response:
    assert isinstance(error, RefusalError)
    return page(error.heading, error.advice, status=error.status)


def _unanswered(request: Request, error: Exception) -> Response:
    advice = "It cannot tell you that all is well, and what you asked may not have been done."
    return page("The assistant did not answer", advice, status=503)


def _host(url: str) -> str:
    try:
        return (urlsplit(url).hostname or "").encode("idna").decode().rstrip(".")
    except ValueError:
        return ""

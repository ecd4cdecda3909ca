"""The web app: its routes, behind a check on the name that it was called by."""

from collections.abc import Awaitable, Callable
from pathlib import Path
from urllib.parse import urlsplit

from fastapi import FastAPI, Request, Response

from assist_nodes.careplan.model import CarePlan
from assist_nodes.web import acknowledging
from assist_nodes.web.page import page

_LOOPBACK = ("localhost", "127.0.0.1", "::1")


def make_app(
    plan: Callable[[], CarePlan], folder: Path, acknowledge: Callable[[str, str], bool]
) -> FastAPI:
    app = FastAPI(openapi_url=None, redirect_slashes=False)
    app.include_router(acknowledging.routes(plan, folder, acknowledge))

    @app.middleware("http")
    async def check_host(
        request: Request, serve: Callable[[Request], Awaitable[Response]]
    ) -> Response:
        """Another site's name, pointed at this machine, gets nothing (DNS rebinding)."""
        web, host = plan().web, _host("//" + request.headers.get("host", ""))
        if host and host in (*_LOOPBACK, web.listen.lower(), _host(web.url)):
            return await serve(request)
        advice = "The assistant answers only at the address that its care plan gives as web.url."
        return page("Wrong address", advice, status=400)

    @app.exception_handler(404)
    def not_found(request: Request, error: Exception) -> Response:
        return page("There is no such page", "Use the whole link from the message.", status=404)

    return app


def _host(url: str) -> str:
    try:
        return (urlsplit(url).hostname or "").encode("idna").decode().rstrip(".")
    except ValueError:
        return ""

"""Serves the web app on a thread. A port that cannot be had is a problem to report and retry."""

import logging
import socket
import threading
from typing import TYPE_CHECKING

from assist_nodes.careplan.model import Web
from assist_nodes.errors import InputError
from assist_nodes.web.desk import Desk

if TYPE_CHECKING:
    import uvicorn

log = logging.getLogger(__name__)

_RETRY = 2.0
_LAST_WAIT = 2


def rehearsal_web(port: int = 0) -> Web:
    """A simulation's pages stay on loopback, and off the port that a running home may need."""
    try:
        with socket.create_server(("127.0.0.1", port)) as probe:
            return Web.model_construct(port=probe.getsockname()[1])
    except OSError as error:
        raise InputError(f"port {port} cannot be used: {error.strerror}") from None


class WebServer:
    def __init__(self, desk: Desk, web: Web) -> None:
        self._desk, self._web = desk, web
        self._thread = threading.Thread(target=self._run, name="web", daemon=True)
        self._server: uvicorn.Server | None = None
        self._interrupted = threading.Event()
        self._stopped = False
        self._problem = ""

    @property
    def started(self) -> bool:
        return self._thread.is_alive()

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopped = True
        self._interrupt()
        if self._thread.is_alive():
            self._thread.join(2 * _LAST_WAIT)

    def use(self, web: Web) -> None:
        before, self._web = self._web, web
        if (before.listen, before.port) != (web.listen, web.port):
            self._interrupt()

    def problems(self) -> dict[str, str]:
        return {"web page": problem} if (problem := self._problem) else {}

    def _interrupt(self) -> None:
        self._interrupted.set()
        if server := self._server:
            server.should_exit = True

    def _run(self) -> None:
        while True:
            self._interrupted.clear()
            if self._stopped:
                return
            web = self._web
            try:
                self._serve(web.listen, web.port)
            except Exception as error:
                reason = getattr(error, "strerror", "") or type(error).__name__
                problem = f"It cannot listen on {web.listen} port {web.port}: {reason}."
                if problem != self._problem:
                    log.error("web page: %s", problem)
                self._problem = problem
            self._interrupted.wait(_RETRY)

    def _serve(self, host: str, port: int) -> None:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        # It listens first, so that a request waits while the libraries load.
        with socket.create_server((host, port), family=family) as listener:
            # Connections inherit it. Without it, each answer waits 40 ms for a delayed ACK.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._server, self._problem = self._make_server(), ""
            if not self._interrupted.is_set():
                self._server.run([listener])

    def _make_server(self) -> "uvicorn.Server":
        import uvicorn

        from assist_nodes.web.app import make_app

        config = uvicorn.Config(
            make_app(self._desk, lambda: self._web),
            log_config=None,
            log_level="error",
            access_log=False,  # a link must never land in a log
            ws="none",
            lifespan="off",
            proxy_headers=False,
            server_header=False,
            limit_concurrency=200,
            timeout_graceful_shutdown=_LAST_WAIT,
        )
        return uvicorn.Server(config)

"""Serves the web app on a thread. A port that cannot be had is a problem to report and retry."""

import logging
import socket
import threading
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from assist_nodes.careplan.model import CarePlan

if TYPE_CHECKING:
    import uvicorn

log = logging.getLogger(__name__)

_RETRY = 2.0
_LAST_WAIT = 2


class WebServer:
    """`acknowledge(rule, episode)` is called on a worker thread, and may block.

    It returns whether the acknowledgement counted, or raises TimeoutError.
    """

    def __init__(
        self, plan: CarePlan, folder: Path, acknowledge: Callable[[str, str], bool]
    ) -> None:
        self._plan, self._folder, self._acknowledge = plan, folder, acknowledge
        self._thread = threading.Thread(target=self._run, name="web", daemon=True)
        self._server: uvicorn.Server | None = None
        self._interrupted = threading.Event()
        self._stopped = False
        self._problem = ""

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopped = True
        self._interrupt()
        if self._thread.is_alive():
            self._thread.join(2 * _LAST_WAIT)

    def use(self, plan: CarePlan) -> None:
        before, self._plan = self._plan.web, plan
        if (before.listen, before.port) != (plan.web.listen, plan.web.port):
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
            web = self._plan.web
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
        import uvicorn

        from assist_nodes.web.app import make_app

        config = uvicorn.Config(
            make_app(lambda: self._plan, self._folder, self._acknowledge),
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
        with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as listener:
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            listener.bind((host, port))
            listener.listen()
            self._server, self._problem = uvicorn.Server(config), ""
            if not self._interrupted.is_set():
                self._server.run([listener])

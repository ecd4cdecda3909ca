"""One connection to Home Assistant's WebSocket API."""

import json
import logging
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any

from websockets.sync import client

from assist_nodes.careplan.model import HomeAssistant
from assist_nodes.careplan.secrets import expand
from assist_nodes.hubs import link
from assist_nodes.hubs.faults import HubError

_LARGEST_MESSAGE = 16_000_000  # every state of a large home
_NO_LOG = logging.Logger(__name__, logging.CRITICAL + 1)  # the library's would show the token


class RefusedError(HubError):
    """Home Assistant is there, but will not carry out a command."""


class Hass:
    def __init__(self, socket: client.ClientConnection) -> None:
        self._socket = socket
        self._ids = count(1)
        self._heard = time.monotonic()
        self._pinged = False

    def send(self, kind: str, **fields: object) -> int:
        number = next(self._ids)
        self._socket.send(json.dumps({"id": number, "type": kind, **fields}))
        return number

    def call(self, kind: str, *, within: float = link.HEARTBEAT, **fields: object) -> Any:
        """Send a command and return its result. Events that come meanwhile are dropped."""
        number, deadline = self.send(kind, **fields), time.monotonic() + within
        while time.monotonic() < deadline:
            if (reply := self.receive()).get("id") == number:
                if not reply["success"]:
                    raise RefusedError(f"Home Assistant says: {reply['error']['message']}")
                return reply["result"]
        raise HubError("no answer")

    def receive(self) -> dict[str, Any]:
        """The next message, or an empty one after a moment. Raises if the hub has gone quiet."""
        try:
            message: dict[str, Any] = json.loads(self._socket.recv(link.POLL))
        except TimeoutError:
            quiet = time.monotonic() - self._heard
            if quiet > 2 * link.HEARTBEAT:
                raise HubError("the connection fell silent") from None
            if quiet > link.HEARTBEAT and not self._pinged:
                self._pinged = True
                self.send("ping")
            return {}
        self._heard, self._pinged = time.monotonic(), False
        return message

    def registry(self) -> list[dict[str, Any]]:
        """Each entity (`ei`) with its device (`di`) and area (`ai`), if the hub will tell."""
        try:
            return list(self.call("config/entity_registry/list_for_display")["entities"])
        except RefusedError:
            return []


@contextmanager
def connect(settings: HomeAssistant) -> Iterator[Hass]:
    token = expand(settings.token).strip()
    base = re.sub(r"^http", "ws", settings.url).rstrip("/").removesuffix("/api/websocket")
    with client.connect(
        f"{base}/api/websocket",
        proxy=None,
        compression=None,
        open_timeout=link.REACH_WITHIN,
        close_timeout=1,
        ping_interval=None,  # `receive` asks Home Assistant itself, not a proxy in front of it
        max_size=_LARGEST_MESSAGE,
        max_queue=4,
        logger=_NO_LOG,
    ) as socket:
        if json.loads(socket.recv(link.REACH_WITHIN))["type"] != "auth_required":
            raise HubError("this is not Home Assistant")
        socket.send(json.dumps({"type": "auth", "access_token": token}))
        if json.loads(socket.recv(link.REACH_WITHIN))["type"] != "auth_ok":
            raise HubError("the token was refused; make a long-lived one on your profile page")
        yield Hass(socket)

"""Real HTTP and SMTP servers on loopback, for Apprise to send to."""

import json
import socket
import threading
import time
from dataclasses import dataclass
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from aiosmtpd.controller import Controller


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(condition, seconds=20.0):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)
    return result


@dataclass(frozen=True)
class Received:
    to: str
    text: str
    title: str = ""
    urgent: bool = False


class Receiver:
    """Use it in a `with`. `received` holds what it accepted, in order."""

    def __init__(self):
        self.received = []

    def texts(self, to):
        return [one.text for one in self.received if one.to == to]

    def wait(self, to, count=1, seconds=20.0):
        wait_for(lambda: len(self.texts(to)) >= count, seconds)
        return self.texts(to)


class HttpReceiver(Receiver):
    """It answers 500 where `refuses(message)`, and hangs while the contact is in `hanging`."""

    def __init__(self):
        super().__init__()
        self.tried = []
        self.refuses = lambda message: False
        self.hanging = set()
        receiver = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                size = int(self.headers.get("Content-Length", 0))
                body = self.rfile.read(size)
                if len(body) == size:  # or its sender was killed
                    self.send_response(receiver._take(self.path, json.loads(body or "{}")))
                    self.end_headers()

            def do_GET(self):
                self.do_POST()

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.handle_error = lambda *_: None  # a sender that has gone
        self.port = self._server.server_port

    def url(self, to, scheme="json"):
        """An Apprise URL or, with "http", a heartbeat's."""
        return f"{scheme}://127.0.0.1:{self.port}/{to}"

    def _take(self, path, body):
        to = path.partition("?")[0].strip("/")
        urgent = body.get("type") == "failure"
        message = Received(to, body.get("message", ""), body.get("title", ""), urgent)
        self.tried.append(message)
        while to in self.hanging:
            time.sleep(0.01)
        if self.refuses(message):
            return 500
        self.received.append(message)
        return 200

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.hanging.clear()
        self._server.shutdown()
        self._server.server_close()


class SmtpReceiver(Receiver):
    """A message's text is its HTML part, if it has one."""

    def __init__(self):
        super().__init__()
        self.port = free_port()
        self._controller = Controller(
            self, hostname="127.0.0.1", port=self.port, server_hostname="localhost"
        )

    def url(self, to):
        return f"mailto://127.0.0.1:{self.port}?from=assist@example.org&to={to}@example.org"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        mail = message_from_bytes(envelope.content, policy=policy.default)
        text = mail.get_body(("html", "plain")).get_content()
        for address in envelope.rcpt_tos:
            self.received.append(Received(address.partition("@")[0], text, str(mail["Subject"])))
        return "250 OK"

    def __enter__(self):
        self._controller.start()
        return self

    def __exit__(self, *_):
        self._controller.stop()

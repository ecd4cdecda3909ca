"""Apprise and the libraries under it log URLs and payloads, so none of their records gets out."""

import logging
import re
import threading

_LIBRARIES = ("apprise", "urllib3", "requests", "requests_oauthlib", "oauthlib", "slixmpp")


class _Causes(logging.Handler):
    """Apprise tells why a send failed only in its log. This keeps the gist, in words of our own."""

    def emit(self, record: logging.LogRecord) -> None:
        text = record.getMessage()
        if status := re.search(r"error=(\d{3,5})\.?$", text):
            _last.cause = f"error {status[1]}"
        elif "connection error" in text.lower():
            _last.cause = "no connection, or no answer"


_causes = _Causes(logging.WARNING)
_last = threading.local()


def silence() -> None:
    for name in _LIBRARIES:
        logger = logging.getLogger(name)
        logger.propagate = False
        logger.handlers = [_causes]
        logger.setLevel(logging.WARNING)


def take_cause() -> str:
    """Why this thread's last send failed, or "" if that is not known."""
    return str(vars(_last).pop("cause", ""))

"""Acknowledgement links: signed, expiring, and good for one episode.

A link needs nothing stored but the key, so it works on a full disk. It is short because it leaves
out the rule's name, which is found again by trying the signature against each name in the plan.
"""

import base64
import hmac
import json
import os
import secrets
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from assist_nodes.careplan.model import CarePlan
from assist_nodes.events.base import DAY, MINUTE
from assist_nodes.events.decisions import Concern

LASTS = DAY
_KEY, _SIGNATURE, _EXPIRY, _BEGAN = 32, 10, 4, 6  # bytes
_LONGEST_TOKEN = 4000
_making_key = threading.Lock()


@dataclass(frozen=True, slots=True)
class Ticket:
    rule: str
    episode: str
    expires: float


def signing_key(folder: Path) -> bytes:
    """Made at first use. Raises OSError if it cannot be kept."""
    path = folder / "links.key"
    with _making_key:
        if not path.exists() or path.stat().st_size < _KEY:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT, 0o600), "wb") as file:
                file.write(secrets.token_bytes(_KEY))
                file.flush()
                os.fsync(file.fileno())
        return path.read_bytes()


def make_link(plan: CarePlan, key: bytes, rule: str, episode: str, now: float) -> str:
    expiry = int((now + LASTS) / MINUTE).to_bytes(_EXPIRY)
    digits = episode.rpartition("/")[2].replace(".", "")
    began = int(digits) if digits.isdecimal() and len(digits) < 15 else 0
    hint = began.to_bytes(_BEGAN)
    if (rule, episode) not in _candidates(plan, hint):
        hint = _spelt_out(rule, episode)
    token = base64.b32encode(_sign(key, expiry, rule, episode) + expiry + hint)
    return f"{plan.web.url.rstrip('/')}/a/{token.decode().rstrip('=').lower()}"


def read_token(plan: CarePlan, key: bytes, token: str) -> Ticket | None:
    """What the last part of a link is good for, or None if this key did not sign it."""
    if len(token) > _LONGEST_TOKEN:
        return None
    try:
        raw = base64.b32decode(token + "=" * (-len(token) % 8), casefold=True)
    except ValueError:
        return None
    signature, rest = raw[:_SIGNATURE], raw[_SIGNATURE:]
    expiry, hint = rest[:_EXPIRY], rest[_EXPIRY:]
    if len(hint) == _BEGAN:
        for rule, episode in _candidates(plan, hint):
            if hmac.compare_digest(signature, _sign(key, expiry, rule, episode)):
                return Ticket(rule, episode, int.from_bytes(expiry) * MINUTE)
    elif hmac.compare_digest(signature, _signature(key, rest)):
        rule, episode = json.loads(hint)
        return Ticket(rule, episode, int.from_bytes(expiry) * MINUTE)
    return None


def _candidates(plan: CarePlan, began: bytes) -> Iterator[tuple[str, str]]:
    seconds, milliseconds = divmod(int.from_bytes(began), 1000)
    for concern, names in (
        (Concern.MEDICATION, [*plan.medications]),
        (Concern.REMINDER, [*plan.reminders]),
        (Concern.ALERT, [*plan.alerts, *plan.home.sensors]),
        (Concern.SENSOR, [*plan.home.sensors]),
    ):
        for name in names:
            yield name, f"{concern}/{name}/{seconds}.{milliseconds:03}"


def _spelt_out(rule: str, episode: str) -> bytes:
    return json.dumps([rule, episode], ensure_ascii=False, separators=(",", ":")).encode()


def _sign(key: bytes, expiry: bytes, rule: str, episode: str) -> bytes:
    return _signature(key, expiry + _spelt_out(rule, episode))


def _signature(key: bytes, content: bytes) -> bytes:
    return hmac.digest(key, content, "sha256")[:_SIGNATURE]

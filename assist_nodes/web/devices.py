"""Who may see the pages. A device is let in by a link that works once; there is no password."""

import hashlib
import hmac
import os
import secrets
import time
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path

from pydantic import BaseModel, ValidationError

from assist_nodes.careplan.model import Web
from assist_nodes.events.base import HOUR

LINK_LASTS = HOUR


class Role(StrEnum):
    CAREGIVER = "caregiver"
    SCREEN = "screen"


class Device(BaseModel, frozen=True):
    role: Role
    name: str
    since: float


class Devices:
    """One small file for each link and device, named by a digest, so that no key is stored."""

    def __init__(self, folder: Path) -> None:
        self._links, self._paired = folder / "pairing", folder / "devices"
        # Cookies ignore the port, and one host may serve two homes.
        self.home_id = _digest(str(folder.resolve()))[:8]

    def invite(self, role: Role, name: str) -> str:
        for link, device in list(_read_all(self._links)):
            if not _is_fresh(device):
                link.unlink(missing_ok=True)
        return _write(self._links, Device(role=role, name=name, since=time.time()))

    def invited(self, token: str) -> Device | None:
        device = _read(self._links / _digest(token))
        return device if device and _is_fresh(device) else None

    def pair(self, token: str) -> tuple[Device, str] | None:
        """The device and its key, for the first caller alone."""
        if device := self.invited(token):
            try:
                (self._links / _digest(token)).unlink()
            except FileNotFoundError:
                return None
            return device, _write(self._paired, device)
        return None

    def holder_of(self, key: str) -> Device | None:
        return _read(self._paired / _digest(key))

    def all(self) -> dict[str, Device]:
        return {file.name: device for file, device in _read_all(self._paired)}

    def forget(self, device_id: str) -> None:
        if device_id in self.all():
            (self._paired / device_id).unlink(missing_ok=True)


def address(web: Web) -> str:
    host = "127.0.0.1" if web.listen in ("0.0.0.0", "::") else web.listen
    return web.url.rstrip("/") or f"http://{f'[{host}]' if ':' in host else host}:{web.port}"


def pairing_link(web: Web, token: str) -> str:
    return f"{address(web)}/pair?key={token}"


def invitations(folder: Path, web: Web) -> str:
    """A link for each kind of device, to print."""
    links = [pairing_link(web, Devices(folder).invite(role, role)) for role in Role]
    return "The caregiver's page:  {}\nThe person's screen:   {}".format(*links)


def form_token(key: str) -> str:
    """Every form carries it, and another site cannot read it."""
    return hmac.new(key.encode(), b"form", "sha256").hexdigest()


def _is_fresh(device: Device) -> bool:
    return 0 <= time.time() - device.since < LINK_LASTS


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


def _write(folder: Path, device: Device) -> str:
    key = secrets.token_urlsafe(24)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with os.fdopen(os.open(folder / _digest(key), os.O_WRONLY | os.O_CREAT, 0o600), "w") as file:
        file.write(device.model_dump_json())
    return key


def _read(file: Path) -> Device | None:
    try:
        return Device.model_validate_json(file.read_bytes())
    except (OSError, ValidationError):
        return None


def _read_all(folder: Path) -> Iterator[tuple[Path, Device]]:
    return ((file, device) for file in sorted(folder.glob("*")) if (device := _read(file)))

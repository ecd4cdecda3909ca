"""One try at reaching a contact through Apprise. Nothing that it returns repeats a URL."""

import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from assist_nodes.careplan.dialling import url_problem
from assist_nodes.careplan.secrets import expand
from assist_nodes.errors import InputError
from assist_nodes.outbox import library_logs
from assist_nodes.outbox.letter import Letter

_PATIENCE = 90.0  # some voice services answer only once the call is over
_loading = threading.Lock()


@dataclass(frozen=True, slots=True)
class Outcome:
    way: str  # which URL, such as "URL 2 (Twilio)"
    taken: bool = False
    problem: str = ""

    def __str__(self) -> str:
        return f"{self.way}: {self.problem or 'sent'}"


def faults(urls: Sequence[str]) -> list[Outcome]:
    """What is wrong with the URLs, as far as can be told without sending."""
    return [outcome for outcome, service in _services(urls) if service is None]


def send(urls: Sequence[str], letter: Letter, patience: float = _PATIENCE) -> list[Outcome]:
    """Tries all the URLs side by side, so that one that hangs holds up no other."""
    if not urls:
        return [Outcome("notify", problem="the care plan gives no URL")]
    services = _services(urls)
    outcomes = [outcome for outcome, _ in services]

    def attempt(place: int, service: Any) -> None:
        outcomes[place] = _deliver(service, letter, outcomes[place].way)

    threads = [
        threading.Thread(target=attempt, args=(place, service), name="send", daemon=True)
        for place, (_, service) in enumerate(services)
        if service is not None
    ]
    for thread in threads:
        thread.start()
    deadline = time.monotonic() + patience
    for thread in threads:
        thread.join(max(0.0, deadline - time.monotonic()))
    return list(outcomes)


def _services(urls: Sequence[str]) -> list[tuple[Outcome, Any]]:
    """Each URL's service, or None, with the outcome that stands unless it answers."""
    found: list[tuple[Outcome, Any]] = []
    for number, secret in enumerate(urls, start=1):
        way = f"URL {number}"
        try:
            loaded = _load(expand(secret))
        except InputError as error:
            loaded = [str(error)]
        except Exception as error:  # its text may hold the URL
            loaded = [f"Apprise failed with {type(error).__name__}"]
        for one in loaded:
            if isinstance(one, str):
                found.append((Outcome(way, problem=one), None))
            else:
                found.append((Outcome(f"{way} ({one.service_name})", problem="no answer"), one))
    return found


def _load(urls: str) -> list[Any]:
    """A service or a problem for each URL, since one variable may hold several."""
    with _loading:
        library_logs.silence()
        from apprise import Apprise
        from apprise.utils.parse import parse_urls

        loaded: list[Any] = []
        for url in parse_urls(urls) or [""]:  # type: ignore[no-untyped-call]
            if problem := url_problem(url):
                loaded.append(f"it {problem}")
            elif (service := Apprise.instantiate(url)) is None:
                loaded.append("it is not a URL that Apprise can use")
            else:
                loaded.append(service)
        return loaded


def _deliver(service: Any, letter: Letter, way: str) -> Outcome:
    taken = False
    try:
        form = service.resolve_format("text")
        for title, body in _messages(service, letter, form):
            if not service.notify(
                body=body,
                title=title if service.title_maxlen > 0 else "",  # or it would lead the text
                notify_type="failure" if letter.urgent else "info",
                body_format=form,
                overflow="upstream" if letter.link and letter.link in body else "split",
            ):
                problem = "only the first part was sent" if taken else "it was not sent"
                cause = library_logs.take_cause()
                return Outcome(way, taken, f"{problem} ({cause})" if cause else problem)
            taken = True
    except Exception as error:  # its text may hold the URL
        return Outcome(way, taken, f"Apprise failed with {type(error).__name__}")
    return Outcome(way, taken)


def _messages(service: Any, letter: Letter, form: str) -> list[tuple[str, str]]:
    if getattr(service, "method", "") == "call":
        return [("", letter.twiml())]
    if getattr(service, "mode", "") == "call" or service.secure_protocol == "clawdcall":
        return [("", letter.spoken())]
    room = service.body_maxlen - len(letter.title) * (service.title_maxlen > 0)
    return [(letter.title, piece) for piece in letter.pieces(form, room)]

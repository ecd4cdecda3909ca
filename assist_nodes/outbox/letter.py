"""What a message says, and its form for each kind of service."""

import html
import re
import shlex
from dataclasses import dataclass
from urllib.parse import quote
from zoneinfo import ZoneInfo

from assist_nodes.care.wording import say_time
from assist_nodes.events.base import MINUTE
from assist_nodes.events.decisions import Decision, Kind

_LATE_AFTER = 2 * MINUTE


@dataclass(frozen=True, slots=True)
class Letter:
    title: str  # never the user's words, since services differ in how they read a title
    text: str
    remark: str = ""
    link: str = ""
    command: str = ""  # how to acknowledge where there is no link
    urgent: bool = False

    def lines(self, form: str) -> list[str]:
        """In Apprise's "text", "html" or "markdown". The link is whole within the last line."""
        by_hand = self.command and f"To acknowledge, on the assistant's computer: {self.command}"
        words = [line for line in (self.text, self.remark, by_hand) if line]
        if form == "html":
            words = [html.escape(line, quote=False) for line in words]
            link = f'<a href="{html.escape(self.link)}">Acknowledge</a>'
        elif form == "markdown":
            from apprise.conversion import convert_between

            words = [convert_between("text", form, line) for line in words]  # type: ignore[no-untyped-call]
            link = f"[Acknowledge]({quote(self.link, safe=':/%[]')})"
        else:
            link = f"Acknowledge: {self.link}"
        return [*words, link] if self.link else words

    def pieces(self, form: str, limit: int) -> list[str]:
        """As few messages as hold the lines. Only a line that is too long alone exceeds `limit`."""
        joint = {"html": "<br/>", "markdown": "\n\n"}.get(form, "\n")
        pieces: list[str] = []
        for line in self.lines(form):
            if pieces and len((joined := pieces[-1] + joint + line).encode()) <= limit:
                pieces[-1] = joined
            else:
                pieces.append(line)
        return pieces

    def spoken(self) -> str:
        words = re.sub(r"https?://\S+|[\x00-\x1f]", " ", f"{self.text} {self.remark}")
        return " ".join(words.split())

    def twiml(self) -> str:
        """It is said twice, since the start is lost while the phone is lifted to the ear."""
        return f'<Response><Say loop="2">{html.escape(self.spoken(), quote=False)}</Say></Response>'


def write_letter(call: Decision, zone: ZoneInfo, now: float, *, link: str, ended: bool) -> Letter:
    """`ended` tells that the all-clear for this call is already waiting behind it."""
    late = now - call.time >= _LATE_AFTER
    remark = f"Sent late: this is from {say_time(call.time, zone, now=now)}." if late else ""
    if call.kind is Kind.CLEAR:
        return Letter("Care update", call.text, remark)
    if late and ended:
        return Letter("Care update", call.text, f"{remark} It has since ended.")
    command = f"assist ack {_quoted(call.rule)}" if call.episode and not link else ""
    title = "Care alert" if call.urgent else "Care message"
    return Letter(title, call.text, remark, link, command, call.urgent)


def _quoted(name: str) -> str:
    word = shlex.quote(name) if re.search(r'["$`\\!]', name) else f'"{name}"'
    return f"-- {word}" if name.startswith("-") else word

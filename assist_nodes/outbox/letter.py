"""What a message says, and its form for each kind of service."""

import html
import re
import shlex
from dataclasses import dataclass, field
from urllib.parse import quote
from zoneinfo import ZoneInfo

from assist_nodes.careplan.wording import Wording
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
    words: Wording = field(default_factory=Wording, compare=False)

    def lines(self, form: str) -> list[str]:
        """In Apprise's "text", "html" or "markdown". The link is whole within the last line."""
        by_hand = self.command and self.words("letter.by_hand", command=self.command)
        label = self.words("letter.link")
        words = [line for line in (self.text, self.remark, by_hand) if line]
        if form == "html":
            words = [html.escape(line, quote=False) for line in words]
            link = f'<a href="{html.escape(self.link)}">{html.escape(label)}</a>'
        elif form == "markdown":
            from apprise.conversion import convert_between

            words = [convert_between("text", form, line) for line in words]  # type: ignore[no-untyped-call]
            link = f"[{label}]({quote(self.link, safe=':/%[]')})"
        else:
            link = f"{label}: {self.link}"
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


def write_letter(
    call: Decision,
    zone: ZoneInfo,
    now: float,
    *,
    link: str,
    ended: bool,
    words: Wording | None = None,
) -> Letter:
    """`ended` tells that the all-clear for this call is already waiting behind it."""
    words, late = words or Wording(), now - call.time >= _LATE_AFTER
    remark = words("letter.late", at=words.time(call.time, zone, now=now)) if late else ""
    if call.kind is Kind.CLEAR:
        return Letter(words("letter.update"), call.text, remark)
    if late and ended:
        return Letter(words("letter.update"), call.text, f"{remark} {words('letter.ended')}")
    command = f"assist ack {_quoted(call.rule)}" if call.episode and not link else ""
    title = words("letter.alert" if call.urgent else "letter.message")
    return Letter(title, call.text, remark, link, command, call.urgent, words)


def _quoted(name: str) -> str:
    word = shlex.quote(name) if re.search(r'["$`\\!]', name) else f'"{name}"'
    return f"-- {word}" if name.startswith("-") else word

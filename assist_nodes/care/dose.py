"""One day's dose of one medication, and what is remembered of it."""

from dataclasses import dataclass

from assist_nodes.care.rule import Episode


@dataclass
class Dose(Episode):
    state: str = "upcoming"
    start: float = 0.0
    end: float = 0.0
    doubt: str = ""  # why it may have been taken unseen
    waiting: bool = False  # its prompts are waiting out a short dropout
    shown: int = 0  # places shown to a person who cannot find it
    look_on_at: float | None = None

    def suspect(self, reason: str) -> None:
        self.doubt = self.doubt or reason

    def call_by(self, moment: float) -> None:
        """Bring the first call forward, unless calling has begun."""
        if self.calls.due and not self.calls.made:
            self.calls.due = min(self.calls.due, moment)


@dataclass
class DoseRecord:
    dose: Dose | None = None  # the window that is open, or else the next
    last: Dose | None = None
    sensor: str = ""
    stale: bool = False  # its rule was out of the plan, or the clock was set back

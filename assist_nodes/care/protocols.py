"""The state machines of the care rules. A trigger that a table does not list raises an error."""

from collections.abc import Sequence
from typing import Any

from transitions import Machine

Row = tuple[str, str | list[str], str]  # trigger, source, destination


class Protocol:
    """One machine for every episode of a kind. An episode holds only its `state`, a string."""

    def __init__(self, initial: str, table: Sequence[Row]) -> None:
        self._settings: dict[str, Any] = {
            "states": list(dict.fromkeys([initial, *(row[2] for row in table)])),
            "transitions": [list(row) for row in table],
            "initial": initial,
            "auto_transitions": False,
        }
        self._machine = Machine(model=None, **self._settings)

    def fire(self, episode: object, trigger: str) -> None:
        self._machine.events[trigger].trigger(episode)

    def diagram(self) -> str:
        """The machine as Mermaid text, for the manual."""
        from transitions.extensions.diagrams import GraphMachine

        machine = GraphMachine(graph_engine="mermaid", **self._settings)
        lines = str(machine.get_graph().draw(None)).splitlines()
        return "\n".join(line for line in lines if "-->" in line or line.startswith("state"))


# A prompt to take a dose is decided in `due` and nowhere else, and nothing leads back to `due`.
DOSE = Protocol(
    "upcoming",
    [
        ("open_window", "upcoming", "due"),
        ("doubt", "due", "in_doubt"),
        ("close_window", "due", "missed"),
        ("close_window", "in_doubt", "unknown"),
        ("take", ["upcoming", "due", "in_doubt", "missed", "unknown"], "taken"),
    ],
)

REMINDER = Protocol(
    "upcoming",
    [
        ("skip", "upcoming", "met"),
        ("fall_due", "upcoming", "due"),
        ("meet", "due", "met"),
        ("lapse", "due", "lapsed"),
    ],
)

CALLS = Protocol(
    "calling",
    [
        ("slow_down", "calling", "hourly"),
        ("pause", ["calling", "hourly", "paused"], "paused"),
        ("start_afresh", ["hourly", "paused"], "calling"),
        ("stop", ["calling", "hourly", "paused", "stopped"], "stopped"),
    ],
)

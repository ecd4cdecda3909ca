"""Runs the assistant against a recorded or simulated world, in lockstep."""

from collections.abc import Callable, Iterator, Sequence
from typing import Protocol

from assist_nodes.events.base import INSTANT, Event
from assist_nodes.events.inputs import Started


class Assistant(Protocol):
    """All the stages: in this process, or behind ROS topics."""

    def step(self, now: float, inputs: Sequence[Event]) -> list[Event]:
        """Give the inputs at `now`, let every stage settle, and return what the stages made."""

    def next_wake(self) -> float: ...

    def may_say(self, delivery_id: str) -> bool: ...


class World(Protocol):
    def next_wake(self) -> float:
        """When something next happens in the world."""

    def advance(self, now: float, may_say: Callable[[str], bool]) -> Sequence[Event]:
        """Move on to `now`, which is the time that `next_wake` named, and return the inputs."""

    def hear(self, event: Event) -> None:
        """Take in something that the stages made, such as a delivery."""


def drive(assistant: Assistant, world: World, *, start: float, until: float) -> Iterator[Event]:
    """Yield every input and all that the stages make, from `start` to `until` inclusive."""
    now, end = start, until + INSTANT
    inputs: Sequence[Event] = [Started(start)]
    while True:
        yield from inputs
        for event in assistant.step(now, inputs):
            world.hear(event)
            yield event
        if now >= end:
            return
        happening, deadline = world.next_wake(), min(assistant.next_wake(), until)
        if happening <= deadline:
            now = max(now, happening)
            inputs = world.advance(now, assistant.may_say)
        else:
            now, inputs = max(now, deadline) + INSTANT, ()

"""What the robot says about itself."""

from dataclasses import dataclass

from assist_nodes.events.base import Event


@dataclass(frozen=True, slots=True)
class RobotMotion(Event):
    """The rooms whose motion sensors the robot may be setting off: none once it stands still.

    The robot says so before it starts to move, and then at least every two seconds.
    """

    rooms: tuple[str, ...]

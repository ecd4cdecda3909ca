"""Whether the person is possibly out."""

from dataclasses import dataclass, field

from assist_nodes.events.base import MINUTE

_TOGETHER = 2 * MINUTE
_LEAVING = 30.0  # so long after the closing, the door's own room may still be seeing them go


@dataclass
class Absence:
    """From an opening of one exit door until the person has shown that they are in.

    It takes two sensors, because in real homes a lone one fires during one absence in six.
    """

    closed: float | None = None
    life: dict[str, float] = field(default_factory=dict)

    def ended_by(self, sensor: str, now: float, *, at_the_door: bool) -> bool:
        """Count a sign of life, and tell whether it shows that the person is in."""
        if self.closed is None:
            return False
        self.life = {name: seen for name, seen in self.life.items() if now - seen <= _TOGETHER}
        self.life[sensor] = now
        return len(self.life) > 1 and (not at_the_door or now - self.closed > _LEAVING)

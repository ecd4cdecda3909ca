"""Whether the person is possibly out."""

from collections.abc import Container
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

    def ended_by(
        self, sensor: str, now: float, *, at_the_door: bool, telling: Container[str]
    ) -> bool:
        """Count a sign of life, and tell whether it shows that the person is in.

        One of the sensors must be among the `telling` ones, which a pet cannot set off.
        """
        if self.closed is None:
            return False
        self.life = {name: seen for name, seen in self.life.items() if now - seen <= _TOGETHER}
        self.life[sensor] = now
        human = len(self.life) > 1 and any(name in telling for name in self.life)
        return human and (not at_the_door or now - self.closed > _LEAVING)

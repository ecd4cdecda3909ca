"""Motion that the robot may have caused is never a sign of life."""

from dataclasses import dataclass, field

from assist_nodes.events.base import MINUTE
from assist_nodes.events.robot import RobotMotion

_REPORT_LAG = 10.0  # a sensor's message may come this long after the movement
_OUT_OF_TOUCH = 6.0
_FINDS_ITS_WAY_HOME = 15 * MINUTE


@dataclass
class RobotMask:
    until: dict[str, float] = field(default_factory=dict)  # by room
    last_moving: float | None = None

    def hear(self, motion: RobotMotion) -> None:
        now = motion.time
        self.until = {room: end for room, end in self.until.items() if end > now}
        self.until |= dict.fromkeys(motion.rooms, now + _REPORT_LAG)
        self.last_moving = now if motion.rooms else None

    def covers(self, room: str, now: float) -> bool:
        """A robot that went out of touch while driving could be anywhere."""
        silence = now - self.last_moving if self.last_moving else 0.0
        return _OUT_OF_TOUCH < silence < _FINDS_ITS_WAY_HOME or now < self.until.get(room, 0.0)

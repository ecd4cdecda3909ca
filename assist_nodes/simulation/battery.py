"""The robot's battery. Its rates are invented, and the errands do not read them."""

from dataclasses import dataclass

from assist_nodes.events.base import HOUR

DRIVES_FOR, WAITS_FOR, CHARGES_IN = 2.5 * HOUR, 8 * HOUR, 2.5 * HOUR


@dataclass
class Battery:
    charge: float = 1.0

    def drive(self, seconds: float) -> None:
        self.charge = max(self.charge - seconds / DRIVES_FOR, 0.0)

    def rest(self, seconds: float, *, docked: bool) -> None:
        change = seconds / CHARGES_IN if docked else -seconds / WAITS_FOR
        self.charge = min(max(self.charge + change, 0.0), 1.0)

"""Watches the battery: its charge, its silence, and a dock that does not charge it."""

import math
from typing import Any

from rclpy.qos import QoSProfile, qos_profile_sensor_data
from sensor_msgs.msg import BatteryState

from assist_nodes.events.base import MINUTE
from assist_nodes.robot.profiles import Battery
from assist_nodes.ros.base import AssistNode
from assist_nodes.ros.robot.senses import seconds

RETRIES = 2
SILENT_AFTER = MINUTE
_DRAINED = 0.03  # lost on the dock, since the highest charge there
_TOPPED_UP = 0.9  # above this, a charger may rest
_LOW, _LOW_NO_MORE = 0.15, 0.25


class BatteryWatch:
    """Subscribes to `battery_state`. `charge` is from 0 to 1, and None when it is not known."""

    def __init__(self, node: AssistNode, battery: Battery) -> None:
        self.charge: float | None = None
        self.draining = False
        self.reseats = 0  # since it last charged
        self._node, self._battery = node, battery
        self._subscription = self._subscribe()
        self._heard: float | None = None
        self._silences = 0
        self._range: tuple[float, float] | None = None  # of the charge, since it docked
        self._low = False

    def review(self, now: float, *, docked: bool) -> None:
        if self._heard is None or now < self._heard:
            self._heard = now
        if now - self._heard > SILENT_AFTER:
            self.charge, self._heard, self._silences = None, now, self._silences + 1
            self._node.destroy_subscription(self._subscription)  # a new one is matched afresh
            self._subscription = self._subscribe()
        if not docked:
            self._range, self.draining = None, False
        elif (charge := self.charge) is not None:
            least, most = self._range or (charge, charge)
            if charge >= least + _DRAINED or charge >= _TOPPED_UP:
                least, most, self.reseats = charge, charge, 0
            self._range = min(least, charge), max(most, charge)
            self.draining = charge <= most - _DRAINED

    def problem(self) -> str:
        if self._silences > RETRIES:
            return "The robot's battery gives no reading. Check that the robot is switched on."
        if self.draining:
            return "The robot is on its dock, but its battery is draining. Check the dock's plug."
        return "The robot's battery is nearly empty. Please charge it." * self._low

    def _subscribe(self) -> Any:
        qos = QoSProfile(depth=10) if self._battery.reliable else qos_profile_sensor_data
        return self._node.create_subscription(BatteryState, "battery_state", self._hear, qos)

    def _hear(self, state: Any) -> None:
        if math.isfinite(state.percentage):  # NaN stands for "not measured"
            self.charge = charge = min(max(state.percentage / self._battery.full, 0.0), 1.0)
            self._heard, self._silences = seconds(self._node), 0
            self._low = charge < (_LOW_NO_MORE if self._low else _LOW)

"""The pages, as the dialogue node serves them."""

from collections.abc import Callable, Sequence
from typing import Any

from geometry_msgs.msg import PoseStamped

from assist_nodes.careplan.model import Web
from assist_nodes.events.base import Event
from assist_nodes.pipeline.batch import Batch
from assist_nodes.pipeline.runner import Runner
from assist_nodes.ros.stage_node import StageNode
from assist_nodes.ros.topics import ROBOT_POSE
from assist_nodes.web.desk import Desk
from assist_nodes.web.server import WebServer


class Pages:
    """A simulation has them only if asked, on loopback, and cannot edit the plan through them."""

    def __init__(
        self, node: StageNode, care: Runner, tell_care: Callable[[Sequence[Event]], None]
    ) -> None:
        self._node, simulated = node, node.rehearsal
        port = node.setting("page_port", 0, "With use_sim_time: serve the pages on this port.")
        plan_file = None if simulated else node.live_plan.path
        self.desk = Desk(care, node.folder, plan_file, node.soon, tell_care, simulated)
        web = Web.model_construct(port=port) if simulated else self.desk.plan.web
        self._server = WebServer(self.desk, web) if web.port else None

    def start(self) -> None:
        if self._server:
            self._node.create_subscription(
                PoseStamped, ROBOT_POSE.name, self._place, ROBOT_POSE.qos
            )
            self._server.start()

    def hear(self, batches: Sequence[Batch]) -> None:
        self.desk.hear(batches)
        if self._server and not self.desk.simulated:
            self._server.use(self.desk.plan.web)

    def problems(self) -> dict[str, str]:
        return self._server.problems() if self._server else {}

    def stop(self) -> None:
        if self._server:
            self._server.stop()

    def _place(self, message: Any) -> None:
        self.desk.robot_at = message.pose.position.x, message.pose.position.y

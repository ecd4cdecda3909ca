"""The planning node: its stage, and plans on request."""

from array import array
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import Any, cast

from elder_assist.srv import PlanActivities
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.task import Future

from assist_nodes.errors import InputError
from assist_nodes.planning.named import as_text, goals_named
from assist_nodes.planning.planner import Goal, Planner, Situation
from assist_nodes.planning.stage import PlanningStage
from assist_nodes.ros.stage_node import StageNode

_MOST_WAITING = 8


class PlanningNode(StageNode):
    """Serves `plan_activities`. A thread of its own plans and draws, while the stream goes on."""

    def __init__(self, **options: Any) -> None:
        super().__init__("planning", **options)
        self._worker = ThreadPoolExecutor(1, "plans")
        self._waiting = 0
        # The stage's own planner belongs to the node's thread.
        self._planner = lru_cache(maxsize=1)(lambda stage: Planner(stage.library))

    def start(self) -> None:
        super().start()
        self.create_service(
            PlanActivities, "plan_activities", self._serve, callback_group=ReentrantCallbackGroup()
        )

    def destroy_node(self) -> None:
        self._worker.shutdown(cancel_futures=True)
        super().destroy_node()

    async def _serve(self, request: Any, response: Any) -> Any:
        if self._waiting >= _MOST_WAITING:
            response.text = "too many plans are being made. Ask again in a moment."
            return response
        runner = self.group.runners["planning"]
        stage = cast(PlanningStage, runner.stage)
        present = stage.present(runner.time)
        work = self._worker.submit(_fill, response, request, self._planner(stage), *present)
        finished = Future(executor=self.executor)
        work.add_done_callback(lambda _: self.soon(lambda: finished.set_result(None)))
        self._waiting += 1
        await finished
        self._waiting -= 1
        if error := work.exception():
            response.text = str(error)
            if not isinstance(error, InputError):
                self.warn(f"a plan could not be made: {error!r}")
        return response


def _fill(
    response: Any, request: Any, planner: Planner, begun: Sequence[Goal], situation: Situation
) -> None:
    goals = goals_named(request.activities, planner.library, begun) or begun
    plan = planner.plan(goals, situation)
    if request.picture:
        from assist_nodes.planning.gantt import draw

        response.png = array("B", draw(plan))
    response.steps = [entry.name for entry in plan.entries]
    response.activities = [entry.task for entry in plan.entries]
    response.starts = [float(entry.start) for entry in plan.entries]
    response.seconds = [float(entry.seconds) for entry in plan.entries]
    response.planned, response.text = True, as_text(plan)

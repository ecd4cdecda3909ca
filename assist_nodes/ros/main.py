"""Runs the nodes: one in a process, as the launch files do, or all five in one."""

import faulthandler
import gc
import logging
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

import rclpy
from rclpy.executors import ExternalShutdownException, SingleThreadedExecutor
from rclpy.parameter import Parameter

from assist_nodes.errors import InputError
from assist_nodes.pipeline.routes import NODES
from assist_nodes.ros.stage_node import StageNode

log = logging.getLogger(__name__)

_HUNG_AFTER = 60.0
_RESPAWN_AFTER = 2.0


def build(name: str, **options: Any) -> StageNode:
    if name == "sensing":
        from assist_nodes.ros.sensing_node import SensingNode

        return SensingNode(**options)
    if name == "dialogue":
        from assist_nodes.ros.dialogue_node import DialogueNode

        return DialogueNode(**options)
    if name == "planning":
        from assist_nodes.ros.planning_node import PlanningNode

        return PlanningNode(**options)
    return StageNode(name, **options)


@contextmanager
def ros(arguments: list[str] | None = None) -> Iterator[None]:
    """ROS for this process, until Ctrl-C or SIGTERM. Discovery stays on this machine by default."""
    os.environ.setdefault("ROS_AUTOMATIC_DISCOVERY_RANGE", "LOCALHOST")
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("assist_nodes").setLevel(logging.INFO)
    rclpy.init(args=arguments)
    try:
        yield
    except (KeyboardInterrupt, ExternalShutdownException):
        pass
    except Exception:
        if rclpy.ok():  # otherwise the signal came in the middle of a callback
            raise
    finally:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # launch passes a terminal's Ctrl-C on again
        rclpy.try_shutdown()


def serve(node: StageNode, *, watchdog: bool) -> None:
    """With `watchdog`, a node that hangs ends its process, to be respawned."""
    executor = SingleThreadedExecutor()
    try:
        node.start()
        if watchdog:
            node.every(5.0, lambda: faulthandler.dump_traceback_later(_HUNG_AFTER, exit=True))
        gc.freeze()  # or each full collection walks every library, and holds a prompt up
        executor.add_node(node)
        executor.spin()
    finally:
        node.destroy_node()


def run_together(namespace: str, parameters: dict[str, Any]) -> None:
    """Each node has a thread, so that a slow or failing one holds no other up."""
    overrides = [Parameter(name, value=value) for name, value in parameters.items()]
    with ros([]):
        makers = [
            partial(build, n, namespace=namespace, parameter_overrides=overrides) for n in NODES
        ]
        threads = [
            threading.Thread(target=_keep_up, args=(make(), make), daemon=True) for make in makers
        ]
        for thread in threads:
            thread.start()
        log.info("the assistant is running; Ctrl-C stops it")
        with suppress(KeyboardInterrupt):
            for thread in threads:
                thread.join()
        rclpy.try_shutdown()
        for thread in threads:
            thread.join(timeout=10)


def _keep_up(node: StageNode | None, make: Callable[[], StageNode]) -> None:
    while rclpy.ok():
        try:
            node = node or make()
            serve(node, watchdog=node.get_name() == "dialogue")
        except Exception:
            if rclpy.ok():
                log.exception("a node failed, and will start again")
                threading.Event().wait(_RESPAWN_AFTER)
        node = None


def run_alone(run: Callable[[], None]) -> None:
    try:
        with ros():
            run()
    except InputError as error:
        print(error, file=sys.stderr)
        sys.exit(2)


def _node(name: str) -> Callable[[], None]:
    return lambda: run_alone(lambda: serve(build(name), watchdog=True))


sensing, recognition, diagnosis, planning, dialogue = map(_node, NODES)


def simulator() -> None:
    from assist_nodes.ros.simulator_node import SimulatorNode

    run_alone(lambda: SimulatorNode().run())

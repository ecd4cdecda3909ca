"""The planning node's service, over real DDS."""

import threading
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

from elder_assist.srv import PlanActivities
from PIL import Image
from rclpy.executors import SingleThreadedExecutor
from rclpy.parameter import Parameter

from assist_nodes.events.inputs import Level, Reading
from assist_nodes.events.tasks import NextSteps
from assist_nodes.planning import gantt
from assist_nodes.resources import CONFIG
from assist_nodes.ros.main import build
from test.support.live import live_home
from test.support.ros import context, new_namespace, probing
from test.support.servers import wait_for

SENSORS = {name: {"type": "contact", "room": "kitchen"} for name in ("kettle", "cupboard")}


def test_plans_are_served_from_the_present_state(tmp_path):
    with live_home(tmp_path, SENSORS, start=False) as live, live.running(together=True):

        def plan(*activities, picture=False):
            request = {"activities": list(activities), "picture": picture}
            return live.probe.call(PlanActivities, "plan_activities", 30, **request)

        assert (plan().planned, plan().steps) == (True, [])
        refused = plan("psta")
        assert not refused.planned
        assert "Did you mean 'pasta'?" in refused.text

        published = live.probe.collect(NextSteps)
        live.probe.publish(Reading(0.0, "kettle", Level.ACTIVE))
        wait_for(lambda: published, "a plan for the tea")
        assert tuple(plan().steps) == published[-1].steps

        with ThreadPoolExecutor(3) as pool:
            drawn, *others = pool.map(lambda _: plan("Tea", "pasta", picture=True), range(3))
        assert all(other.steps == drawn.steps for other in others)
        assert "switch on the kettle" not in drawn.steps
        assert {"take a cup", "take the pot"} <= set(drawn.steps)
        assert len(drawn.steps) == len(drawn.starts) == len(drawn.seconds) == len(drawn.activities)
        assert Image.open(BytesIO(drawn.png)).format == "PNG"
    assert "Traceback" not in live.log()


def test_a_slow_plan_does_not_hold_up_the_node(tmp_path, monkeypatch):
    drawing, release, stop = threading.Event(), threading.Event(), threading.Event()

    def draw_slowly(plan):
        drawing.set()
        release.wait(60)
        return b"drawn"

    def spin():
        while not stop.is_set():
            executor.spin_once(timeout_sec=0.1)

    monkeypatch.setattr(gantt, "draw", draw_slowly)
    namespace, settings = (
        new_namespace(),
        {"care_plan": CONFIG / "care.yaml", "state_dir": tmp_path},
    )
    overrides = [Parameter(name, value=str(value)) for name, value in settings.items()]
    with context() as own, probing(namespace) as probe, ThreadPoolExecutor(2) as pool:
        node = build("planning", namespace=namespace, context=own, parameter_overrides=overrides)
        node.start()
        executor = SingleThreadedExecutor(context=own)
        executor.add_node(node)
        spinning = pool.submit(spin)
        try:
            request = {"activities": ["tea"], "picture": True}
            answer = pool.submit(probe.call, PlanActivities, "plan_activities", 60, **request)
            assert drawing.wait(30)
            # This runs on the stream's own thread, and in its callback group.
            assert node.soon(release.is_set).result(20) is False
            release.set()
            assert bytes(answer.result().png) == b"drawn"
        finally:
            release.set()
            stop.set()
            spinning.result()
            node.destroy_node()

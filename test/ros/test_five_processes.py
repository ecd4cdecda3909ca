"""Five processes decide from a log what one loop decides."""

import random
import threading
from collections import Counter

import pytest
from rclpy.parameter import Parameter

from assist_nodes.careplan.loader import load_plan
from assist_nodes.events.base import DAY
from assist_nodes.events.decisions import Decision, Kind
from assist_nodes.events.inputs import Acknowledgement, Reading
from assist_nodes.journal.reader import events_of
from assist_nodes.pipeline.batch import Batch
from assist_nodes.pipeline.drive import drive
from assist_nodes.pipeline.loop import Loop
from assist_nodes.pipeline.playback import Playback
from assist_nodes.pipeline.routes import NODES, ROUTES, WORLD
from assist_nodes.resources import CONFIG
from assist_nodes.ros import topics
from assist_nodes.ros.base import AssistNode
from assist_nodes.ros.convert import message_type
from assist_nodes.ros.processes import NodeProcesses
from assist_nodes.ros.remote import RemoteAssistant
from assist_nodes.simulation.world import SimulatedHome, default_start
from test.support.ros import context, new_namespace, probing

CARE = CONFIG / "care.yaml"


@pytest.fixture(scope="module")
def day():
    """The story's evening and night as a log, and what the loop makes of it."""
    plan = load_plan(CARE)
    start, until = default_start(plan) + 0.48 * DAY, default_start(plan) + 0.87 * DAY
    home = SimulatedHome(plan, seed=1, start=default_start(plan), story=True)
    story = list(drive(Loop(plan), home, start=default_start(plan), until=until))
    call = next(e for e in story if isinstance(e, Decision) and e.kind is Kind.NOTIFY)
    log = [e for e in story if isinstance(e, Reading)] + [
        Acknowledgement(call.time + 60, call.rule)
    ]
    log.sort(key=lambda event: event.time)
    made = drive(Loop(plan), Playback(log, start=start), start=start, until=until)
    decisions = [event for event in made if isinstance(event, Decision)]
    assert {d.kind for d in decisions} >= {"prompt", "notify", "clear", "dose", "activity"}
    return log, start, until, decisions


def meddle(node, rng):
    """Pass each stream on, but now and then late, out of order or twice over."""
    for source in [WORLD, *ROUTES]:
        name, kind = topics.stream(source, rehearsal=True), message_type(Batch)
        publisher = node.create_publisher(kind, name, topics.STREAM)

        def relay(message, publisher=publisher):
            for delay in rng.choices([[0], [0, 0], [0.02], [0, 0.2]], [70, 10, 5, 15])[0]:
                timer = threading.Timer(delay, send, (publisher, message))
                timer.start() if delay else timer.run()

        def send(publisher, message):
            if node.context.ok() and not node.stopped:
                publisher.publish(message)

        node.stopped = False
        node.create_subscription(kind, f"raw/{source}", relay, topics.STREAM)


def through_meddler(*sources):
    return {topics.stream(source, rehearsal=True): f"raw/{source}" for source in sources}


@pytest.mark.parametrize("trouble", ["none", "delays, repeats and kills"])
def test_the_same_decisions_as_replay(day, tmp_path, trouble):
    log, start, until, expected = day
    rng, namespace, troubled = random.Random(0), new_namespace(), trouble != "none"
    settings = {"care_plan": str(CARE), "state_dir": str(tmp_path), "use_sim_time": True}
    remaps = {name: through_meddler(*stages) for name, stages in NODES.items() if troubled}
    # Each is killed just as something is decided.
    victims = zip(rng.sample(expected, 6), [*NODES, "dialogue"], strict=True)
    kills = sorted((decision.time, name) for decision, name in victims if troubled)
    with (
        probing(namespace) as probe,
        context() as own,
        NodeProcesses(namespace, settings | {"lockstep": True}, remaps=remaps) as nodes,
    ):
        if troubled:
            meddle(probe.node, random.Random(1))
        player = AssistNode(
            "player",
            namespace=namespace,
            context=own,
            parameter_overrides=[Parameter("use_sim_time", value=True)],
        )

        def kill(name):
            nodes.running[name].kill()
            nodes.running[name].wait()
            nodes.start(name)

        class Troubled(RemoteAssistant):
            def wait(self, until, seconds):
                assert all(process.poll() is None for process in nodes.running.values())
                return super().wait(until, seconds)

            def send(self, message):
                super().send(message)
                if kills and message.time.sec + message.time.nanosec / 1e9 >= kills[0][0]:
                    self.wait(lambda: False, rng.uniform(0, 0.004))
                    kill(kills.pop(0)[1])

        assistant = Troubled(player)
        if troubled:
            assistant._world = player.create_publisher(
                message_type(Batch), "raw/world", topics.STREAM
            )
        assistant.connect()
        list(drive(assistant, Playback(log, start=start), start=start, until=until))
        probe.node.stopped = True
    assert not kills
    made = [decision for stage in ROUTES for decision in events_of(tmp_path, stage, Decision)]
    assert Counter(made) == Counter(expected)

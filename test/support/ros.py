"""A node of the test's own, to talk to the assistant over real DDS."""

import threading
import time
from contextlib import contextmanager
from itertools import count

import rclpy
from rclpy.executors import SingleThreadedExecutor

from assist_nodes.ros import topics
from assist_nodes.ros.convert import from_message, message_type, to_message
from assist_nodes.ros.processes import private_namespace
from test.support.servers import wait_for

_numbers = count()


def new_namespace():
    return private_namespace(f"test{next(_numbers)}")


@contextmanager
def context():
    own = rclpy.Context()
    own.init(args=[], initialize_logging=True)
    try:
        yield own
    finally:
        own.try_shutdown()


class Probe:
    def __init__(self, node):
        self.node, self._publishers, self._clients = node, {}, {}

    def hear(self, kind, callback):
        name, qos = topics.OUTPUTS[kind]
        self.node.create_subscription(
            message_type(kind), name, lambda message: callback(from_message(message)), qos
        )

    def collect(self, kind):
        """A list that fills with the events of this kind."""
        self.hear(kind, (heard := []).append)
        return heard

    def publish(self, event):
        if (kind := type(event)) not in self._publishers:
            topic = topics.INPUTS[kind]
            self._publishers[kind] = self.node.create_publisher(message_type(kind), *topic)
            time.sleep(1)  # for the listener to find the publisher too
        wait_for(self._publishers[kind].get_subscription_count, f"a listener for {kind.__name__}")
        self._publishers[kind].publish(to_message(event))

    def call(self, service, name, seconds=10.0, **request):
        """The response, or None if none came in time."""
        if name not in self._clients:
            self._clients[name] = self.node.create_client(service, name)
        client, done = self._clients[name], threading.Event()
        if not client.wait_for_service(seconds):
            return None
        answer = client.call_async(service.Request(**request))
        answer.add_done_callback(lambda _: done.set())
        return answer.result() if done.wait(seconds) else None


@contextmanager
def probing(namespace):
    with context() as own:
        node = rclpy.create_node("probe", namespace=namespace, context=own)
        executor, stop = SingleThreadedExecutor(context=own), threading.Event()
        executor.add_node(node)

        def spin():
            while not stop.is_set():
                executor.spin_once(timeout_sec=0.1)

        thread = threading.Thread(target=spin, daemon=True)
        thread.start()
        try:
            yield Probe(node)
        finally:
            stop.set()
            thread.join()
            node.destroy_node()

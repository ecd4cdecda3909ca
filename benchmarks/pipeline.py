"""From a sensor's message to a prompt across five processes, and the speed of replay."""

import os
import queue
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from datetime import datetime, timedelta
from pathlib import Path

import numpy as np
from std_msgs.msg import String

from assist_nodes.events.decisions import Decision, Kind
from assist_nodes.events.inputs import Level, Reading
from assist_nodes.resources import CONFIG
from assist_nodes.ros.topics import EVENTS
from test.support.live import ASSIST, live_home
from test.support.servers import wait_for

SAMPLES = 200
MOST_MS = 20.0
LEAST_RATE = 2000
MOST_GROWTH = 1.15
DAYS = 30

THINGS = ("pantry", "cupboard", "fridge", "tap", "stove")
SENSORS = {name: {"type": "contact", "room": "kitchen"} for name in THINGS}


def latencies(folder: Path) -> tuple[list[float], list[float]]:
    """The stove goes off before the pasta has boiled: a slip that every stage has a hand in."""
    ours, bare = [], []
    arrivals: queue.SimpleQueue[float] = queue.SimpleQueue()
    with (
        live_home(
            folder, SENSORS, activities=["pasta"], dialogue={"most_per_hour": 100_000}
        ) as live,
        ExitStack() as stack,
    ):
        for place in range(5):
            code = "from benchmarks.bare_link import relay; relay()"
            link = subprocess.Popen([sys.executable, "-c", code, live.namespace, str(place)])
            stack.enter_context(link)
            stack.callback(link.kill)

        def arrived(event: object) -> None:
            if not isinstance(event, Decision) or event.kind is Kind.PROMPT:
                arrivals.put(time.perf_counter())

        def report(sensor: str, *levels: Level) -> None:
            for level in levels or (Level.ACTIVE, Level.INACTIVE):
                live.probe.publish(Reading(0.0, sensor, level))
                time.sleep(0.08)

        probe = live.probe
        probe.hear(Decision, arrived)
        probe.node.create_subscription(String, "chain5", arrived, EVENTS)
        chain = probe.node.create_publisher(String, "chain0", EVENTS)
        wait_for(lambda: all(probe.node.count_publishers(f"chain{n}") for n in range(6)), "links")
        time.sleep(2)
        for _ in range(SAMPLES):
            report("pantry")
            report("tap")
            report("stove", Level.ACTIVE)
            for sensor in ("pantry", "fridge", "fridge"):
                report(sensor)
            assert arrivals.empty(), "a prompt came before its slip"
            began = time.perf_counter()
            probe.publish(Reading(0.0, "stove", Level.INACTIVE))
            ours.append(arrivals.get(timeout=10) - began)
            time.sleep(0.08)
            report("cupboard")
            report("tap")
            began = time.perf_counter()
            chain.publish(String(data="on"))
            bare.append(arrivals.get(timeout=10) - began)
    return ours, bare


def replay_cost(log: Path) -> tuple[float, float]:
    """The seconds and megabytes of a whole `assist replay`, start-up included."""
    command = [ASSIST, "replay", CONFIG / "care.yaml", log, "--json"]
    began = time.perf_counter()
    with tempfile.TemporaryDirectory() as state:
        process = subprocess.Popen([*command, "--state", state], stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return time.perf_counter() - began, usage.ru_maxrss / 1024


def replay_costs(folder: Path) -> list[tuple[int, float, float]]:
    short, long = folder / "short.csv", folder / "long.csv"
    simulate = [ASSIST, "simulate", "--days", str(DAYS), "--seed", "1", "--log", short]
    subprocess.run(simulate, check=True, stdout=subprocess.DEVNULL)
    header, *rows = short.read_text().splitlines()
    cells = [row.split(",", 1) for row in rows]
    with long.open("w") as file:
        print(header, file=file)
        for shift in (timedelta(days=DAYS * n) for n in range(10)):
            file.writelines(f"{datetime.fromisoformat(at) + shift},{rest}\n" for at, rest in cells)
    return [(len(rows), *replay_cost(short)), (10 * len(rows), *replay_cost(long))]


def main() -> int:
    os.environ["ROS_AUTOMATIC_DISCOVERY_RANGE"] = "LOCALHOST"
    with tempfile.TemporaryDirectory() as folder:
        ours, bare = latencies(Path(folder))
        costs = replay_costs(Path(folder))
    print(
        f"Sensor message to prompt, five processes, {SAMPLES} samples (target: p99 <= {MOST_MS} ms)"
    )
    for name, seconds in (("elder_assist", ours), ("bare rclpy chain", bare)):
        median, worst = 1000 * np.percentile(seconds, [50, 99])
        print(f"  {name:18} median {median:5.1f} ms   p99 {worst:5.1f} ms")
    print(f"Replay, every stage and the journal on (target: {LEAST_RATE} events/s, flat at 10x)")
    for events, seconds, megabytes in costs:
        print(f"  {events:7} events {events / seconds:7.0f} a second {megabytes:5.0f} MB")
    (few, quick, small), (many, slow, large) = costs
    met = [
        1000 * np.percentile(ours, 99) <= MOST_MS,
        min(few / quick, many / slow) >= LEAST_RATE,
        slow / many <= MOST_GROWTH * quick / few,
        large <= MOST_GROWTH * small,
    ]
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())

"""kill -9 of each node, and of all, at random moments, while doses and calls are under way."""

import os
import random
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from operator import add
from pathlib import Path
from typing import Any

from elder_assist.srv import Acknowledge

from assist_nodes.events.home import SensorChange
from assist_nodes.journal.reader import events_of
from assist_nodes.pipeline.routes import NODES
from test.support.live import LiveHome, clock, live_home
from test.support.mosquitto import Mosquitto
from test.support.servers import wait_for

KILLS, BATCH = 200, 25
VICTIMS = [*([name] for name in NODES), list(NODES)]
NEXT_AFTER = 1.0
PATIENCE = 90.0
IN_FLIGHT = 0.5  # the most, here, from a message's arrival to the record that it was sent


@dataclass
class Score:
    calls: int = 0
    prompts: int = 0
    repeats: int = 0
    faults: list[str] = field(default_factory=list)


class Round:
    """A dose is prompted and taken, and a leak is called in, acknowledged and cleared."""

    def __init__(self, live: LiveHome, broker: Mosquitto, number: int) -> None:
        self.live, self.broker = live, broker
        self.leak, self.box, self.pills = f"leak{number}x", f"box{number}x", f"pills{number}x"
        self.acknowledged = 0.0

    def add_dose(self) -> None:
        remind = {"times": 50, "every": "10 s"}
        dose = {"at": clock(time.time()), "sensor": self.box, "early": "0 s", "remind": remind}
        self.live.plan.setdefault("medications", {})[self.pills] = dose
        self.live.save()
        self._wait(lambda: self.live.decisions("prompt", self.pills))

    def leak_on(self) -> None:
        self.broker.publish(f"zigbee2mqtt/{self.leak}", {"water_leak": True}, retain=True)
        self._wait(lambda: self._received("water leak"))

    def acknowledge(self) -> None:
        def accepted() -> bool:
            answer = self.live.probe.call(Acknowledge, "acknowledge", 2.0, rule=self.leak)
            return bool(answer and answer.accepted)

        self._wait(accepted)
        self.acknowledged = time.time()

    def take_dose(self) -> None:
        self.broker.publish(f"zigbee2mqtt/{self.box}", {"contact": False}, retain=True)
        self._wait(self.opened)

    def leak_off(self) -> None:
        self.broker.publish(f"zigbee2mqtt/{self.leak}", {"water_leak": False}, retain=True)
        self._wait(lambda: self._received("stopped"))

    def opened(self) -> float:
        changes = events_of(self.live.state, "sensing", SensorChange)
        return next((c.time for c in changes if c.sensor == self.box and c.active), 0.0)

    def faults(self) -> list[str]:
        calls, opened = self.live.decisions("notify", self.leak), self.opened()
        prompts = self.live.decisions("prompt", self.pills)
        return [
            *(f"acknowledgement forgotten: {c}" for c in calls if c.time > self.acknowledged),
            *(f"prompted after it was taken: {p}" for p in prompts if p.time > opened),
        ]

    def _received(self, words: str) -> bool:
        return any(self.leak in m.text and words in m.text for m in self.live.receiver.received)

    def _wait(self, condition: Any) -> None:
        wait_for(condition, lambda: self.live.log()[-3000:], seconds=PATIENCE)


def trial(folder: Path, broker: Mosquitto, *, kills: int, seed: int) -> Score:
    rng, score = random.Random(seed), Score()
    sensors = {
        name: {"type": kind, "room": "kitchen", "mqtt": f"zigbee2mqtt/{name}"}
        for number in range(kills)
        for name, kind in [(f"leak{number}x", "leak"), (f"box{number}x", "contact")]
    }
    escalation = {"next_after": f"{NEXT_AFTER} s"}
    home = {"mqtt": broker.settings}
    arrivals: list[tuple[str, str, float]] = []
    senders_killed: list[float] = []
    with live_home(folder, sensors, home=home, start=False, escalation=escalation) as live:
        live.receiver.refuses = lambda m: arrivals.append((m.to, m.text, time.time()))
        live.watched_for_hours()

        def kill(names: list[str]) -> None:
            senders_killed.extend([time.time()] * ("dialogue" in names))
            live.kill(names)
            live.respawn(names)
            live.wait_until_up(names)

        with live.running():
            for number in range(kills):
                one = Round(live, broker, number)
                steps = [one.add_dose, one.leak_on, one.acknowledge, one.take_dose, one.leak_off]
                # Mostly within the milliseconds that a step takes to cross the nodes.
                delay = rng.choice([0.01, 0.05, 0.05, 1.0]) * rng.random()
                killer = threading.Timer(delay, kill, [VICTIMS[number % len(VICTIMS)]])
                fatal = rng.choice(steps)
                for step in steps:
                    if step == fatal:
                        killer.start()
                    if step == one.leak_off and step != fatal:
                        killer.join()
                        time.sleep(2 * NEXT_AFTER)  # for a forgotten acknowledgement to show
                    step()
                killer.join()
                score.faults += one.faults()
            time.sleep(2)
    decided = [d for d in live.decisions() if d.kind in ("notify", "clear")]
    score.calls, score.prompts = len(decided), len(live.decisions("prompt"))
    for (to, text), count in Counter((d.to, d.text) for d in decided).items():
        times = [at for whom, got, at in arrivals if whom == to and text in got]
        excused = sum(any(-0.1 < k - at < IN_FLIGHT for at in times) for k in senders_killed)
        score.repeats += max(0, len(times) - count)
        if not times:
            score.faults.append(f"lost: {text} to {to}")
        if len(times) > count + excused:
            score.faults.append(f"repeated with no kill in flight: {text} to {to}")
    return score


def one_batch(seed: int) -> Score:
    os.environ |= {"ROS_AUTOMATIC_DISCOVERY_RANGE": "LOCALHOST", "ROS_DOMAIN_ID": str(30 + seed)}
    with tempfile.TemporaryDirectory() as folder:
        broker = Mosquitto(Path(folder, "broker"))
        broker.start()
        try:
            return trial(Path(folder), broker, kills=BATCH, seed=seed)
        finally:
            broker.stop()


def main() -> int:
    total = Score()
    with ProcessPoolExecutor(2) as homes:  # each spends most of its time waiting
        for done, score in enumerate(homes.map(one_batch, range(KILLS // BATCH)), start=1):
            total = Score(*map(add, vars(total).values(), vars(score).values()))
            print(f"{done * BATCH} kills: {len(total.faults)} faults so far", flush=True)
    print(*total.faults, sep="\n")
    print(f"{KILLS} kills, {total.calls} messages, {total.prompts} prompts")
    print(f"Repeats after a kill in flight: {total.repeats}")
    kinds = "Calls lost, acknowledgements forgotten, doses prompted once taken, other repeats"
    print(f"{kinds}: {len(total.faults)} (target 0)")
    return bool(total.faults)


if __name__ == "__main__":
    sys.exit(main())

"""The way from the sensors to the hub, on which sensors drop out and messages are lost."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from random import Random

from assist_nodes.events.base import DAY, HOUR, MINUTE, NEVER
from assist_nodes.simulation.sensors import Report
from assist_nodes.simulation.traits import Traits
from assist_nodes.simulation.truth import Fact, What, Witness

_OUTAGE = (0.5 * MINUTE, 3 * HOUR)  # drawn evenly in the logarithm, so most are short


class Radio:
    """The hub announces an outage, and the state on return. Nothing announces a lost message."""

    def __init__(
        self, sensors: Iterable[str], traits: Traits, witness: Witness, *, seed: int, start: float
    ) -> None:
        self._traits, self._witness = traits, witness
        # Two streams, so that the outages do not depend on how much is reported.
        self._outages, self._losses = Random(f"{seed}/outages"), Random(f"{seed}/losses")
        self._turns = {name: start + self._uptime() for name in sensors if traits.drops_out}
        self._offline: set[str] = set()
        self._latest: dict[str, Report] = {}

    def next_wake(self) -> float:
        return min(self._turns.values(), default=NEVER)

    def carry(self, reports: Iterable[Report], now: float) -> Iterator[Report]:
        for report in reports:
            self._latest[report.sensor] = report
            if not report.snapshot and self._losses.random() < self._traits.loses_messages:
                self._witness(Fact(now, What.MESSAGE_LOST, report.sensor))
            elif report.sensor not in self._offline:
                yield report
        for name in [name for name, at in self._turns.items() if at <= now]:
            self._offline ^= {name}
            self._witness(Fact(now, What.OFFLINE, name, ends=name not in self._offline))
            if name in self._offline:
                least, most = _OUTAGE
                self._turns[name] += least * (most / least) ** self._outages.random()
                yield Report(now, name, "unavailable")
            else:
                self._turns[name] += self._uptime()
                yield replace(self._latest[name], time=now, snapshot=False)

    def _uptime(self) -> float:
        return self._outages.expovariate(self._traits.drops_out / DAY)

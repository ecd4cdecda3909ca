"""Is it light enough for a Raspberry Pi 4? The whole assistant in one process, without speech."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from assist_nodes.events.inputs import Level, Reading
from benchmarks.web import time_pages
from benchmarks.year import example_home, live_a_year, megabytes
from test.support.live import ASSIST, LiveHome

IDLE_FOR = 60.0


def cpu_seconds(process: int) -> float:
    fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def check_seconds(live: LiveHome) -> float:
    took = []
    for _ in range(9):
        began = time.perf_counter()
        subprocess.run([ASSIST, "check", live.care], check=True, capture_output=True)
        took.append(time.perf_counter() - began)
    return statistics.median(took)


def measure(live: LiveHome) -> list[tuple[str, float, float]]:
    """Each figure with its limit."""
    months = live_a_year(live)
    early, late = (statistics.mean(cost for cost, _ in part) for part in (months[1:4], months[-3:]))
    began = time.monotonic()
    with live.running(together=True):
        ready = time.monotonic() - began  # every node has reported on /diagnostics
        live.probe.publish(Reading(0.0, "front door", Level.ACTIVE))
        time_pages(live)  # so that the memory counts all that they load
        process = live.process.pid
        before = cpu_seconds(process)
        time.sleep(IDLE_FOR)
        idle, held = (cpu_seconds(process) - before) / IDLE_FOR, megabytes(process)
    size = sum(file.stat().st_size for file in live.state.glob("*.db")) / 1e6
    print(f"A year's journal: {size:.0f} MB. A simulated reading: {1e6 * late:.0f} µs of CPU.")
    return [
        ("Memory held, MB", held, 250),
        ("Idle, % of a core", 100 * idle, 3),
        ("Ready after a restart, s", ready, 5),
        ("Time an event, months 10-12 over 2-4", late / early, 1.15),
        ("Memory, month 12 over month 2", months[-1][1] / months[1][1], 1.1),
        ("assist check, s", check_seconds(live), 0.5),
    ]


def main() -> int:
    os.environ["ROS_AUTOMATIC_DISCOVERY_RANGE"] = "LOCALHOST"
    with tempfile.TemporaryDirectory() as folder, example_home(Path(folder)) as live:
        figures = measure(live)
    for name, value, limit in figures:
        print(f"{name:40} {value:7.2f}  (target: at most {limit:g})")
    return any(value > limit for _, value, limit in figures)


if __name__ == "__main__":
    sys.exit(main())

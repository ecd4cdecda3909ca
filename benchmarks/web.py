"""How quickly each page answers, from `assist run` on a year's journal."""

import os
import re
import statistics
import sys
import tempfile
import time
from datetime import date, timedelta
from pathlib import Path

import requests

from assist_nodes.careplan.loader import load_plan
from assist_nodes.web.devices import Devices, Role, address, pairing_link
from benchmarks.year import example_home, live_a_year
from test.support.live import LiveHome

MOST_MS = 200.0
TRIES = 20
NEW_RULE = {"kind": "inactivity", "name": "still", "between": ["08:00", "21:00"], "after": "90"}


def time_pages(live: LiveHome) -> bool:
    web, session = load_plan(live.care).web, requests.Session()
    for role in Role:
        session.post(pairing_link(web, Devices(live.state).invite(role, role))).raise_for_status()
    form = session.get(f"{address(web)}/questions?kind=inactivity").text
    hidden = dict(re.findall(r'name="(token|digest)" value="(\w+)"', form))
    long_ago = date.fromtimestamp(time.time()) - timedelta(300)  # noqa: DTZ012
    pages = ["now", "map.png", "actions", "history", f"history?day={long_ago}", "history.csv"]
    pages += ["setup", "questions?kind=medication", "devices", "screen"]
    asks = {page: ("GET", page, None) for page in pages}
    asks["a week's preview"] = "POST", "questions", NEW_RULE | hidden | {"call_after": "5"}
    print(f"Each page, {TRIES} times after a first (target: the slowest under {MOST_MS:.0f} ms)")
    worst = 0.0
    for name, (method, path, data) in asks.items():
        took = []
        for _ in range(1 + TRIES):
            began = time.perf_counter()
            session.request(method, f"{address(web)}/{path}", data=data).raise_for_status()
            took.append(1000 * (time.perf_counter() - began))
        first, *rest = took
        worst = max(worst, *took)
        middle, slowest = statistics.median(rest), max(rest)
        print(f"  {name:28} first {first:4.0f}  median {middle:4.0f}  slowest {slowest:4.0f} ms")
    return worst < MOST_MS


def main() -> int:
    os.environ["ROS_AUTOMATIC_DISCOVERY_RANGE"] = "LOCALHOST"
    with tempfile.TemporaryDirectory() as folder, example_home(Path(folder)) as live:
        live_a_year(live)
        with live.running(together=True):
            time.sleep(5)
            return not time_pages(live)


if __name__ == "__main__":
    sys.exit(main())

"""The classic models, looked for under $ASSIST_DATA or else ../shared/data."""

import os
from pathlib import Path

from assist_nodes.solvers.pomdp.cassandra.reader import read_pomdp
from assist_nodes.solvers.pomdp.model import Pomdp

_BESIDE = Path(__file__).resolve().parents[3] / "shared" / "data"
DATA = Path(os.environ.get("ASSIST_DATA", _BESIDE)) / "pomdp"

# SARSOP's lower and upper bounds (Kurniawati, Hsu and Lee, 2008), once converged.
SMALL = {
    "tiger.95": (19.3711, 19.3721),
    "ejs1.95": (7.8699, 7.8703),
    "paint.95": (3.2936, 3.2946),
    "4x3.95": (1.8899, 1.8909),
    "shuttle.95": (32.8890, 32.8897),
    "voicemail": (2.7289, 2.7299),
    "loadunload": (4.5627, 4.5633),
    "web-ad": (0.8037, 0.8047),
    "mcc-example1": (0.3793, 0.3802),
    "RockSample_4_4": (17.9245, 17.9245),
}
# The same after 30 s of CPU time, and the seconds that we have to match its lower bound.
LARGE = {
    "hallway": (0.9865, 1.2098, 3),
    "TagAvoid": (-6.2629, -1.6720, 3),
    "tiger-grid": (2.2322, 2.5344, 3),
    "RockSample_5_7": (23.9184, 27.3723, 5),
}


def load(name: str) -> Pomdp:
    return read_pomdp(DATA / f"{name}.POMDP")

"""The POMDP solver against SARSOP's figures, and what a hierarchy loses. See docs/pomdp.md."""

import sys

from benchmarks.pomdps import bounds, decompositions
from benchmarks.pomdps.models import DATA

if __name__ == "__main__":
    if not DATA.is_dir():
        sys.exit(f"pomdp: not run, since {DATA} is missing. Set ASSIST_DATA.")
    met = bounds.run()
    decompositions.run()
    sys.exit(0 if met else 1)

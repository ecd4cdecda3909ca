"""`assist solve`: bound the value of a POMDP, and save its policy."""

import json
import time
from collections.abc import Iterable
from math import inf
from pathlib import Path
from typing import Annotated

import typer

from assist_nodes.errors import InputError

_LEAVING = 0.1  # seconds kept back to print and exit
_LEAST = 0.05  # seconds of solving, even if reading took them all


def command(
    file: Annotated[Path, typer.Argument(help="A model in Cassandra's .POMDP format.")],
    seconds: Annotated[float, typer.Option(help="The time limit, start-up included.")] = 10.0,
    precision: Annotated[float, typer.Option(help="Stop once the bounds are this close.")] = 1e-3,
    horizon: Annotated[int | None, typer.Option(min=1, help="Plan for this many steps.")] = None,
    output: Annotated[Path | None, typer.Option(help="Write the policy here, as .alpha.")] = None,
    seed: Annotated[int, typer.Option(min=0, help="Seeds the random walks.")] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Solve a POMDP, and print bounds on its value at the initial belief."""
    began = time.monotonic() - time.process_time()
    if not (0 < seconds < inf and precision >= 0):
        raise InputError("--seconds needs a number above 0, and --precision one of 0 or more.")
    import numpy as np

    from assist_nodes.solvers.pomdp.cassandra.reader import read_pomdp
    from assist_nodes.solvers.pomdp.horizon import longest_horizon

    model = read_pomdp(file)
    if horizon is None and model.discount == 1:
        problem = "with a discount of 1 the total may be endless. Add a horizon: `--horizon 10`."
        raise InputError(problem, file=file)
    if horizon and horizon > (longest := longest_horizon(model.dynamics)):
        raise InputError(f"--horizon is at most {longest} for a model of this size.", file=file)
    if output:
        if output.resolve() == file.resolve():
            raise InputError("--output would overwrite the model. Name another file.", file=output)
        _write(output, "a", [])  # fail before the work, and leave an earlier policy as it is

    from assist_nodes.solvers.pomdp.solver import solve

    left = max(began + seconds - _LEAVING - time.monotonic(), _LEAST)
    rng = np.random.default_rng(seed)
    found = solve(model, rng=rng, seconds=left, precision=precision, horizon=horizon)
    spent = round(time.monotonic() - began, 3)
    if output:
        _write(output, "w", found.policy.alpha_text())
    if as_json:
        print(json.dumps({"lower": found.lower, "upper": found.upper, "seconds": spent}))
        return
    ending = "converged" if found.upper - found.lower <= precision else "stopped at the time limit"
    print(f"Lower bound   {found.lower:.4f}\nUpper bound   {found.upper:.4f}")
    print(f"First action  {model.actions[found.policy.action(model.start)]}")
    print(f"Seconds       {spent:.2f} ({ending})")


def _write(path: Path, mode: str, text: Iterable[str]) -> None:
    try:
        with path.open(mode, encoding="ascii") as stream:
            stream.writelines(text)
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror}.", file=path) from None

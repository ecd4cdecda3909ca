"""Does it help? Simulated residents under the example plan, beside two baselines.

docs/evidence.md gives the method. Try changes on another `--seed` than the default.
"""

import argparse
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from statistics import median

from threadpoolctl import threadpool_limits

from assist_nodes.careplan.loader import load_plan
from assist_nodes.careplan.model import CarePlan
from assist_nodes.pipeline.drive import Assistant
from assist_nodes.pipeline.loop import Loop
from assist_nodes.resources import CONFIG
from benchmarks.caring.baselines import Alarms, Timers
from benchmarks.caring.residents import RESIDENTS
from benchmarks.caring.trial import Figures, live, score

DAYS, SEED = 30, 9000
CONTESTANTS: dict[str, Callable[[CarePlan], Assistant]] = {
    "alarms": Alarms,
    "timers": Timers,
    "assistant": Loop,
}
_COLUMNS = {
    "Doses on time": ("on time", "doses"),
    "Doubles prompted": ("prompted doubles", "doubles"),
    "Tasks finished": ("finished", "tasks"),
    "Prompts needless": ("needless prompts", "prompts"),
    "Calls true": ("true calls",),
    "Calls false": ("false calls",),
    "Messages false": ("false messages",),
    "Exits missed": ("night exits missed", "night exits"),
    "Stoves missed": ("stoves missed", "stoves"),
}


def _row(resident: str, contestant: str, cells: list[str]) -> None:
    print(f"{resident:17}{contestant:10}" + "".join(f"{cell:>9}" for cell in cells), flush=True)


def _show(resident: str, contestant: str, figures: Figures) -> None:
    cells = ["/".join(str(figures.counts[key]) for key in keys) for keys in _COLUMNS.values()]
    _row(resident, contestant, cells)


def _explain(contestant: str, figures: Figures) -> None:
    print(f"{contestant}:")
    for title, by_rule in ("needless prompts", figures.needless), ("false calls", figures.false):
        print(f"  {title}:", ", ".join(f"{n} {rule}" for rule, n in by_rule.most_common()) or 0)
    for kind in ("night exits", "stoves"):
        waits = [minutes for of, minutes in figures.minutes if of == kind]
        after = (
            f", after {median(waits):.1f} min (median), {max(waits):.1f} at most" if waits else ""
        )
        unsensed = figures.counts[f"{kind} unsensed"]
        print(f"  {kind}: {len(waits)} called{after}; {unsensed} lost with a failed sensor")


def _meets_targets(totals: dict[str, Figures]) -> bool:
    """The alarms never call, so the better baseline for false calls is the one that does."""
    ours, alarms, timers = (totals[name].counts for name in ("assistant", "alarms", "timers"))
    most = {
        "needless prompts": min(alarms["needless prompts"], timers["needless prompts"]) / 2,
        "false calls": timers["false calls"] / 2,
        "night exits missed": 0,
        "stoves missed": 0,
        "prompted doubles": 0,
    }
    least = max(alarms["on time"], timers["on time"])
    checks = [(name, ours[name], f"at most {n:g}", ours[name] <= n) for name, n in most.items()]
    checks.append(("doses on time", ours["on time"], f"at least {least}", ours["on time"] >= least))
    for name, figure, target, met in checks:
        print(f"{name}: {figure} (target {target}){'' if met else '  MISSED'}")
    return all(met for *_, met in checks)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plan", type=Path, default=CONFIG / "care.yaml")
    parser.add_argument("--days", type=int, default=DAYS)
    parser.add_argument("--seed", type=int, default=SEED, help="The first resident's.")
    parser.add_argument("--only", choices=RESIDENTS, action="append")
    parser.add_argument("--hold", type=float, help="Other motion sensors' hold time, in seconds.")
    options = parser.parse_args()
    example, totals = load_plan(options.plan), {name: Figures() for name in CONTESTANTS}
    print(f"Simulated: {options.days} days for each resident")
    for words in zip(*(title.split(" ", 1) for title in _COLUMNS), strict=True):
        _row("", "", list(words))
    for seed, (resident, traits) in enumerate(RESIDENTS.items(), options.seed):
        if options.only and resident not in options.only:
            continue
        traits = replace(traits, motion_holds=options.hold or traits.motion_holds)
        home = example.home.model_copy(update={"pets": traits.has_pet})
        plan = example.model_copy(update={"home": home})
        for name, contestant in CONTESTANTS.items():
            with threadpool_limits(1):
                figures = score(live(plan, contestant(plan), traits, seed=seed, days=options.days))
            totals[name] += figures
            _show(resident, name, figures)
    for name, figures in totals.items():
        _show("all", name, figures)
    for name, figures in totals.items():
        _explain(name, figures)
    return int(not _meets_targets(totals))


if __name__ == "__main__":
    sys.exit(main())

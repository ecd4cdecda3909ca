"""Activity recognition on public data, beside the baselines and the targets.

`activities/` under ASSIST_DATA holds kasteren-a.csv and interweave/. ASSIST_HOMES holds CASAS
homes as text with six columns. See docs/recognition.md.
"""

import argparse
import os
import sys
from pathlib import Path
from statistics import fmean

from threadpoolctl import threadpool_limits

from assist_nodes.recognition.scoring import Score
from benchmarks import slips
from benchmarks.recognising.cold import cold_scores
from benchmarks.recognising.compare import OURS, Result, compare, month_training_seconds
from benchmarks.recognising.data import DataSet, load

PARTS = ("labelled", "cold", "slips")
LEAST_GAIN, MOST_SWITCHES, LEAST_INTERWEAVE = 8.0, 1.5, 82.0
MOST_MS, LEAST_SPEED_UP, MOST_TRAINING_S = 0.2, 20.0, 60.0


def _check(what: str, figure: float, *, least: float = -1e9, most: float = 1e9) -> bool:
    met = least <= figure <= most
    target = f"at most {most:g}" if most < 1e9 else f"at least {least:g}"
    print(f"{what}: {figure:.2f} (target {target}){'' if met else '  MISSED'}")
    return met


def _show(name: str, scores: dict[str, Score]) -> None:
    cells = (
        f"{k} {s.accuracy:.1f} / {s.macro_f1:.1f} / {s.switches:.2f}" for k, s in scores.items()
    )
    print(f"{name:11}", " | ".join(cells), flush=True)


def _labelled(long_logs: list[DataSet], people: list[DataSet], validate: bool) -> bool:
    print("Accuracy / macro-F1 / switches for each true one")
    results: dict[str, Result] = {}
    for data in (*long_logs, *people):
        results[data.name] = compare(data, floors=not validate)
        _show(data.name, results[data.name].scores)
    met = [
        _check(
            f"{data.name} accuracy",
            results[data.name].scores[OURS].accuracy,
            least=LEAST_INTERWEAVE,
        )
        for data in people
    ]
    if homes := [results[data.name] for data in long_logs]:
        gains = [one.scores[OURS].macro_f1 - one.best_f1 for one in homes]
        accuracy = fmean(one.scores[OURS].accuracy - one.best_accuracy for one in homes)
        busiest = max(long_logs, key=DataSet.rows_a_day)
        met += [
            _check("mean macro-F1 above the best baseline", fmean(gains), least=LEAST_GAIN),
            _check("least macro-F1 above the best baseline", min(gains), least=0),
            _check("mean accuracy above the best baseline", accuracy, least=0),
            _check(
                "most switches", max(r.scores[OURS].switches for r in homes), most=MOST_SWITCHES
            ),
            _check("slowest ms an event", max(r.seconds for r in homes) * 1000, most=MOST_MS),
            _check(
                "least speed-up on the forest",
                min(one.forest_seconds / one.seconds for one in homes),
                least=LEAST_SPEED_UP,
            ),
            _check(
                f"CPU seconds to train on 30 days like {busiest.name}'s",
                month_training_seconds(busiest),
                most=MOST_TRAINING_S,
            ),
        ]
    return all(met)


def _cold(homes: list[DataSet]) -> bool:
    print("Cold start, by the minute: accuracy / macro-F1 / switches for each true one")
    results = []
    for data in homes:
        results.append(cold_scores(data, adapt=True))
        _show(data.name, results[-1])
        print(f"{'':11} F1 of eating {results[-1]['library'].f1('eating'):.0f}")
    f1 = {name: fmean(one[name].macro_f1 for one in results) for name in results[0]}
    print(f"mean macro-F1 gained by Baum-Welch: {f1['Baum-Welch'] - f1['library']:.2f}")
    return _check(
        "mean macro-F1 above room and hour", f1["library"] - f1["room and hour"], least=0.01
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--homes", type=Path, default=os.environ.get("ASSIST_HOMES"))
    parser.add_argument("--only", choices=PARTS)
    parser.add_argument("--validate", action="store_true", help="Score within the training parts.")
    options = parser.parse_args()

    def found(what: str, paths: list[Path], hint: str) -> list[DataSet]:
        if not (paths := [path for path in paths if path.exists()]):
            print(f"SKIPPED {what}: not found; {hint}")
        return [load(path, validate=options.validate) for path in paths]

    files = sorted(options.homes.glob("*.txt")) if options.homes else []
    homes = found("the CASAS homes", files, "set ASSIST_HOMES")
    kasteren = found("kasteren-a", [slips.DATA / "kasteren-a.csv"], "set ASSIST_DATA")
    people = found("interweave", [slips.DATA / "interweave"], "set ASSIST_DATA")
    parts = {
        "labelled": lambda: _labelled([*kasteren, *homes], people, options.validate),
        "cold": lambda: not homes or _cold(homes),
        "slips": slips.run,
    }
    with threadpool_limits(1):
        met = [parts[name]() for name in ([options.only] if options.only else PARTS)]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())

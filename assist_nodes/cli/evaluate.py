"""`assist evaluate`: compare a model's answers with the labels of logs."""

from datetime import UTC
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from assist_nodes.cli.recognize import ModelFile, Timezone, note
from assist_nodes.errors import InputError
from assist_nodes.recognition.scoring import Score

if TYPE_CHECKING:
    from PIL.Image import Image


def command(
    model: ModelFile,
    logs: Annotated[list[Path], typer.Argument(help="Labelled logs that it did not learn from.")],
    picture: Annotated[Path | None, typer.Option(help="Draw a timeline in this PNG file.")] = None,
    timezone: Timezone = "",
) -> None:
    """Score a model on labelled logs, with a confusion matrix."""
    from assist_nodes.cli.recognising.answers import answers, zone_for
    from assist_nodes.cli.recognising.listener import clock_of
    from assist_nodes.logs.rows import read_rows
    from assist_nodes.recognition.labels import Spellings
    from assist_nodes.recognition.picture import Moment, draw_timeline
    from assist_nodes.recognition.store import load_model

    if picture and picture.suffix.lower() != ".png":
        raise InputError("the picture is a PNG, so end its name with .png", file=picture)
    recogniser = load_model(model)
    zone, spelling = zone_for(recogniser, timezone), Spellings(*recogniser.activities)
    timelines = []
    for path in logs:
        rows = read_rows(path, zone or UTC, note)
        guesses = answers(recogniser, path, rows, zone, note)
        timelines.append(
            [
                Moment(clock_of(row, zone), spelling(row.activity), guess.activity)
                for row, guess in zip(rows, guesses, strict=True)
            ]
        )
    truth = [moment.label for one in timelines for moment in one]
    if set(truth) <= {spelling("")}:
        raise InputError("no row has an activity to compare with; add the column `activity`")
    print("\n".join(_report(Score(truth, [m.answer for one in timelines for m in one]))))
    if picture:
        _save(draw_timeline(timelines), picture)


def _report(score: Score) -> list[str]:
    names = sorted(score.true | score.said)
    side, cell = max(map(len, names)), len(str(max(len(names), *score.confusion.values()))) + 1
    numbers = "".join(f"{number:{cell}}" for number in range(1, len(names) + 1))
    lines = [
        f"{score.true.total():,} rows: accuracy {score.accuracy:.1f}, "
        f"macro-F1 {score.macro_f1:.1f}, switches {score.switches:.2f} times the labels'",
        "",
        "Each line is a label, and each numbered column an answer.",
        f"{'':{side + 4}}{'F1':>4} {numbers}",
    ]
    for number, name in enumerate(names, 1):
        counts = "".join(f"{score.confusion[name, said] or '.':>{cell}}" for said in names)
        lines.append(f"{number:3} {name:{side}}{score.f1(name):4.0f} {counts}")
    return lines


def _save(image: "Image", path: Path) -> None:
    try:
        image.save(path)
    except OSError as error:
        raise InputError(f"the picture cannot be written: {error.strerror}", file=path) from None

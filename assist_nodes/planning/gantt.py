"""A plan as a Gantt picture: a row for each run of work, and for each wait."""

from io import BytesIO
from itertools import cycle, groupby

from PIL import Image, ImageDraw, ImageFont

from assist_nodes.events.base import MINUTE
from assist_nodes.planning.named import clock
from assist_nodes.planning.planner import Entry, Plan

# Paul Tol's muted colours, which readers with colour blindness can tell apart.
_COLOURS = (
    *("#332288", "#cc6677", "#117733", "#999933", "#44aa99"),
    *("#882255", "#88ccee", "#aa4499", "#ddcc77"),
)
_ROW, _MARGIN, _CHART, _TOP = 24, 16, 760, 62
_LONGEST_LABEL = 60
_TICKS = 12


def draw(plan: Plan) -> bytes:
    """The bytes of a PNG file."""
    rows, font = _rows(plan), ImageFont.load_default(14)
    labels = [f"{row.task}: {row.name}"[:_LONGEST_LABEL] for row in rows]
    rooms = [row.room[:_LONGEST_LABEL] for row in rows]
    left = 2 * _MARGIN + round(max(map(font.getlength, labels), default=0))
    right, bottom = left + _CHART, _TOP + _ROW * len(rows)
    width = right + 2 * _MARGIN + round(max(map(font.getlength, rooms), default=0))
    image = Image.new("RGB", (width, bottom + _MARGIN), "white")
    pen, scale = ImageDraw.Draw(image), _CHART / max(plan.seconds, MINUTE)
    title = f"The plan takes {clock(plan.seconds)}. Filled bars are work, and hollow ones waits."
    pen.text((_MARGIN, 10), title, "black", font)
    pen.text((left - _MARGIN, _TOP - 8), "minutes", "dimgray", font, anchor="rs")
    for minute in _ticks(plan.seconds / MINUTE):
        x = left + minute * MINUTE * scale
        pen.line((x, _TOP - 4, x, bottom), "gainsboro")
        pen.text((x, _TOP - 8), str(minute), "dimgray", font, anchor="ms")
    colours = dict(zip(dict.fromkeys(row.task for row in rows), cycle(_COLOURS)))
    for number, (row, label, room) in enumerate(zip(rows, labels, rooms, strict=True)):
        y, x, colour = _TOP + _ROW * (number + 0.5), left + row.start * scale, colours[row.task]
        pen.text((_MARGIN, y), label, "dimgray" if row.wait else "black", font, anchor="lm")
        bar = (x, y - 8, x + max(row.seconds * scale, 2), y + 8)
        pen.rectangle(bar, "white" if row.wait else colour, colour, width=2 if row.wait else 0)
        pen.text((right + _MARGIN, y), room, "dimgray", font, anchor="lm")
    image.save(png := BytesIO(), "PNG")
    return png.getvalue()


def _rows(plan: Plan) -> list[Entry]:
    rows = []
    for (_, part, wait), run in groupby(plan.entries, lambda one: (one.task, one.part, one.wait)):
        first, *rest = run
        if wait:
            rows += [first, *rest]
        else:
            last = rest[-1] if rest else first
            rows.append(first._replace(name=part, seconds=last.start + last.seconds - first.start))
    return rows


def _ticks(minutes: float) -> range:
    steps = (step * 10**power for power in range(9) for step in (1, 2, 5))
    return range(0, int(minutes) + 1, next(step for step in steps if minutes <= step * _TICKS))

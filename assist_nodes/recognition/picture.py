"""A timeline of labels and answers, one strip a day."""

from collections.abc import Iterable, Sequence
from colorsys import hsv_to_rgb
from datetime import datetime
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from assist_nodes.recognition.changes import OTHER

MOST_DAYS = 62

_LEFT, _TOP, _WIDTH, _BAR, _STRIP = 110, 50, 1440, 14, 38
_KEY_WIDTH, _KEY_HEIGHT = 240, 22


class Moment(NamedTuple):
    clock: datetime
    label: str
    answer: str


def draw_timeline(logs: Iterable[Sequence[Moment]]) -> Image.Image:
    """Each mark lasts until the next of its day. Days past `MOST_DAYS` are left out."""
    days: dict[tuple[int, str], list[Moment]] = {}
    for number, log in enumerate(logs):
        for moment in log:
            days.setdefault((number, f"{moment.clock:%Y-%m-%d}"), []).append(moment)
    shown = list(days.items())[:MOST_DAYS]
    names = sorted({name for _, day in shown for moment in day for name in moment[1:]})
    colours = {name: _colour(place) for place, name in enumerate(names)} | {OTHER: (220, 220, 220)}
    across, bottom = _WIDTH // _KEY_WIDTH, _TOP + _STRIP * len(shown)
    height = bottom + _KEY_HEIGHT * (len(names) // across + 2)
    image = Image.new("RGB", (_LEFT + _WIDTH + 20, height), "white")
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(14)

    title = "Upper bar: the label. Lower bar: the answer."
    pen.text((_LEFT, 6), title + f" {len(shown)} of {len(days)} days.", "black", font)
    first = min(moment.clock.hour for _, day in shown for moment in day)
    hours = max(moment.clock.hour for _, day in shown for moment in day) + 1 - first
    for hour in range(hours):
        pen.text((_LEFT + _WIDTH * hour / hours, _TOP - 20), f"{first + hour:02}", "black", font)
    for row, ((_, date), day) in enumerate(shown):
        top = _TOP + _STRIP * row
        pen.text((10, top + 6), date, "black", font)
        places = [_LEFT + _WIDTH * (_hour(moment.clock) - first) / hours for moment in day]
        for moment, left, right in zip(day, places, [*places[1:], places[-1]], strict=True):
            for bar, name in enumerate(moment[1:]):
                upper = top + bar * (_BAR + 2)
                pen.rectangle((left, upper, max(left, right), upper + _BAR), colours[name])
    for place, name in enumerate(names):
        left = _LEFT + _KEY_WIDTH * (place % across)
        top = bottom + 10 + _KEY_HEIGHT * (place // across)
        pen.rectangle((left, top, left + _BAR, top + _BAR), colours[name])
        pen.text((left + _BAR + 6, top), " ".join(name.split())[:28], "black", font)
    return image


def _hour(clock: datetime) -> float:
    return clock.hour + clock.minute / 60 + clock.second / 3600


def _colour(place: int) -> tuple[int, int, int]:
    """Steps of the golden ratio keep neighbouring hues far apart."""
    shades = hsv_to_rgb(place * 0.618 % 1, (0.85, 0.5)[place % 2], (0.95, 0.75, 0.55)[place % 3])
    red, green, blue = (round(255 * shade) for shade in shades)
    return red, green, blue

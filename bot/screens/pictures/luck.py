"""A graph of a player's net chips, against what their play should bring."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count, pairwise
from math import ceil, dist, floor

from PIL import Image, ImageDraw

from bot.screens.pictures.drawing import BACKGROUND, LIGHT_INK, Point, font, png

# Pillow does not smooth lines, so the graph is drawn at twice its size and then reduced.
# Lengths here are in the pixels of the larger drawing.
_SCALE = 2
_WIDTH, _HEIGHT = 1440, 880
_MARGIN = 52
_FIGURE_SIZE = 52
_FIGURE_GAP = 22
_DASH = 26

_ACTUAL = "#ffc53d"
_EXPECTED = "#8fd0ff"
_BAND = "#33445a"
_GRID = "#50555f"
_ZERO = "#a4a9b3"

# Languages write numbers with no-break spaces and a minus sign that the font lacks.
_IN_FONT = str.maketrans({"\u00a0": " ", "\u202f": " ", "\u2009": " ", "\u2212": "-"})


@dataclass(frozen=True, kw_only=True)
class _Axes:
    left: float
    rounds: int
    lowest: int
    highest: int

    def point(self, played: int, chips: float) -> Point:
        right, top, bottom = _WIDTH - 1.5 * _MARGIN, _MARGIN, _HEIGHT - 2 * _MARGIN
        across = played / self.rounds
        up = (chips - self.lowest) / (self.highest - self.lowest)
        return self.left + across * (right - self.left), bottom - up * (bottom - top)

    def line(self, chips: Sequence[float]) -> list[Point]:
        return [self.point(played, net) for played, net in enumerate(chips)]


def draw(
    actual: Sequence[float],
    expected: Sequence[float],
    label: Callable[[float], str],
    spread: Sequence[float] | None = None,
) -> bytes:
    """The player's chips as a solid line, and the expectation as a dashed one.

    Item n of each sequence is the running figure after n rounds, so the first is 0.
    `spread` is the standard deviation: ordinary luck, two of them either way, is shaded.
    `label` writes a whole number of chips for the axis, in digits and signs only.
    """
    band = list(zip(expected, spread, strict=True)) if spread else []
    upper = [mean + 2 * deviation for mean, deviation in band]
    lower = [mean - 2 * deviation for mean, deviation in band]
    shown = [0, *actual, *expected, *upper, *lower]
    ticks = _ticks(min(shown), max(shown))
    figures = {chips: label(chips).translate(_IN_FONT) for chips in ticks}
    lettering = font(_FIGURE_SIZE)
    left = 2 * _FIGURE_GAP + max(map(lettering.getlength, figures.values()))
    axes = _Axes(left=left, rounds=max(len(actual) - 1, 1), lowest=ticks[0], highest=ticks[-1])

    image = Image.new("RGB", (_WIDTH, _HEIGHT), BACKGROUND)
    pen = ImageDraw.Draw(image)
    if band:
        pen.polygon(axes.line(upper) + axes.line(lower)[::-1], _BAND)
    for chips, figure in figures.items():
        x, y = axes.point(0, chips)
        pen.line([(x, y), axes.point(axes.rounds, chips)], _GRID if chips else _ZERO, 2)
        pen.text((x - _FIGURE_GAP, y), figure, LIGHT_INK, lettering, anchor="rm")
    for played in range(0, axes.rounds + 1, _step(axes.rounds)):
        x, y = axes.point(played, axes.lowest)
        pen.text((x, y + 1.5 * _FIGURE_GAP), str(played), _ZERO, lettering, anchor="mt")
    _dashed(pen, axes.line(expected))
    path = axes.line(actual)
    pen.line(path, _ACTUAL, 9, joint="curve")
    pen.circle(path[-1], 14, _ACTUAL)
    return png(image.reduce(_SCALE))


def _step(span: float) -> int:
    """The smallest of 1, 2, 5, 10, 20 and so on that covers the span in five steps."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(step for step in steps if 5 * step >= span))


def _ticks(lowest: float, highest: float) -> range:
    """Round figures that enclose both, and at least two of them."""
    if lowest == highest:
        lowest, highest = lowest - 1, highest + 1
    step = _step(highest - lowest)
    return range(floor(lowest / step) * step, ceil(highest / step) * step + 1, step)


def _dashed(pen: ImageDraw.ImageDraw, path: list[Point]) -> None:
    """Dots the path closely, leaving a gap after each dash's length."""
    travelled = 0.0
    for (x0, y0), (x1, y1) in pairwise(path):
        length = dist((x0, y0), (x1, y1))
        for along in range(ceil(length)):
            if (travelled + along) % (2 * _DASH) < _DASH:
                part = along / length
                pen.circle((x0 + part * (x1 - x0), y0 + part * (y1 - y0)), 3.5, _EXPECTED)
        travelled += length

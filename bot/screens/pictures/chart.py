"""The strategy chart as a picture. Its letters say everything, and colour only repeats them."""

from functools import cache

from PIL import Image, ImageDraw

from bot.screens.chart_cells import letters, merged
from bot.screens.pictures.drawing import BACKGROUND, DARK_INK, LIGHT_INK, font, png
from engine import Move
from engine.odds.chart import UPCARDS, Chart

# Tints of Okabe and Ito's palette, which stays distinct under the common colour blindnesses.
_FILLS = {
    Move.HIT: "#f4f4f4",
    Move.STAND: "#f0d83c",
    Move.DOUBLE: "#6cc0f0",
    Move.SPLIT: "#2fae8a",
    Move.SURRENDER: "#e8762c",
}
# In pixels. The picture is 720 wide: twice a small phone's screen.
_MARGIN = 12
_LABEL_WIDTH = 96
_CELL_WIDTH = 60
_ROW_HEIGHT = 36
_SECTION_GAP = 16
_GRID_LINE = 2


def draw(chart: Chart) -> bytes:
    """Hard totals, soft totals and pairs, each under a row of the dealer's upcards."""
    sections = merged(chart).values()
    height = sum((1 + len(rows)) * _ROW_HEIGHT + _SECTION_GAP for rows in sections) + _MARGIN
    width = 2 * _MARGIN + _LABEL_WIDTH + len(UPCARDS) * _CELL_WIDTH
    image = Image.new("RGB", (width, height), BACKGROUND)
    lefts = {up: _MARGIN + _LABEL_WIDTH + n * _CELL_WIDTH for n, up in enumerate(UPCARDS)}
    cell = cache(_cell)  # Lettering is the slow part, and most cells are alike.
    top = _MARGIN
    for rows in sections:
        for upcard, left in lefts.items():
            image.paste(cell(upcard), (left, top))
        for label, row in rows.items():
            top += _ROW_HEIGHT
            image.paste(cell(label, width=_LABEL_WIDTH), (_MARGIN, top))
            for upcard, advice in row.items():
                image.paste(cell(letters(advice), advice[0]), (lefts[upcard], top))
        top += _ROW_HEIGHT + _SECTION_GAP
    return png(image)


def _cell(text: str, move: Move | None = None, width: int = _CELL_WIDTH) -> Image.Image:
    """A cell in its move's colour or, with no move, a heading."""
    fill, ink = (_FILLS[move], DARK_INK) if move else (BACKGROUND, LIGHT_INK)
    cell = Image.new("RGB", (width - _GRID_LINE, _ROW_HEIGHT - _GRID_LINE), fill)
    centre = (cell.width / 2, cell.height / 2)
    ImageDraw.Draw(cell).text(centre, text, ink, font(28), anchor="mm", stroke_width=0.6)
    return cell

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
_DEALER_BAND = "#4a5160"
_CARD_BACK = "#c8453b"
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
        image.paste(_dealers_cards(), (_MARGIN, top))
        for upcard, left in lefts.items():
            image.paste(cell(upcard, _DEALER_BAND), (left, top))
        for label, row in rows.items():
            top += _ROW_HEIGHT
            image.paste(cell(label, BACKGROUND, width=_LABEL_WIDTH), (_MARGIN, top))
            for upcard, advice in row.items():
                image.paste(
                    cell(letters(advice), _FILLS[advice[0]], DARK_INK), (lefts[upcard], top)
                )
        top += _ROW_HEIGHT + _SECTION_GAP
    return png(image)


def _dealers_cards() -> Image.Image:
    """One card down, one up, and an arrow: a sign without words that this row is the dealer's."""
    corner = _cell("", _DEALER_BAND, width=_LABEL_WIDTH)
    pen = ImageDraw.Draw(corner)
    pen.rounded_rectangle((10, 3, 31, 30), 3, _CARD_BACK, LIGHT_INK, 2)
    pen.rounded_rectangle((35, 3, 56, 30), 3, LIGHT_INK)
    pen.regular_polygon((46, 17, 8), 4, 45, _CARD_BACK)
    pen.regular_polygon((73, 17, 10), 3, -90, LIGHT_INK)
    return corner


def _cell(text: str, fill: str, ink: str = LIGHT_INK, width: int = _CELL_WIDTH) -> Image.Image:
    cell = Image.new("RGB", (width - _GRID_LINE, _ROW_HEIGHT - _GRID_LINE), fill)
    centre = (cell.width / 2, cell.height / 2)
    ImageDraw.Draw(cell).text(centre, text, ink, font(28), anchor="mm", stroke_width=0.6)
    return cell

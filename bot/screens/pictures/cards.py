"""Playing cards to upload as emoji.

An emoji is shown about 22 pixels high, so a card has one large rank and one large suit.
"""

from math import cos, sin, tau

from PIL import Image, ImageDraw, ImageOps

from bot.screens.pictures.drawing import DARK_INK, Point, font, png

_SIZE = 128
# Pillow does not smooth the edges of shapes, so a card is drawn larger and then reduced.
_SCALE = 3
_RED = "#d40f22"
_BLUE = "#2456c4"
_EDGE = "#70757f"  # Keeps a white card apart from a white page.
_COLOURS = {"♤": DARK_INK, "♡": _RED, "♧": DARK_INK, "♢": _RED}

# Left, top, right and bottom, in the pixels of the finished picture.
_CARD = (11, 0, 117, 128)
_RANK = (20, 9, 108, 70)
_SUIT = (62, 74, 110, 122)
_PATTERN = (21, 10, 107, 118)


def face(value: str, suit: str) -> bytes:
    """`face("Q", "♡")`"""
    card = _blank_card()
    card.paste(_COLOURS[suit], *_fitted(_rank_mask(value), _RANK))
    card.paste(_COLOURS[suit], *_fitted(_suit_mask(suit), _SUIT))
    return png(card.reduce(_SCALE))


def back() -> bytes:
    left, top, right, bottom = _scaled(_PATTERN)
    width, height = right - left, bottom - top
    pattern = Image.new("RGB", (width, height), _BLUE)
    pen = ImageDraw.Draw(pattern)
    for x in range(-2 * width, 2 * width, width // 3):
        pen.line((x, 0, x + width, height), "#a9c3ff", 3 * _SCALE)
        pen.line((x, height, x + width, 0), "#a9c3ff", 3 * _SCALE)
    card = _blank_card()
    card.paste(pattern, (left, top))
    return png(card.reduce(_SCALE))


def _blank_card() -> Image.Image:
    card = Image.new("RGBA", (_SIZE * _SCALE, _SIZE * _SCALE))
    ImageDraw.Draw(card).rounded_rectangle(_scaled(_CARD), 13 * _SCALE, "white", _EDGE, 3 * _SCALE)
    return card


def _scaled(box: tuple[int, ...]) -> list[int]:
    return [side * _SCALE for side in box]


def _fitted(mask: Image.Image, box: tuple[int, ...]) -> tuple[tuple[int, int], Image.Image]:
    """The box's top left corner, and the mask made as large as fits in the box."""
    left, top, right, bottom = _scaled(box)
    return (left, top), ImageOps.contain(mask, (right - left, bottom - top))


def _rank_mask(value: str) -> Image.Image:
    mask = Image.new("L", (320, 260))
    pen = ImageDraw.Draw(mask)
    pen.text((160, 120), value, "white", font(200), anchor="mm", stroke_width=7)
    return mask.crop(mask.getbbox())


def _suit_mask(suit: str) -> Image.Image:
    mask = Image.new("L", (200, 200))
    pen = ImageDraw.Draw(mask)
    stem = [(100, 100), (90, 165), (66, 200), (134, 200), (110, 165)]
    match suit:
        case "♡":
            pen.polygon(_heart(lobes=8, tip=196), "white")
        case "♢":
            pen.polygon([(100, 0), (182, 100), (100, 200), (18, 100)], "white")
        case "♤":
            pen.polygon(_heart(lobes=164, tip=0, width=176), "white")
            pen.polygon(stem, "white")
        case "♧":
            for centre in (100, 43), (43, 122), (157, 122):
                pen.circle(centre, 43, "white")
            pen.polygon([(100, 50), (150, 124), (50, 124)], "white")
            pen.polygon(stem, "white")
    return mask


def _heart(*, lobes: int, tip: int, width: int = 200) -> list[Point]:
    """The classic heart curve between two heights. Upside down, it is a spade's blade."""
    outline = []
    for angle in (tau * step / 90 for step in range(90)):
        # This runs from -17 at the tip to 12 at the top of the lobes.
        rise = 13 * cos(angle) - 5 * cos(2 * angle) - 2 * cos(3 * angle) - cos(4 * angle)
        outline.append((100 + width / 2 * sin(angle) ** 3, tip + (lobes - tip) * (rise + 17) / 29))
    return outline

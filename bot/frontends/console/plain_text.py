"""Text for a terminal that does not speak Unicode."""

import re
import unicodedata

from bot.screens.cards import HIDDEN_EMOJI, SUIT_EMOJI
from engine.cards import SUIT_LETTERS

_SIGNS = str.maketrans(
    dict(zip("┌┐└┘─│·•›–—−’‘ʼ«»„“”×", '++++-||*>---\'\'\'"""""x', strict=True))
    | SUIT_LETTERS
    | {emoji[0]: SUIT_LETTERS[suit] for suit, emoji in SUIT_EMOJI.items()}
    | {HIDDEN_EMOJI: "?", "🟩": "+", "⬛": "x", "✅": "+", "❌": "x"}
)
# Letters that are more than a Latin letter with an accent.
_LETTERS = dict(
    pair.split(":")
    for pair in (
        *("ß:ss", "ı:i", "đ:d", "œ:oe", "æ:ae", "ø:o", "ł:l", "а:a", "б:b", "в:v", "г:g", "ґ:g"),
        *("д:d", "е:e", "є:ye", "ж:zh", "з:z", "и:i", "і:i", "к:k", "л:l", "м:m", "н:n", "о:o"),
        *("п:p", "р:r", "с:s", "т:t", "у:u", "ф:f", "х:kh", "ц:ts", "ч:ch", "ш:sh", "щ:shch"),
        *("ъ:", "ы:y", "ь:", "э:e", "ю:yu", "я:ya"),
    )
)
_BEYOND_ASCII = re.compile(r"([^\x00-\x7f])( ?)")


def encodable(text: str, encoding: str) -> str:
    """Letters that the encoding lacks are spelt in Latin ones, and emoji are left out."""

    def replace(found: re.Match[str]) -> str:
        character, space = found.groups()
        if character.encode(encoding, "ignore"):
            return found[0]
        if unicodedata.category(character) == "So":
            return ""
        return "".join(map(_latin, unicodedata.normalize("NFKD", character))) + space

    return _BEYOND_ASCII.sub(replace, text.translate(_SIGNS))


def _latin(character: str) -> str:
    if character.isascii():
        return character
    spelt = _LETTERS.get(character.lower(), "?" if character.isalpha() else "")
    return spelt.capitalize() if character.isupper() else spelt

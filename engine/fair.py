"""The shuffle that a player can check. docs/fairness.md defines these bytes, for ever."""

import hashlib
import hmac
import re
from collections.abc import Sequence
from functools import lru_cache

from engine.cards import Deck
from engine.rules import RuleError

SECRET_BYTES = 32
DEFAULT_PHRASE = "twenty-one"


def commitment(secret: bytes) -> str:
    """The hash that is shown before a bet."""
    return hashlib.sha256(secret).hexdigest()


def check_phrase(phrase: str) -> None:
    if not re.fullmatch(r"[A-Za-z0-9_-]{1,32}", phrase):
        raise RuleError("A phrase is 1 to 32 letters (A to Z), digits, hyphens or underscores.")


class FairDeck(Deck):
    """A shoe whose order is fixed by the house's secret and each seat's phrase."""

    def __init__(self, secret: bytes, phrases: Sequence[str], decks: int = 1) -> None:
        super().__init__(decks)
        self._secret = bytes(secret)
        self._phrase = ",".join(phrases).encode()
        self._dealt = 0

    def _pick(self, left: int) -> int:
        self._dealt += 1
        return _place(self._secret, self._phrase, self._dealt - 1, left)


@lru_cache(maxsize=3000)  # A stored round is dealt again for each of its moves.
def _place(secret: bytes, phrase: bytes, card: int, left: int) -> int:
    digest = hmac.digest(secret, b"%s:%d" % (phrase, card), "sha256")
    # The remainder of 256 bits is uniform to within one part in 2**247.
    return int.from_bytes(digest) % left

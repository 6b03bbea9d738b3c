"""Amounts of chips, and bets."""

import re
from collections.abc import Collection
from fractions import Fraction
from functools import cache
from math import floor

from bot.casino.parsing.numbers import MULTIPLES, amount_readings, number_readings
from bot.casino.parsing.words import listed, meanings, plain, squeezed
from bot.screens import parsing as say
from bot.screens.language import Chips, Language
from bot.screens.notice import Refusal
from engine.people import TENTHS

_MOST_DIGITS = 17  # As tenths, any such amount fits the database's integers.
_TOO_LARGE = 10**_MOST_DIGITS
_PERCENTAGE = re.compile(r"([0-9.,]{0,9}[0-9]) ?%|% ?([0-9.,]{0,9}[0-9])")
# The part of a player's chips that each word bets. None is the table's minimum.
_SHARES = {say.ALL: Fraction(1), say.MAX: Fraction(1), say.HALF: Fraction(1, 2), say.MIN: None}


def whole_chips(text: str, language: Language) -> int:
    """It may be negative."""
    amount = _amount(text, language)
    if amount.denominator != 1:
        raise Refusal(say.NOT_WHOLE)
    return int(amount)


def tenths(text: str, language: Language) -> int:
    """An amount that may have a fraction, in tenths of a chip. It may be negative."""
    amount = _amount(text, language) * TENTHS
    if amount.denominator != 1:
        raise Refusal(say.TOO_FINE)
    return int(amount)


def bet(text: str, language: Language, *, affordable: int, least: int, most: int) -> int:
    """Whole chips within the limits. A number may be more than the player can afford."""
    limits = {"least": least, "most": most}
    if _is_digits(text):
        amount: Fraction | int = int(text)
    elif shares := _shares(text := plain(text), language):
        if not all(share is None or 0 < share <= 1 for share in shares):
            raise Refusal(say.NOT_A_SHARE, **limits)
        bets = {least if s is None else min(floor(affordable * s), most) for s in shares}
        if (amount := _only_bet(bets, limits)) < least:
            raise Refusal(say.SHARE_TOO_SMALL, amount=amount, **limits)
    else:
        amount = _only_bet(amount_readings(text, language), limits)
    if amount < least:
        raise Refusal(say.BET_TOO_SMALL, **limits)
    if amount > most:
        raise Refusal(say.BET_TOO_LARGE, **limits)
    if amount.denominator != 1:
        raise Refusal(say.BET_NOT_WHOLE, **limits)
    return int(amount)


class _Words(frozenset[str]):
    def __contains__(self, word: object) -> bool:
        return super().__contains__(plain(str(word)).rstrip("."))


@cache
def amount_words(language: Language) -> Collection[str]:
    """The words that may continue an amount. `in` ignores their case and accents."""
    words = ["%"]
    for suffixes in (*MULTIPLES, say.CHIPS):
        words += (word for suffix in listed(suffixes, language) for word in suffix.split())
    for phrase in meanings(_SHARES, language):
        words += phrase.split()[1:]
    return _Words(words)


def _is_digits(text: str) -> bool:
    return text.isdecimal() and len(text) <= _MOST_DIGITS


def _amount(text: str, language: Language) -> Fraction | int:
    if _is_digits(text):
        return int(text)
    if not (readings := amount_readings(plain(text), language)):
        raise Refusal(say.NOT_AN_AMOUNT)
    if max(map(abs, readings)) >= _TOO_LARGE:
        raise Refusal(say.TOO_LARGE)
    if len(readings) > 1:
        raise Refusal(say.TWO_AMOUNTS, **_extremes(readings))
    return readings[0]


def _only_bet(readings: Collection[Fraction | int], limits: dict[str, int]) -> Fraction | int:
    if len(readings) == 1:
        return min(readings)
    if readings and all(0 <= reading < _TOO_LARGE for reading in readings):
        raise Refusal(say.TWO_BETS, **_extremes(readings), **limits)
    raise Refusal(say.NOT_A_BET, **limits)


def _extremes(readings: Collection[Fraction | int]) -> dict[str, Chips]:
    return {"smaller": Chips(min(readings) * TENTHS), "larger": Chips(max(readings) * TENTHS)}


def _shares(text: str, language: Language) -> Collection[Fraction | None]:
    if match := _PERCENTAGE.fullmatch(text):
        return [percent / 100 for percent in number_readings(match[1] or match[2])]
    return _share_words(language).get(squeezed(text), ())


@cache
def _share_words(language: Language) -> dict[str, set[Fraction | None]]:
    return {squeezed(word): shares for word, shares in meanings(_SHARES, language).items()}

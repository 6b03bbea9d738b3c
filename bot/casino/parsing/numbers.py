"""Every value that a written number can have, whichever country's separators it uses."""

import re
from fractions import Fraction
from functools import cache

from bot.casino.parsing.words import listed, meanings
from bot.screens import parsing as say
from bot.screens.language import Language

LONGEST_TEXT = 64
MULTIPLES = {say.THOUSAND: 10**3, say.MILLION: 10**6, say.BILLION: 10**9}

_AMOUNT = re.compile(
    r"(?P<sign>[-+]?) ?(?:(?:r?\$|rp|[€£₽₴₺₫]) ?)?"
    r"(?P<digits>[.,]?[0-9](?:[0-9., _']*[0-9])?)(?P<suffix>[^0-9]*?) ?[$€£₽₴₺₫]?"
)
_GROUPED = (
    r"[1-9][0-9]{0,2}(?:[, _'][0-9]{3})+(?:\.(?P<fraction>[0-9]+))?",
    r"[1-9][0-9]{0,2}(?:[. _'][0-9]{3})+(?:,(?P<fraction>[0-9]+))?",
    r"[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}(?:\.(?P<fraction>[0-9]+))?",  # India's 1,00,000.
)
# 10,0000 is a slip of the finger, and not ten.
_UNGROUPED = r"[0-9]*(?:(?:\.|,(?![0-9]+000$))(?P<fraction>[0-9]+))?"
_FORMS = [re.compile(form) for form in (*_GROUPED, _UNGROUPED)]
_THREE_PLACES = re.compile(r"[1-9][0-9]*[.,][0-9]{3}")


def number_readings(digits: str, *, multiplied: bool = False) -> set[Fraction]:
    """1,500 and 1.500 are thousands, unless a multiple such as k follows. Then they are either."""
    if _THREE_PLACES.fullmatch(digits):
        thousands = Fraction(digits[:-4] + digits[-3:])
        either = multiplied or thousands >= 10**6
        return {thousands, thousands / 1000} if either else {thousands}
    for form in _FORMS:
        if match := form.fullmatch(digits):
            places = len(match["fraction"] or "")
            return {Fraction(int(re.sub("[^0-9]", "", digits)), 10**places)}
    return set()


def amount_readings(text: str, language: Language) -> list[Fraction]:
    """What a plain text such as "1,5k chips" can mean, smallest first."""
    if len(text) > 2 and min(_suffixes(language).get(text, [1])) > 1:
        text = f"1{text}"  # Spanish says "a thousand" in one word.
    if len(text) > LONGEST_TEXT or not (match := _AMOUNT.fullmatch(text)):
        return []
    sign = -1 if match["sign"] == "-" else 1
    multiples = _suffixes(language).get(re.sub("[ .]", "", match["suffix"]), ())
    return sorted(
        {
            sign * number * multiple
            for multiple in multiples
            for number in number_readings(match["digits"], multiplied=multiple > 1)
        }
    )


@cache
def _suffixes(language: Language) -> dict[str, set[int]]:
    """Whatever may follow the digits, without its spaces, and what it multiplies them by."""
    suffixes: dict[str, set[int]] = {}
    for word, multiples in (meanings(MULTIPLES, language) | {"": {1}}).items():
        for chips in ("", *listed(say.CHIPS, language)):
            suffixes.setdefault(re.sub("[ .]", "", word + chips), set()).update(multiples)
    return suffixes

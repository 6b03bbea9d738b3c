"""Lengths of time, such as "3 days" or "1h30m"."""

import re
import unicodedata
from collections.abc import Iterable
from fractions import Fraction
from functools import cache

from bot.casino.parsing.numbers import LONGEST_TEXT, number_readings
from bot.casino.parsing.words import listed, meanings, plain
from bot.screens import parsing as say
from bot.screens.language import ENGLISH, Language
from bot.screens.notice import Refusal

_DAY = 86400
_SECONDS = {
    "second": 1,
    "minute": 60,
    "hour": 3600,
    "day": _DAY,
    "week": 7 * _DAY,
    "month": 30 * _DAY,
    "year": 365 * _DAY,
}
_UNITS = {
    say.SECONDS: "second",
    say.MINUTES: "minute",
    say.HOURS: "hour",
    say.DAYS: "day",
    say.WEEKS: "week",
    say.MONTHS: "month",
    say.YEARS: "year",
}
_LETTER = r"[^\W\d_]"
_LONE_M = ("m", "м")
_CAPITAL_M = re.compile(f"(?<!{_LETTER})[MМ](?!{_LETTER})")
_HOURS_AND_MINUTES = re.compile("([0-9]h[0-5][0-9])$")  # As in 1h30.
_USUAL_MONTHS = (18, 24, 36)  # And anything up to 12.


def seconds(text: str, language: Language, *, months: bool = True) -> int:
    """Where no length can be as long as `months`, a bare m is minutes without question."""
    capital_m = bool(_CAPITAL_M.search(unicodedata.normalize("NFKC", text)))
    parts = _parts(plain(text), language)
    total, previous = Fraction(0), ""
    for place, (count, word) in enumerate(parts, 1):
        units = _units(language)[word]
        if months and word in _LONE_M and previous != "hour":
            usual = (count <= 12 or count in _USUAL_MONTHS) and previous != "day"
            if usual or capital_m or previous == "year" or place < len(parts):
                units = units | {"month"}
        previous, *longer = sorted(units, key=_SECONDS.__getitem__)
        if longer:
            raise Refusal(
                say.TWO_LENGTHS,
                shorter=say.Length(count=float(count), unit=previous),
                longer=say.Length(count=float(count), unit=longer[-1]),
            )
        total += count * _SECONDS[previous]
    return int(total)


def _parts(text: str, language: Language) -> list[tuple[Fraction, str]]:
    """Each count, with the word for its unit."""
    first, _, rest = text.partition(" ")
    text = _HOURS_AND_MINUTES.sub(r"\1min", rest if first in listed(say.FOR, language) else text)
    if len(text) > 2 and text in _units(language) and text not in _units(ENGLISH):
        return [(Fraction(1), text)]  # Russian says "a week" in one word.
    if not 0 < len(text) <= LONGEST_TEXT:
        raise Refusal(say.NOT_A_LENGTH)
    parts = []
    while text:
        match = _part(language).match(text)
        if not match or len(counts := number_readings(match["count"] or "1")) != 1:
            raise Refusal(say.NOT_A_LENGTH)
        parts.append((counts.pop(), match["unit"]))
        text = text[match.end() :]
    return parts


@cache
def _units(language: Language) -> dict[str, set[str]]:
    return meanings(_UNITS, language)


@cache
def _part(language: Language) -> re.Pattern[str]:
    # Indonesian joins "one" to its unit, as in sehari. But "any" is not "an y".
    one = rf"{_any_of(listed(say.ONE, language))}(?: |(?={_LETTER}{{3}}))"
    return re.compile(
        rf"(?:(?P<count>[0-9]{{1,12}}(?:[.,][0-9]{{1,9}})?) ?|{one})"
        rf"(?P<unit>{_any_of(_units(language))})(?!{_LETTER})"
        rf"(?:\.(?![0-9]))?,? ?(?:{_any_of(listed(say.AND, language))} )?"
    )


def _any_of(words: Iterable[str]) -> str:
    return f"(?:{'|'.join(map(re.escape, sorted(words, key=len, reverse=True)))})"

"""Figures and times in the reader's language. Each class is a fact that formats itself."""

from datetime import UTC, datetime
from decimal import Decimal
from functools import lru_cache

from babel.dates import format_date
from babel.numbers import format_decimal, format_percent

from bot.screens.language import Chips, Language, current


class Net(int):
    """Tenths of a chip, won or lost: +37.5."""

    __slots__ = ()

    def __format__(self, _: str) -> str:
        return f"+{Chips(self)}" if self > 0 else f"{Chips(self)}"


class Percent(float):
    """A fraction, shown to a tenth of one per cent."""

    __slots__ = ()

    def __format__(self, _: str) -> str:
        return percent(float(self))


class Day(int):
    """The UTC date of a Unix time."""

    def __format__(self, _: str) -> str:
        return format_date(datetime.fromtimestamp(self, UTC), locale=current().locale)


class Moment(int):
    """A Unix time, to the minute."""

    def __format__(self, _: str) -> str:
        return f"{Day(self)} {datetime.fromtimestamp(self, UTC):%H:%M} UTC"


def percent(fraction: float, places: int = 1) -> str:
    return _percent(f"{fraction:.{places + 2}f}", current())


@lru_cache(maxsize=2048)
def _percent(rounded: str, language: Language) -> str:
    return format_percent(Decimal(rounded), locale=language.locale, decimal_quantization=False)


def two_places(value: float) -> str:
    return format_decimal(value, "#,##0.00", locale=current().locale)

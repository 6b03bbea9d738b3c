"""The amounts in a table's cells."""

import re
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from math import floor

from bot.casino.balance_files.balances import MOST_CHIPS, Amount
from bot.casino.parsing.numbers import amount_readings
from bot.casino.parsing.words import plain
from bot.screens import balance_files as say
from bot.screens.language import Chips, Language
from bot.screens.markup import Name
from bot.screens.notice import Refusal
from engine.people import TENTHS

_INFINITE = re.compile(r"([-+]?)(?:inf|infinity|infinite|∞)")
_SCIENTIFIC = re.compile(r"[-+]?[0-9]+(?:[.,][0-9]+)?e[-+]?[0-9]{1,4}|-?[0-9]{19,}")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}")
_GROUPED = re.compile(r"[0-9]+([.,])(?:[0-9]{2,3}\1)+[0-9]{3}")  # 1.200.000, or India's 1,00,000.
_DECIMAL = re.compile(r"[0-9., ']*([.,])([0-9]+)")
_OTHER_MARK = {".": ",", ",": "."}


class AmountReader:
    """Reads one file's amounts. 12.345 is thousands, unless the file has decimal points too."""

    def __init__(self, language: Language) -> None:
        self._language = language
        self._most_places = {".": 0, ",": 0}
        self._thousands: dict[tuple[str, bool], tuple[str, Fraction, say.Line]] = {}

    def read(self, cell: str, where: say.Line) -> Amount:
        if cell.isdecimal() and len(cell) < 19:
            return int(cell)
        text = plain(cell).removeprefix("'")
        if text[:1] + text[-1:] == "()":  # How accountants write a debt.
            text = f"-{text[1:-1]}"
        if readings := amount_readings(text, self._language):
            if len(readings) > 1 and 0 < readings[0] <= MOST_CHIPS:
                raise _two_amounts(cell, readings, where)
            self._note_separator(text, readings[0], where)
            return Decimal(readings[0].numerator) / readings[0].denominator
        if infinite := _INFINITE.fullmatch(text):
            return Decimal(f"{infinite[1]}inf")
        if not _SCIENTIFIC.fullmatch(text):
            raise Refusal(say.NOT_AN_AMOUNT, cell=Name(cell), where=where)
        amount = Decimal(text.replace(",", "."))
        if 0 < amount <= MOST_CHIPS and int(amount.as_tuple().exponent) > 0:
            raise Refusal(say.ROUNDED_AMOUNT, cell=Name(cell), where=where)
        return amount

    def _note_separator(self, text: str, amount: Fraction, where: say.Line) -> None:
        figure = text.strip("$€£ ")
        if match := _THOUSANDS.fullmatch(figure):
            self._thousands.setdefault((match[1], figure[-1] == "0"), (text, amount, where))
        elif match := _GROUPED.fullmatch(figure):  # So the other mark is for decimals.
            self._note_places(_OTHER_MARK[match[1]], 1)
        elif match := _DECIMAL.fullmatch(figure):
            self._note_places(match[1], len(match[2]))

    def _note_places(self, mark: str, places: int) -> None:
        self._most_places[mark] = max(self._most_places[mark], places)

    def judge(self) -> None:
        for (mark, ends_in_zero), (cell, amount, where) in self._thousands.items():
            # A fraction is written as 1.200 only where fractions are padded to three places.
            if self._most_places[mark] >= (3 if ends_in_zero else 1):
                raise _two_amounts(cell, [amount / 1000, amount], where)


def _two_amounts(cell: str, readings: Sequence[Fraction], where: say.Line) -> Refusal:
    smaller, larger = (Chips(floor(readings[end] * TENTHS)) for end in (0, -1))
    return Refusal(say.TWO_AMOUNTS, cell=Name(cell), smaller=smaller, larger=larger, where=where)

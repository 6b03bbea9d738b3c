"""User ids, and the ways in which spreadsheets spoil them."""

import re
from math import sqrt

from bot.casino.parsing.words import plain
from bot.screens import balance_files as say
from bot.screens.markup import Name
from bot.screens.notice import Refusal

_SMALLEST_DISCORD_ID = 10**15
SPREADSHEET_DIGITS = 15  # A spreadsheet keeps this many, and writes zeros for the rest.

_ID = re.compile(r"""(?:'|="|<@!?)?(?P<digits>[0-9]{1,19})(?:[.,]0+)?["'>]?""")
_ROUNDED = re.compile(r"'?[0-9]([.,][0-9]+)?e\+?[0-9]+|[0-9]{16,}[.,]0+")
_TELEGRAM_IDS_END = 2**52


def digits_of(cell: str) -> int:
    """How many digits the cell has as an id, or 0 if it cannot be one."""
    cell = plain(cell)
    if match := _ID.fullmatch(cell):
        return len(match["digits"])
    return SPREADSHEET_DIGITS + 1 if _ROUNDED.fullmatch(cell) else 0


def user_id(cell: str, chat: int, where: say.Line | say.Entry) -> int:
    text = plain(cell)
    if _ROUNDED.fullmatch(text):
        raise Refusal(say.ROUNDED_IDS, where=where)
    match = _ID.fullmatch(text)
    # On Discord a small number is some other key, such as the Id of Nadeko's database.
    smallest = _SMALLEST_DISCORD_ID if chat >= _TELEGRAM_IDS_END else 1
    if not match or not smallest <= int(match["digits"]) < 2**63:
        raise Refusal(say.NOT_AN_ID, cell=Name(cell), where=where)
    return int(match["digits"])


class RoundingCheck:
    """Some real ids end in zeros. A file is refused if more do than chance explains."""

    def __init__(self) -> None:
        self._long = self._zeroed = 0
        self._expected = 0.0
        self._first: int | None = None
        self._all_text = True

    def note(self, user_id: int, where: int, *, lost_digits: int, as_text: bool) -> None:
        """`lost_digits` is how many of the id's last digits rounding would have zeroed."""
        if lost_digits < 2:
            return
        self._long += 1
        self._expected += 5**-lost_digits  # Not 10: many Discord ids are multiples of 4,096.
        if user_id % 10**lost_digits == 0:
            self._zeroed += 1
            self._first = self._first or where
            self._all_text &= as_text

    def judge(self) -> None:
        by_chance = 1 + self._expected + 4 * sqrt(self._expected)
        if self._zeroed > by_chance or (self._zeroed == self._long and not self._all_text):
            raise Refusal(say.ROUNDED_IDS, where=self._first)

"""Files of balances from spreadsheets, our own export and other bots.

A file is read rightly or is refused with the cause: nothing here guesses at an id or an amount.
"""

from bot.casino.balance_files.balances import MOST_CHIPS, MOST_ROWS, BalanceFile, Row, Skipped
from bot.casino.balance_files.reading import MOST_BYTES, check_size, read

__all__ = [
    "MOST_BYTES",
    "MOST_CHIPS",
    "MOST_ROWS",
    "BalanceFile",
    "Row",
    "Skipped",
    "check_size",
    "read",
]

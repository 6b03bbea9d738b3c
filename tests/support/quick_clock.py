"""The real bot, with the tables' times shortened: TABLE_SECONDS=seating,insurance,play."""

import os

from bot.casino.table_round import SECONDS
from bot.cli import main

if __name__ == "__main__":
    SECONDS.update(zip(SECONDS, map(float, os.environ["TABLE_SECONDS"].split(",")), strict=True))
    raise SystemExit(main())

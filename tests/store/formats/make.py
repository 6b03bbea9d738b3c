"""Write this release's sample database: python -m tests.store.formats.make

Run it once, when a new format is first released. A sample is never changed afterwards.
"""

import asyncio
import sqlite3
import tempfile
from contextlib import closing
from functools import partial
from pathlib import Path

from bot.store import schema
from tests.support.cards import stack_table
from tests.support.lounge import open_lounge


async def main():
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "sample.db")
        async with open_lounge(f"sqlite:///{file}") as lounge:
            ann, bob, admin = lounge.ann, lounge.bob, lounge.admin
            await ann.run("daily")
            await ann.deal("A 9 T", bet="25")
            await ann.press(await ann.deal("8 T 8 T", bet="100"), "Split")
            table = await bob.run("table", bet="50")
            await admin.press(table, "Join")
            await stack_table(lounge.url, partial(admin.run, "fair"), "T 8 9 T T T")
            await bob.press(table, "Start")
        with closing(sqlite3.connect(file)) as database:
            dump = "\n".join(database.iterdump())
    Path(__file__).with_name(f"{schema.FORMAT}.sql").write_text(dump + "\n", encoding="utf-8")


if __name__ == "__main__":
    asyncio.run(main())

"""Write this release's sample database: python -m tests.store.formats.make

Run it once, when a new format is first released. A sample is never changed afterwards.
"""

import asyncio
import sqlite3
import tempfile
from contextlib import closing
from functools import partial
from pathlib import Path

from bot.casino.caller import Upload
from bot.store import schema
from tests.support.cards import stack_table
from tests.support.lounge import open_lounge


async def play_everything_else(lounge):
    """In a community of its own, for the kinds of row that rounds do not make."""
    boss = lounge.member(7002000, "boss", chat=600, admin=True)
    cy, dee, eve = (lounge.member(7002001 + n, f"player {n}", chat=600) for n in range(3))

    async def confirm(member, command, **options):
        await member.press(await member.run(command, **options), "Confirm")

    async def balances():
        return b"id,chips\n7002001,1234\n"

    await boss.run("house settings", seasons="monthly", style="line")
    await cy.play(bet="10")
    await confirm(boss, "house reset")
    await dee.play(bet="10")
    await confirm(boss, "house import", file=Upload("chips.csv", 30, balances))
    await boss.run("house import", file=Upload("chips.csv", 30, balances))
    await boss.run("house tournament", time="14 days", prize="100")
    await cy.run("tournament", bet="10")
    for command in ("train", "puzzle"):
        screen = await cy.run(command)
        await cy.send(screen.buttons[0][0].press.data)
    await dee.run("break", time="1 day")
    await eve.run("daily")
    await confirm(eve, "forget")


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
            await play_everything_else(lounge)
        with closing(sqlite3.connect(file)) as database:
            dump = "\n".join(database.iterdump())
    Path(__file__).with_name(f"{schema.FORMAT}.sql").write_text(dump + "\n", encoding="utf-8")


if __name__ == "__main__":
    asyncio.run(main())

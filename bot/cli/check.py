"""`twentyone check`: try the settings, the database and each token. It changes nothing."""

import argparse
import asyncio
import os
from pathlib import Path

from bot import frontends, logs, settings, store
from bot.casino.boards import BOARDS
from bot.errors import UsageError
from bot.store import schema
from bot.store.address import Address
from bot.store.audit import audit


def run(_: argparse.Namespace) -> int:
    chosen = settings.load()
    logs.start(chosen.secrets)
    if not asyncio.run(_check_database(chosen.database)):
        return 1
    chosen.require_token()
    for name in chosen.platforms:
        print(*asyncio.run(frontends.platform(name, chosen).check()), sep="\n")
    return 0


async def _check_database(address: Address) -> bool:
    unmade = f"Database: {address} is new, and will be set up when the bot starts."
    if isinstance(address, Path) and not address.exists():
        if not os.access(address.absolute().parent, os.W_OK):
            raise UsageError(f"The database's folder {address.parent} is missing or not writable.")
        print(unmade)
        return True
    async with store.connect(address, "read") as database, database.reading() as connection:
        found = await schema.stored_format(connection)
        if found < schema.FORMAT:
            if not (isinstance(address, Path) or await schema.may_create_tables(connection)):
                raise UsageError(f"The user in DATABASE_URL may not create tables in {address}.")
            print(f"Database: {address} will be upgraded when the bot starts." if found else unmade)
            if not found:
                return True
        result = await audit(connection, BOARDS.values())
    held = f"{_counted(result.accounts, 'account')}, {result.unfinished:,} in unfinished rounds"
    if result.faults:
        print(f"Database: {address}: {held}. The chips DO NOT add up:", *result.examples, sep="\n")
        print(f"{_counted(result.faults, 'fault')} in all.")
    else:
        print(f"Database: {address}: {held}. Every balance adds up.")
    if result.stakes_to_return:
        print(
            f"The upgrade will return {_counted(result.stakes_to_return, 'stake')} with no round."
        )
    return not result.faults


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"

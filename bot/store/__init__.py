"""All of the SQL, written once for SQLite and PostgreSQL."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from pathlib import Path
from typing import Literal

from bot.errors import UsageError
from bot.retry import pause_after
from bot.store import schema
from bot.store.address import Address
from bot.store.database import Blocked, Database, Unavailable
from bot.store.sqlite import SQLite

Purpose = Literal["serve", "fill", "read"]
log = logging.getLogger(__name__)

_UPGRADE_ATTEMPTS = 12  # About two minutes.


@asynccontextmanager
async def connect(address: Address, to: Purpose = "serve") -> AsyncIterator[Database]:
    """Open a database, and to serve from it, make or migrate it. Its failures are UsageErrors."""
    try:
        async with _opened(address, to) as database:
            if to == "serve":
                await _upgrade(database)
            yield database
    except Unavailable as error:
        raise UsageError(f"The database ({address}) cannot be used: {error}") from None


async def _upgrade(database: Database) -> None:
    """During a deploy the old process is still playing, and its locks may be in the way."""
    for attempt in range(1, _UPGRADE_ATTEMPTS + 1):
        try:
            async with database.writing() as connection:
                if 0 < (found := await schema.stored_format(connection)) < schema.FORMAT:
                    # Every action reads its community first, so there it waits holding no lock.
                    others = schema.layout(found).keys() - {"communities"}
                    await connection.lock(["communities", *sorted(others)])
                await schema.migrate(connection)
            return
        except Blocked as error:
            if attempt == _UPGRADE_ATTEMPTS:
                raise
            log.warning("The database is too busy to upgrade (%s). Trying again.", error)
        await asyncio.sleep(pause_after(attempt))


@asynccontextmanager
async def _opened(address: Address, to: Purpose) -> AsyncIterator[Database]:
    if isinstance(address, Path):
        async with aclosing(SQLite(address)) as file:
            if address.is_file():  # Look first: opening to write can already change a file.
                async with file.reading() as connection:
                    await schema.stored_format(connection)
            if to != "read":
                await file.open_for_writing(shared=to == "serve")
            yield file
    else:
        from bot.store.postgres import PostgreSQL  # asyncpg costs memory that SQLite need not.

        async with aclosing(PostgreSQL(address)) as server:
            await server.open()
            yield server

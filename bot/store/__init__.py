"""All of the SQL, written once for SQLite and PostgreSQL."""

from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from pathlib import Path
from typing import Literal

from bot.errors import UsageError
from bot.store import schema
from bot.store.address import Address
from bot.store.database import Database, Unavailable
from bot.store.sqlite import SQLite

Purpose = Literal["serve", "fill", "read"]


@asynccontextmanager
async def connect(address: Address, to: Purpose = "serve") -> AsyncIterator[Database]:
    """Open a database, and to serve from it, make or migrate it. Its failures are UsageErrors."""
    try:
        async with _opened(address, to) as database:
            if to == "serve":
                async with database.writing() as connection:
                    await schema.migrate(connection)
            yield database
    except Unavailable as error:
        raise UsageError(f"The database ({address}) cannot be used: {error}") from None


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

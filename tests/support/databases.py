"""Empty databases for tests, and a look inside them from outside the bot."""

import os
import secrets
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

import aiosqlite
import asyncpg

from bot import store
from bot.casino.boards import BOARDS
from bot.store.address import read_address
from bot.store.audit import audit
from bot.store.database import all_rows

# A server on 127.0.0.1, as a user who may create databases.
POSTGRES = os.environ.get("TEST_POSTGRES_URL")


@asynccontextmanager
async def empty_postgres():
    name = f"test_{secrets.token_hex(6)}"
    server = await asyncpg.connect(POSTGRES)
    try:
        await server.execute(f"CREATE DATABASE {name}")
        yield urlsplit(POSTGRES)._replace(path=f"/{name}").geturl()
    finally:
        await server.execute(f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")
        await server.close()


def ports_of(url):
    return [urlsplit(url).port] if url.startswith("postgres") else []


@asynccontextmanager
async def reading(url):
    async with store.connect(read_address(url), "read") as db, db.reading() as connection:
        yield connection


async def query(url, sql, *args):
    async with reading(url) as connection:
        return [tuple(row) for row in await all_rows(connection, sql, *args)]


async def tamper(url, sql):
    """Change the database behind the bot's back: to move time on, or to break something."""
    if url.startswith("postgres"):
        connection = await asyncpg.connect(url)
        await connection.execute(sql)
        await connection.close()
    else:
        async with aiosqlite.connect(read_address(url)) as connection:
            await connection.executescript(sql)


async def audited(url):
    async with reading(url) as connection:
        return await audit(connection, BOARDS.values())

"""Two small tables and work on them, for testing a database with no game in the way."""

from contextlib import asynccontextmanager

from bot import store
from bot.store.address import read_address
from bot.store.database import Counters

TOTALS = Counters(table="totals", key=("name", "day"), columns=("coins", "weight"))
_TABLES = """
CREATE TABLE purses (
    id      BIGINT PRIMARY KEY,
    version BIGINT NOT NULL,
    coins   BIGINT NOT NULL CHECK (coins >= 0),
    note    TEXT
);
CREATE TABLE totals (
    name   TEXT NOT NULL,
    day    BIGINT NOT NULL,
    coins  BIGINT NOT NULL CHECK (coins < 1000000),
    weight DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (name, day)
);
"""
NEW_PURSE = "INSERT INTO purses VALUES ($1, 0, $2, $3) ON CONFLICT DO NOTHING"
_PAY = "UPDATE purses SET coins = $3, version = version + 1 WHERE id = $1 AND version = $2"


@asynccontextmanager
async def counting(url, purses=0):
    """A database with this many empty purses, numbered from 0."""
    async with store.connect(read_address(url)) as database:
        async with database.writing() as connection:
            await connection.script(_TABLES)
            rows = [(0, purse, 0) for purse in range(purses)]
            await connection.load("purses", ("coins", "id", "version"), rows)
        yield database


def paying(purse, coins=1):
    """Work that adds to a purse and to a total, and returns the purse's new balance."""

    async def work(transaction):
        sql = "SELECT version, coins FROM purses WHERE id = $1"
        ((version, held),) = await transaction.fetch(sql, purse)
        transaction.write(_PAY, (purse, version, held + coins), must=True)
        transaction.add(TOTALS, ("paid", 1), (coins, 0.5))
        return held + coins

    return work


def writing(sql, *args, must=False):
    async def work(transaction):
        transaction.write(sql, args, must=must)

    return work

"""Copy one database into another, as it was at one moment, a few hundred rows at a time."""

import secrets
from collections.abc import Callable

from msgspec.structs import astuple

from bot.errors import UsageError
from bot.store import schema
from bot.store.database import Connection, Row, all_rows
from bot.store.records import RECORDS, Account, Table, to_json
from bot.store.snapshot import Stage, read_round
from engine.fair import SECRET_BYTES


async def count_rows(connection: Connection) -> int:
    counts = " + ".join(f"(SELECT count(*) FROM {kind.TABLE})" for kind in RECORDS)
    return int((await all_rows(connection, f"SELECT {counts}"))[0][0])


async def check_source(source: Connection) -> None:
    found = await schema.stored_format(source)
    if found == 0:
        raise UsageError("FROM is not a Twenty-One database.")
    if found < schema.FORMAT:
        raise UsageError("FROM has an older format. Start this release on it once, then copy.")


async def copy(source: Connection, target: Connection, advance: Callable[[int], None]) -> None:
    tables = await target.tables()
    if tables and (tables != schema.TABLES or await count_rows(target)):
        raise UsageError("TO already holds data. Name an empty database; nothing was changed.")
    await schema.migrate(target)
    await schema.change_setting(target, "hash_key", (await schema.hash_key(source)).hex())
    for kind in RECORDS:
        scrub = _SCRUBS.get(kind.TABLE)
        async for rows in source.stream(f"SELECT * FROM {kind.TABLE}"):
            await target.load(
                kind.TABLE, kind.__struct_fields__, [scrub(row) for row in rows] if scrub else rows
            )
            advance(len(rows))


def _without_next_secret(row: Row) -> Row:
    account = Account(*row)
    account.next_secret = None
    return astuple(account)


def _with_new_secret_if_undealt(row: Row) -> Row:
    table = Table(*row)
    if table.deadline is not None and (round := read_round(table.snapshot)).stage is Stage.SEATING:
        round.secret = secrets.token_bytes(SECRET_BYTES)
        table.snapshot = to_json(round)
    return astuple(table)


# By the time a copy is restored, players may have been shown the secrets that were still unused.
_SCRUBS = {Account.TABLE: _without_next_secret, Table.TABLE: _with_new_secret_if_undealt}

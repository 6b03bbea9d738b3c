"""Copy one database into another, as it was at one moment, a few hundred rows at a time."""

import secrets
from collections.abc import Callable, Sequence

from bot.errors import UsageError
from bot.store import schema
from bot.store.database import Connection, Row, all_rows
from bot.store.records import to_json
from bot.store.snapshot import Stage, read_round
from engine.fair import SECRET_BYTES


async def count_rows(connection: Connection) -> int:
    tables = await _data_tables(connection)
    counts = " + ".join(f"(SELECT count(*) FROM {table})" for table in tables) or "0"
    return int((await all_rows(connection, f"SELECT {counts}"))[0][0])


async def check_source(source: Connection) -> None:
    if not await schema.stored_format(source):
        raise UsageError("FROM is not a Twenty-One database.")


async def copy(source: Connection, target: Connection, advance: Callable[[int], None]) -> None:
    """A source of an older format is left as it is, and the copy is upgraded."""
    present = await target.tables()
    ours = {schema.SETTINGS_TABLE, *await _data_tables(target)}
    if present - ours or await count_rows(target):
        raise UsageError("TO already holds data. Name an empty database; nothing was changed.")
    for table in present:
        await target.execute(f"DROP TABLE {table}")
    await schema.migrate(target, to=await schema.stored_format(source))
    await schema.change_setting(target, "hash_key", (await schema.hash_key(source)).hex())
    for table, columns in (await _data_tables(source)).items():
        async for rows in source.stream(f"SELECT {', '.join(columns)} FROM {table}"):
            await target.load(table, columns, _without_unused_secrets(columns, rows))
            advance(len(rows))
    await schema.migrate(target)


async def _data_tables(connection: Connection) -> dict[str, list[str]]:
    layout = schema.layout(await schema.stored_format(connection))
    return {table: columns for table, columns in layout.items() if table != schema.SETTINGS_TABLE}


def _without_unused_secrets(columns: list[str], rows: Sequence[Row]) -> Sequence[Row]:
    """By the time a copy is restored, players may have been shown the secrets still unused now."""
    if not {"next_secret", "deadline"} & {*columns}:
        return rows
    records = [dict(zip(columns, row, strict=True)) for row in rows]
    for record in records:
        if "next_secret" in record:
            record["next_secret"] = None
        elif (
            record["deadline"] and (round := read_round(record["snapshot"])).stage is Stage.SEATING
        ):
            round.secret = secrets.token_bytes(SECRET_BYTES)
            record["snapshot"] = to_json(round)
    return [tuple(record.values()) for record in records]

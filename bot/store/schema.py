"""Bring a database up to this release's format, by the numbered files in migrations/."""

import secrets
import sqlite3
from collections.abc import Mapping
from contextlib import closing
from functools import cache
from pathlib import Path

from bot.errors import UsageError
from bot.store.database import Connection, all_rows

_FILES = sorted(Path(__file__).with_name("migrations").glob("*.sql"))
MIGRATIONS = [file.read_text(encoding="utf-8") for file in _FILES]
FORMAT = len(MIGRATIONS)
SETTINGS_TABLE = "twentyone"


@cache
def layout(format: int) -> Mapping[str, list[str]]:
    """The tables of one format, and their columns."""
    with closing(sqlite3.connect(":memory:")) as empty:
        empty.executescript("".join(MIGRATIONS[:format]))
        tables: dict[str, list[str]] = {}
        for table, column in empty.execute(
            "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c"
            " WHERE t.type = 'table'"
        ):
            tables.setdefault(table, []).append(column)
        return tables


async def stored_format(connection: Connection) -> int:
    """0 for an empty database. One from a newer release is refused."""
    tables = await connection.tables()
    found = int(await _setting(connection, "format")) if SETTINGS_TABLE in tables else 0
    if found > FORMAT:
        raise UsageError(
            f"The database has format {found}, from a newer release; this one knows up to "
            f"{FORMAT}. Upgrade Twenty-One. Nothing was changed."
        )
    needed = {table for format in range(found, FORMAT) for table in layout(format + 1)}
    if needed and (taken := sorted(tables & needed - layout(found).keys())):
        raise UsageError(
            f"The database holds another program's table named {taken[0]}. "
            "Name a database of the bot's own. Nothing was changed."
        )
    return found


async def may_create_tables(postgres: Connection) -> bool:
    rows = await all_rows(postgres, "SELECT has_schema_privilege(current_schema(), 'CREATE')")
    return bool(rows[0][0])


async def migrate(connection: Connection, to: int | None = None) -> None:
    to, found = to or FORMAT, await stored_format(connection)
    for migration in MIGRATIONS[found:to]:
        await connection.script(migration)
    if found == 0:
        rows = [("format", "0"), ("hash_key", secrets.token_hex(32))]
        await connection.load(SETTINGS_TABLE, ("name", "value"), rows)
    if found < to:
        await change_setting(connection, "format", str(to))


async def hash_key(connection: Connection) -> bytes:
    """The key under which a player's id is hashed wherever it must outlast /forget."""
    return bytes.fromhex(await _setting(connection, "hash_key"))


async def change_setting(connection: Connection, name: str, value: str) -> None:
    await connection.execute("UPDATE twentyone SET value = $2 WHERE name = $1", name, value)


async def _setting(connection: Connection, name: str) -> str:
    rows = await all_rows(connection, "SELECT value FROM twentyone WHERE name = $1", name)
    return str(rows[0][0])

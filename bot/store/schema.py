"""Bring a database up to this release's format, by the numbered files in migrations/."""

import secrets
from pathlib import Path

from bot.errors import UsageError
from bot.store.database import Connection, all_rows
from bot.store.records import RECORDS

MIGRATIONS = sorted(Path(__file__).with_name("migrations").glob("*.sql"))
FORMAT = len(MIGRATIONS)
TABLES = {"twentyone", *(kind.TABLE for kind in RECORDS)}


async def stored_format(connection: Connection) -> int:
    """0 for an empty database. One from a newer release is refused."""
    tables = await connection.tables()
    if "twentyone" not in tables:
        if taken := sorted(tables & TABLES):
            raise UsageError(
                f"The database holds another program's table named {taken[0]}. "
                "Name a database of the bot's own. Nothing was changed."
            )
        return 0
    found = int(await _setting(connection, "format"))
    if found > FORMAT:
        raise UsageError(
            f"The database has format {found}, from a newer release; this one knows up to "
            f"{FORMAT}. Upgrade Twenty-One. Nothing was changed."
        )
    return found


async def may_create_tables(postgres: Connection) -> bool:
    rows = await all_rows(postgres, "SELECT has_schema_privilege(current_schema(), 'CREATE')")
    return bool(rows[0][0])


async def migrate(connection: Connection) -> None:
    found = await stored_format(connection)
    for migration in MIGRATIONS[found:]:
        await connection.script(migration.read_text(encoding="utf-8"))
    if found == 0:
        settings = [("format", "0"), ("hash_key", secrets.token_hex(32))]
        await connection.load("twentyone", ("name", "value"), settings)
    if found < FORMAT:
        await change_setting(connection, "format", str(FORMAT))


async def hash_key(connection: Connection) -> bytes:
    """The key under which a player's id is hashed wherever it must outlast /forget."""
    return bytes.fromhex(await _setting(connection, "hash_key"))


async def change_setting(connection: Connection, name: str, value: str) -> None:
    await connection.execute("UPDATE twentyone SET value = $2 WHERE name = $1", name, value)


async def _setting(connection: Connection, name: str) -> str:
    rows = await all_rows(connection, "SELECT value FROM twentyone WHERE name = $1", name)
    return str(rows[0][0])

"""Load records, let a use case change them, and write back just what changed."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress
from operator import ne
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import astuple

from bot.store import tallies
from bot.store.database import Duplicate, Row, Transaction
from bot.store.records import Account, Community, Event, Record, Table

R = TypeVar("R", bound=Record)

_ARRIVE = """
SELECT c.*, a.*, t.*,
       (SELECT ends FROM breaks WHERE person = $4),
       (SELECT writer FROM events WHERE id = $5)
FROM (SELECT 1) AS one
LEFT JOIN communities c ON c.platform = $1 AND c.chat = $2
LEFT JOIN accounts a ON a.community = c.id AND a.user_id = $3
LEFT JOIN tables t ON t.community = c.id AND t.id = COALESCE($6, a.table_id)
"""
_ACCOUNT_AT = len(Community.__struct_fields__)
_TABLE_AT = _ACCOUNT_AT + len(Account.__struct_fields__)


class Arrival(NamedTuple):
    community: Community | None
    account: Account | None
    table: Table | None
    break_ends: int | None
    duplicate: Duplicate | None


class Books:
    """A versioned record is written only if no one else has written it since it was loaded."""

    __slots__ = ("_added", "_loaded", "_tallies", "fetch", "transaction")

    def __init__(self, transaction: Transaction) -> None:
        self.transaction = transaction
        self.fetch = transaction.fetch
        self._loaded: list[tuple[Record, tuple[Any, ...]]] = []
        self._added: list[Record] = []
        self._tallies = tallies.Changes()

    async def arrive(
        self, platform: str, chat: int, user: int, person: int, event: str, table: int | None
    ) -> Arrival:
        """All that most actions need, in one statement. The table defaults to the player's."""
        (row,) = await self.fetch(_ARRIVE, platform, chat, user, person, event, table)
        # Rows are written in the order tracked. The table goes first, so seats cannot deadlock.
        seated_at = self._track(Table, row[_TABLE_AT:-2])
        return Arrival(
            self._track(Community, row[:_ACCOUNT_AT]),
            self._track(Account, row[_ACCOUNT_AT:_TABLE_AT]),
            seated_at,
            row[-2],
            None if row[-1] is None else Duplicate(row[-1]),
        )

    async def get(self, kind: type[R], *key: object) -> R | None:
        found = await self.select(kind, _select_sql(kind), *key)
        return found[0] if found else None

    async def select(self, kind: type[R], sql: str, *args: object) -> list[R]:
        rows = await self.fetch(sql, *args)
        return [record for row in rows if (record := self._track(kind, row))]

    def _track(self, kind: type[R], row: Row) -> R | None:
        if row[0] is None:
            return None
        record = kind(*row)
        self._loaded.append((record, tuple(row)))
        return record

    def add(self, record: Record) -> None:
        self._added.append(record)

    def discard_changes(self) -> None:
        self._loaded, self._added = [], []
        self.transaction.discard()

    def remove(self, record: Record) -> None:
        self._loaded = [pair for pair in self._loaded if pair[0] is not record]
        kind = type(record)
        if kind is Account:
            self._tallies.count(astuple(record), -1)
        guard = [getattr(record, column) for column in _guard(kind)]
        self.transaction.write(f"DELETE FROM {kind.TABLE} WHERE {_matches(kind)}", guard, must=True)

    def claim(self, event: str, now: float) -> None:
        """Of all who act on this event, only one will commit."""
        row = (event, int(now), self.transaction.attempt)
        self.transaction.write(_insert_sql(Event), row, must=True)

    def save(self) -> bool:
        """Write what has changed, and say whether anything has. Call it once, at the end."""
        write = self.transaction.write
        for record, before in self._loaded:
            after = astuple(record)
            if after != before:
                changed = tuple(map(ne, before, after))
                sql, guard = _update_sql(type(record), changed)
                write(sql, [*[before[at] for at in guard], *compress(after, changed)], must=True)
                if type(record) is Account:
                    self._tallies.move(before, after)
        for record in self._added:
            write(_insert_sql(type(record)), row := astuple(record), must=True)
            if type(record) is Account:
                self._tallies.count(row, 1)
        self._tallies.write(self.transaction)
        return bool(self.transaction.writes)


def _guard(kind: type[Record]) -> tuple[str, ...]:
    return (*kind.KEY, "version") if "version" in kind.__struct_fields__ else kind.KEY


def _equalities(columns: Sequence[str], first: int = 1) -> list[str]:
    return [f"{column} = ${slot}" for slot, column in enumerate(columns, first)]


def _matches(kind: type[Record]) -> str:
    return " AND ".join(_equalities(_guard(kind)))


@lru_cache
def _select_sql(kind: type[Record]) -> str:
    return f"SELECT * FROM {kind.TABLE} WHERE {' AND '.join(_equalities(kind.KEY))}"


@lru_cache
def _insert_sql(kind: type[Record]) -> str:
    slots = ", ".join(f"${slot + 1}" for slot in range(len(kind.__struct_fields__)))
    return f"INSERT INTO {kind.TABLE} VALUES ({slots}) ON CONFLICT DO NOTHING"


@lru_cache(maxsize=1024)
def _update_sql(kind: type[Record], changed: tuple[bool, ...]) -> tuple[str, list[int]]:
    """Naming only the changed columns leaves the other boards' indexes untouched."""
    columns, guard = kind.__struct_fields__, _guard(kind)
    changes = _equalities(list(compress(columns, changed)), len(guard) + 1)
    if "version" in guard:
        changes.append("version = version + 1")
    sql = f"UPDATE {kind.TABLE} SET {', '.join(changes)} WHERE {_matches(kind)}"
    return sql, [columns.index(column) for column in guard]

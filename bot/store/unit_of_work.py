"""Load records, let a use case change them, and write back just what changed."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import compress
from operator import ne
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import astuple

from bot.store.database import Row, Transaction
from bot.store.rankings import Ranking
from bot.store.records import Account, Community, Record, Table, columns

R = TypeVar("R", bound=Record)

_ARRIVE = f"""
SELECT {columns(Community, "c")}, {columns(Account, "a")}, {columns(Table, "t")},
       (SELECT ends FROM breaks WHERE person = $4),
       (SELECT attempt FROM handled_events WHERE id = $5),
       CASE WHEN $2 = $3 THEN
           (SELECT max(community * active) FROM private_links WHERE user_id = $3) END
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
    handled_by: int | None  # The attempt that has already acted on this event.
    linked_to: int | None  # The community that this private chat plays for; 0 if it has stopped.


class UnitOfWork:
    """Reads see none of its own writes, so load each row once. Nothing is stored before `save`."""

    __slots__ = ("_added", "_loaded", "_rankings", "fetch", "transaction", "write")

    def __init__(self, transaction: Transaction, rankings: tuple[Ranking, ...]) -> None:
        self.transaction = transaction
        self.fetch, self.write = transaction.fetch, transaction.write
        self._rankings = rankings
        self._loaded: list[tuple[Record, tuple[Any, ...]]] = []
        self._added: list[Record] = []

    async def arrive(
        self, platform: str, chat: int, user: int, person: int, event: str, table: int | None
    ) -> Arrival:
        """All that most actions need, in one statement. The table defaults to the player's."""
        (row,) = await self.fetch(_ARRIVE, platform, chat, user, person, event, table)
        # Rows are written in the order tracked. The table goes first, so seats cannot deadlock.
        return Arrival(
            table=self._track(Table, row[_TABLE_AT:-3]),
            community=self._track(Community, row[:_ACCOUNT_AT]),
            account=self._track(Account, row[_ACCOUNT_AT:_TABLE_AT]),
            break_ends=row[-3],
            handled_by=row[-2],
            linked_to=row[-1],
        )

    async def get(self, kind: type[R], *key: object) -> R | None:
        return await self.first(kind, _matching(kind.KEY), *key)

    async def first(self, kind: type[R], where: str, *args: object) -> R | None:
        found = await self.select(kind, where, *args)
        return found[0] if found else None

    async def select(self, kind: type[R], where: str, *args: object) -> list[R]:
        """`where` is all that follows WHERE, with any ORDER BY and LIMIT."""
        rows = await self.fetch(f"SELECT {columns(kind)} FROM {kind.TABLE} WHERE {where}", *args)
        return [record for row in rows if (record := self._track(kind, row))]

    async def among(
        self, kind: type[R], column: str, values: Sequence[object], where: str, *args: object
    ) -> list[R]:
        """The rows that also have one of these few hundred values, in that column's order."""
        slots = _slots(len(values), after=len(args))
        where = f"{where} AND {column} IN ({slots}) ORDER BY {column}"
        return await self.select(kind, where, *args, *values) if values else []

    def _track(self, kind: type[R], row: Row) -> R | None:
        if row[0] is None:
            return None
        record = kind(*row)
        self._loaded.append((record, tuple(row)))
        return record

    def add(self, record: Record) -> None:
        """If someone else adds the same key first, this work is run again."""
        self._added.append(record)

    def remove(self, record: Record) -> None:
        self._loaded = [pair for pair in self._loaded if pair[0] is not record]
        kind, guard = type(record), _guard(type(record))
        key = [getattr(record, column) for column in guard]
        self.write(f"DELETE FROM {kind.TABLE} WHERE {_matching(guard)}", key, must=True)

    def unrank(self, account: Account, season: int) -> None:
        """Take an account that is being removed out of the counts of players."""
        for ranking in self._rankings:
            if account.season == season or not ranking.seasonal:
                ranking.count(self.transaction, astuple(account), -1)

    def discard_changes(self) -> None:
        self._loaded, self._added = [], []
        self.transaction.discard()

    def save(self) -> None:
        """Write what has changed, each row only if no one else has since. Call it at the end."""
        for record, before in self._loaded:
            if (after := astuple(record)) != before:
                self._update(record, before, after)
        for record in self._added:
            self.write(_insert_sql(type(record)), row := astuple(record), must=True)
            if type(record) is Account:
                for ranking in self._rankings:
                    ranking.count(self.transaction, row, 1)
        self._loaded, self._added = [], []

    def _update(self, record: Any, before: tuple[Any, ...], after: tuple[Any, ...]) -> None:
        kind: type[Record] = type(record)
        changed = tuple(map(ne, before, after))
        sql, guard = _update_sql(kind, changed)
        self.write(sql, [*[before[at] for at in guard], *compress(after, changed)], must=True)
        if len(guard) > len(record.KEY):
            record.version += 1
        if type(record) is Account:
            for ranking in _affected(self._rankings, changed):
                ranking.move(self.transaction, before, after)


@lru_cache(maxsize=1024)
def _affected(rankings: tuple[Ranking, ...], changed: tuple[bool, ...]) -> list[Ranking]:
    return [ranking for ranking in rankings if any(ranking.columns_of(changed))]


def _guard(kind: type[Record]) -> tuple[str, ...]:
    return (*kind.KEY, "version") if "version" in kind.__struct_fields__ else kind.KEY


def _slots(count: int, after: int = 0) -> str:
    return ", ".join(f"${slot + 1}" for slot in range(after, after + count))


def _equalities(names: Sequence[str], first: int = 1) -> list[str]:
    return [f"{name} = ${slot}" for slot, name in enumerate(names, first)]


@cache
def _matching(names: tuple[str, ...]) -> str:
    return " AND ".join(_equalities(names))


@cache
def _insert_sql(kind: type[Record]) -> str:
    slots = _slots(len(kind.__struct_fields__))
    return f"INSERT INTO {kind.TABLE} ({columns(kind)}) VALUES ({slots}) ON CONFLICT DO NOTHING"


@lru_cache(maxsize=1024)
def _update_sql(kind: type[Record], changed: tuple[bool, ...]) -> tuple[str, list[int]]:
    """Naming only the changed columns leaves the other boards' indexes untouched."""
    names, guard = kind.__struct_fields__, _guard(kind)
    changes = _equalities(list(compress(names, changed)), len(guard) + 1)
    if "version" in guard:
        changes.append("version = version + 1")
    sql = f"UPDATE {kind.TABLE} SET {', '.join(changes)} WHERE {_matching(guard)}"
    return sql, [names.index(name) for name in guard]

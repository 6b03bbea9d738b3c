"""What several transactions add to counters, summed so that each row is written once."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import add

from bot.store.database import Counters, Row, Transaction


class Sums:
    def __init__(self) -> None:
        self.tables: set[str] = set()
        self._rows: dict[Counters, dict[tuple[int | str, ...], Sequence[int | float]]] = {}

    def include(self, transaction: Transaction) -> None:
        for counters, key, amounts in transaction.adds:
            rows = self._rows.get(counters)
            if rows is None:
                rows = self._rows[counters] = {}
                self.tables.add(counters.table)
            earlier = rows.get(key)
            rows[key] = tuple(map(add, earlier, amounts)) if earlier else amounts

    def statements(self) -> Iterator[tuple[str, Sequence[Row]]]:
        """Each statement with its rows, in one order, so that two writers cannot deadlock."""
        for counters, rows in sorted(self._rows.items()):
            if changed := [(*key, *sums) for key, sums in sorted(rows.items()) if any(sums)]:
                yield _add_sql(counters), changed


@lru_cache
def _add_sql(counters: Counters) -> str:
    table, key, columns = counters
    slots = ", ".join(f"${slot + 1}" for slot in range(len(key + columns)))
    sums = ", ".join(f"{column} = {table}.{column} + excluded.{column}" for column in columns)
    return (
        f"INSERT INTO {table} ({', '.join(key + columns)}) VALUES ({slots})"
        f" ON CONFLICT ({', '.join(key)}) DO UPDATE SET {sums}"
    )

"""Many actions' reads, or their writes, in one exchange with the server.

Writes become the parts of one statement, which is a transaction by itself, so no row stays locked
while a message crosses the network.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import asyncpg

from bot.store.database import Conflict, Row, Transaction
from bot.store.postgres.server import PATIENCE_SECONDS, Link
from bot.store.sums import Sums

_MOST_ARGUMENTS = 30_000  # asyncpg allows 32,767.
_MOST_PARTS = 400  # The time to plan a statement grows faster than its length.
_MOST_WRITES_SHARED = 32
# A locked row fails its statement soon, so that the other actions in it can go on without that
# one. Counters are always being written by someone, but only for as long as a commit takes.
_ROW_WAIT, _COUNTER_WAIT = "250ms", "2s"
_BEGIN = f"BEGIN; SET LOCAL idle_in_transaction_session_timeout = '{PATIENCE_SECONDS}s'"
_PLAIN_INSERT = re.compile(r"(INSERT INTO [^$]+ VALUES )(\([$\d, ]+\))([^$]*)")


async def read(sql: str, link: Link, calls: list[Row]) -> Sequence[Sequence[Row]]:
    """The rows for each call's arguments."""
    if len(calls) == 1:
        return [await link.fetch(sql, *calls[0])]
    numbered = f"SELECT found.*, ${len(calls[0]) + 1}::int FROM ({sql}) AS found"
    found: list[list[Row]] = [[] for _ in calls]
    for row in await link.fetchmany(numbered, [(*args, at) for at, args in enumerate(calls)]):
        found[row[-1]].append(row[:-1])
    return found


def can_share(transaction: Transaction) -> bool:
    """One statement changes a row only once, and skips a second change without a word.

    With `must` that shows as a Conflict, an INSERT fails by itself, and other DELETEs go first.
    """
    return len(transaction.writes) <= _MOST_WRITES_SHARED and all(
        must or sql.startswith(("INSERT", "DELETE")) for sql, _, must in transaction.writes
    )


async def write(link: Link, transactions: list[Transaction]) -> Sequence[None]:
    """Commit all of them or none."""
    statements = [_joined(parts) for parts in _within_limits(_parts(transactions))]
    # Only one action's statement is likely to come again, and so is worth keeping prepared.
    usual = len(transactions) == 1 and len(transactions[0].writes) <= _MOST_WRITES_SHARED
    if len(statements) > 1:
        await link.execute(_BEGIN)
    try:
        for sql, args in statements:
            if usual:
                await link.fetch(sql, *args)
            else:
                await (await link.prepare(sql, name="")).fetch(*args)
    except (asyncpg.DivisionByZeroError, asyncpg.UniqueViolationError):
        raise Conflict("a row changed after it was read") from None
    if len(statements) > 1:
        await link.execute("COMMIT")
    return [None] * len(transactions)


class _Template(NamedTuple):
    """A write, with {0}, {1}... for its parameters' numbers. `row` may repeat if it has a head."""

    head: str
    row: str
    tail: str


class _Part(NamedTuple):
    template: _Template
    rows: Sequence[Row]
    must: bool
    lock_wait: str


@lru_cache(maxsize=1024)
def _template(sql: str) -> _Template:
    insert = _PLAIN_INSERT.fullmatch(sql)
    head, row, tail = insert.groups() if insert else ("", sql, "")
    row = row.replace("{", "{{").replace("}", "}}")
    row = re.sub(r"\$(\d+)", lambda slot: f"${{{int(slot[1]) - 1}}}", row)
    return _Template(head=head, row=row, tail=tail)


def _parts(transactions: list[Transaction]) -> Iterator[_Part]:
    alike: dict[tuple[str, bool], list[Row]] = {}
    sums = Sums()
    for transaction in transactions:
        sums.include(transaction)
        for sql, args, must in transaction.writes:
            alike.setdefault((sql, must), []).append(args)
    for sql, must in sorted(alike, key=lambda kind: kind[1] or not kind[0].startswith("DELETE")):
        yield from _parts_of(sql, alike[sql, must], must, _ROW_WAIT)
    for sql, rows in sums.statements():  # Last, so that these rows are locked for the least time.
        yield from _parts_of(sql, rows, False, _COUNTER_WAIT)


def _parts_of(sql: str, rows: Sequence[Row], must: bool, lock_wait: str) -> Iterator[_Part]:
    template = _template(sql)
    size = _MOST_ARGUMENTS // len(rows[0]) if template.head else 1
    for start in range(0, len(rows), size):
        yield _Part(template, rows[start : start + size], must, lock_wait)


def _within_limits(parts: Iterator[_Part]) -> Iterator[list[_Part]]:
    taken: list[_Part] = []
    arguments = 0
    for part in parts:
        more = len(part.rows) * len(part.rows[0])
        if taken and (arguments + more > _MOST_ARGUMENTS or len(taken) == _MOST_PARTS):
            yield taken
            taken, arguments = [], 0
        taken.append(part)
        arguments += more
    if taken:
        yield taken


def _joined(parts: list[_Part]) -> tuple[str, list[object]]:
    """The checks run the parts in order. One that fails undoes the rest, by dividing by zero."""
    writes, checks, waiting = [], [], ""
    args: list[object] = []
    for number, ((head, row, tail), rows, must, lock_wait) in enumerate(parts):
        numbered = []
        for values in rows:
            first = len(args) + 1
            numbered.append(row.format(*range(first, first + len(values))))
            args += values
        writes.append(f"w{number} AS ({head}{', '.join(numbered)}{tail} RETURNING 1)")
        if lock_wait != waiting:
            checks.append(f"set_config('lock_timeout', '{lock_wait}', true) <> ''")
            waiting = lock_wait
        checks.append(f"(SELECT count(*) FROM w{number}) >= {len(rows) if must else 0}")
    return f"WITH {', '.join(writes)} SELECT 1 / ({' AND '.join(checks)})::int", args

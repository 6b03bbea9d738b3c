"""Check that chips follow from the ledger, stakes from the rounds, and ranks from the scores."""

import time
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Protocol

from bot.store import schema
from bot.store.database import Connection, Row, Transaction, all_rows
from bot.store.ledger import ENTRIES_KEPT
from bot.store.rankings import Ranking
from bot.store.records import COMMUNITY_RECORDS, DAY_SECONDS, RECORDS, Account, Entry, columns
from bot.store.records.community import ERASED
from bot.store.snapshot import Stage, read_round
from engine.people import TENTHS

_PROBLEMS_LISTED = 20
_BROKEN_LINKS = f"""
SELECT e.community, e.user_id, e.number FROM ledger e
JOIN communities c ON c.id = e.community AND c.platform <> '{ERASED}'
LEFT JOIN accounts a ON a.community = e.community AND a.user_id = e.user_id
LEFT JOIN ledger p ON p.community = e.community AND p.user_id = e.user_id
                   AND p.number = e.number - 1
WHERE a.user_id IS NULL
   OR e.number > a.entries
   OR CASE WHEN e.number = 1 THEN e.chips <> e.amount
           WHEN p.number IS NULL THEN e.number > a.entries - {ENTRIES_KEPT} + 1
           ELSE e.chips <> p.chips + e.amount END
"""
_ACCOUNTS = f"""
SELECT a.community, a.user_id, a.chips, e.chips, a.staked, a.playing, a.season < c.season,
       t.snapshot
FROM accounts a
JOIN communities c ON c.id = a.community
LEFT JOIN ledger e ON e.community = a.community AND e.user_id = a.user_id AND e.number = a.entries
LEFT JOIN tables t ON t.community = a.community AND t.id = a.table_id AND a.playing = 1
WHERE c.platform <> '{ERASED}'
"""
_SEASONS = f"SELECT id, season FROM communities WHERE platform <> '{ERASED}'"
_BUCKETS = "SELECT community, period, board, band, players FROM rank_buckets"


class Board(Protocol):
    @property
    def ranking(self) -> Ranking: ...

    @property
    def period(self) -> Callable[[int, int], int]:
        """The current one, given the season and the day."""


@dataclass
class Audit:
    accounts: int = 0
    unfinished: int = 0
    stakes_to_return: int = 0  # Format 1 could lose a table. The upgrade gives its stakes back.
    faults: int = 0
    examples: list[str] = field(default_factory=list)

    def fault(self, community: int, user: int | None, problem: str) -> None:
        self.faults += 1
        if self.faults <= _PROBLEMS_LISTED:
            who = "" if user is None else f"player {user} in "
            self.examples.append(f"{who}community {community}: {problem}")


async def audit(connection: Connection, boards: Collection[Board]) -> Audit:
    """Of an older format, only the chips are checked: the rest is made by the upgrade."""
    found, current = Audit(), await schema.stored_format(connection) == schema.FORMAT
    await _check_chips(connection, found, current)
    if current:
        for problem, sql in _declared_checks():
            async for rows in connection.stream(sql):
                for community, user in rows:
                    found.fault(community, user, problem)
        await _check_ranks(connection, found, boards)
    return found


async def _check_chips(connection: Connection, found: Audit, current: bool) -> None:
    async for rows in connection.stream(_ACCOUNTS):
        for community, user, chips, booked, staked, playing, voided, snapshot in rows:
            found.accounts += 1
            if chips != booked:
                found.fault(community, user, "the chips differ from the ledger's last line")
            if voided:  # A new season has begun, and the account starts over when next used.
                continue
            if playing and snapshot is None and not current:
                found.stakes_to_return += 1
                continue
            found.unfinished += playing
            if staked != (_stake_in(snapshot, user) if playing else 0):
                found.fault(community, user, "the chips at stake differ from the round's")
    async for rows in connection.stream(_BROKEN_LINKS):
        for community, user, number in rows:
            found.fault(community, user, f"ledger line {number} does not follow from the last")


async def _check_ranks(connection: Connection, found: Audit, boards: Collection[Board]) -> None:
    """Count every account again. Each board keeps one checksum, so that memory stays small."""
    seasons = {row[0]: row[1] for row in await all_rows(connection, _SEASONS)}
    today = int(time.time()) // DAY_SECONDS
    periods = {board.ranking.number: board.period for board in boards}
    differences: Counter[tuple[int, int]] = Counter()

    def count(bucket: Row, players: int) -> None:
        community, period, board, band = bucket
        if community in seasons and period == periods[board](seasons[community], today):
            differences[community, board] += players * hash(str(band))

    async for rows in connection.stream(f"SELECT {columns(Account)} FROM accounts"):
        recount = Transaction(partial(all_rows, connection))  # It is never committed.
        for row in rows:
            for board in boards:
                board.ranking.count(recount, row, 1)
        for _, bucket, _ in recount.adds:
            count(bucket, -1)
    async for rows in connection.stream(_BUCKETS):
        for *stored, players in rows:
            count(stored, players)
    for (community, number), difference in differences.items():
        if difference:
            found.fault(community, None, f"the ranks on board {number} differ from the scores")


def _declared_checks() -> Iterator[tuple[str, str]]:
    for kind in RECORDS:
        yield from kind.CHECKS.items()
    for kind in COMMUNITY_RECORDS:
        if kind.OWNER and kind is not Entry:  # The ledger's own check covers this.
            yield (
                f"a row of {kind.TABLE} has outlived its account",
                f"SELECT r.community, r.{kind.OWNER} FROM {kind.TABLE} r"
                f" JOIN communities c ON c.id = r.community AND c.platform <> '{ERASED}'"
                f" WHERE r.{kind.OWNER} IS NOT NULL AND NOT EXISTS (SELECT 1 FROM accounts a"
                f" WHERE a.community = r.community AND a.user_id = r.{kind.OWNER})",
            )


def _stake_in(snapshot: str | None, user: int) -> int | None:
    """None unless the player has a seat in an unfinished round."""
    round = read_round(snapshot) if snapshot else None
    if round is None or round.stage > Stage.PLAYING or (seat := round.seat_of(user)) is None:
        return None
    if not round.rules.betting:
        return 0
    if round.stage is Stage.SEATING:
        return round.seats[seat].bet * TENTHS
    return round.replay().players[seat].staked_tenths

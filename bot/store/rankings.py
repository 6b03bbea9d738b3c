"""Accounts in order of a score. Equal scores share a rank.

Counting everyone above a player would be slow in a large community. So scores are grouped into
narrow bands, the table rank_buckets keeps the number of players in each, and a rank is the sum of
the higher bands plus a count within the player's own.
"""

from collections.abc import Awaitable, Callable, Sequence
from operator import itemgetter
from typing import Any, NamedTuple

from bot.store.database import Row, Transaction
from bot.store.records import Account, RankBucket, counters

Fetch = Callable[..., Awaitable[Sequence[Row]]]

_BUCKETS = counters(RankBucket)
_BAND_BITS = 6  # A band holds the scores that share this many leading bits: at most 3% wide.


class Ranked(NamedTuple):
    rank: int
    user: int
    name: str
    score: int


def band(score: int) -> tuple[int, int]:
    """The lowest score of its band, and of the next."""
    dropped = max((score if score >= 0 else ~score).bit_length() - _BAND_BITS, 0)
    lowest = score >> dropped << dropped
    return lowest, lowest + (1 << dropped)


class Ranking:
    """`score` and `period` are columns of accounts, with an index. `number` is stored."""

    def __init__(self, number: int, score: str, period: str = "season") -> None:
        self.number, self.seasonal = number, period == "season"
        self._score, self._period = score, period
        fields = ("community", period, score, "banned", "ranked")
        self.columns_of = itemgetter(*map(Account.__struct_fields__.index, fields))
        self._listed = (
            f"FROM accounts WHERE community = $1 AND {period} = $2 AND {score} IS NOT NULL"
            f" AND banned = 0{' AND ranked = 1' if self.seasonal else ''}"
        )

    def count(self, transaction: Transaction, account: Sequence[Any], players: int) -> None:
        if key := self._bucket(self.columns_of(account)):
            transaction.add(_BUCKETS, key, (players,))

    def move(self, transaction: Transaction, before: Sequence[Any], after: Sequence[Any]) -> None:
        was, now = self.columns_of(before), self.columns_of(after)
        if (left := self._bucket(was)) != (joined := self._bucket(now)):
            if left and (was[1] == now[1] or not self.seasonal):  # A past season's are gone.
                transaction.add(_BUCKETS, left, (-1,))
            if joined:
                transaction.add(_BUCKETS, joined, (1,))

    def _bucket(self, standing: Sequence[Any]) -> tuple[int, ...] | None:
        community, period, score, banned, ranked = standing
        if score is None or banned or (self.seasonal and not ranked):
            return None
        return community, period, self.number, band(score)[0]

    async def page(
        self, fetch: Fetch, community: int, period: int, count: int, skip: int = 0
    ) -> list[Ranked]:
        """Best first."""
        rows = await fetch(
            f"SELECT user_id, name, {self._score} {self._listed}"
            f" ORDER BY {self._score} DESC, user_id DESC LIMIT $3 OFFSET $4",
            *(community, period, count, skip),
        )
        ranks = {}
        if rows and skip:  # The first may be tied with players on the page before.
            ranks[rows[0][2]] = await self._rank(fetch, community, period, rows[0][2])
        return [
            Ranked(rank=ranks.setdefault(score, place), user=user, name=name, score=score)
            for place, (user, name, score) in enumerate(rows, skip + 1)
        ]

    async def standing(self, fetch: Fetch, account: Account, period: int) -> Ranked | None:
        """None unless the player is on this board."""
        score = getattr(account, self._score)
        own = (account.community, period, score, account.banned, account.ranked)
        if getattr(account, self._period) != period or not self._bucket(own):
            return None
        rank = await self._rank(fetch, account.community, period, score)
        return Ranked(rank=rank, user=account.user_id, name=account.name, score=score)

    async def _rank(self, fetch: Fetch, community: int, period: int, score: int) -> int:
        ((in_own_band, in_higher_bands),) = await fetch(
            f"SELECT (SELECT count(*) {self._listed}"
            f" AND {self._score} > $3 AND {self._score} < $4),"
            " (SELECT COALESCE(sum(players), 0) FROM rank_buckets"
            "  WHERE community = $1 AND period = $2 AND board = $5 AND band >= $4)",
            *(community, period, score, band(score)[1], self.number),
        )
        return int(in_own_band + in_higher_bands) + 1

"""The rows of one player."""

import msgspec

from bot.store.records.base import DAY_SECONDS, Record
from engine.fair import DEFAULT_PHRASE

EVENT_MEMORY_SECONDS = 20 * 60  # A front end ignores any command older than this.
LAPSED_LINK_DAYS_KEPT = 30


class Account(Record):
    """One player in one community. It is one row so that a click is one read and one write."""

    TABLE = "accounts"
    KEY = ("community", "user_id")

    community: int
    user_id: int
    name: str
    season: int
    chips: int  # Includes what is at stake, so the boards move only when a round is settled.
    version: int = 0

    # The purse.
    staked: int = 0
    table_id: int | None = None  # Where the player sits, or last sat.
    playing: bool = False
    last_bet: int = 0  # Whole chips.
    next_secret: str | None = None  # Made once its hash is asked for, else at the deal.
    entries: int = 0  # The number of the newest ledger entry.
    counted_from: int = 0  # Entries up to this one were before the last reset.

    # What lasts from season to season. Days count from 1970.
    banned: bool = False
    style: str = ""
    language: str = ""
    phrase: str = DEFAULT_PHRASE
    practice: str = "{}"
    last_played: int = 0
    last_daily: int = 0
    daily_streak: int = 0
    streak_kept_until: int = 0  # The day of the last claim, or the last day of a break.
    day_forgiven: int = 0
    awards: int = 0  # One bit for each.
    best_moves_in_a_row: int = 0
    week: int = 0
    week_net: int | None = None
    puzzle_day: int = 0  # Of the last puzzle begun.
    puzzle_score: int | None = None  # Once that one is finished.
    tournament: int = 0  # The last one entered.

    # The season's statistics.
    ranked: bool = False
    wins: int = 0
    losses: int = 0
    pushes: int = 0
    blackjacks: int = 0
    net: int = 0
    net_squares: float = 0.0  # The sum of each round's net squared, which measures its swings.
    expected: float = 0.0
    biggest_win: int = 0
    streak: int = 0  # Negative for a run of losses.
    best_streak: int = 0
    worst_streak: int = 0
    decisions: int = 0
    best_decisions: int = 0
    win_rate: int | None = None  # This and the next are scores on boards, once they are ranked.
    accuracy: int | None = None

    @property
    def balance(self) -> int:
        return self.chips - self.staked

    @property
    def rounds(self) -> int:
        return self.wins + self.losses + self.pushes

    def practice_scores(self) -> dict[str, tuple[int, int]]:
        """Wins and rounds in each practice game."""
        return msgspec.json.decode(self.practice, type=dict[str, tuple[int, int]])


class Table(Record):
    """Where rounds are played; it holds the latest. A player's own table has their user id."""

    TABLE = "tables"
    KEY = ("community", "id")
    OWNER = "player"
    EXPIRED = f"closed_at < $1 - {DAY_SECONDS}"

    community: int
    id: int
    season: int
    version: int = 0
    snapshot: str = ""
    player: int | None = None  # Whose it is, if it belongs to a mode with a purse of its own.
    channel: int | None = None
    message: int | None = None
    deadline: float | None = None
    closed_at: int | None = None

    @property
    def shared(self) -> bool:
        return self.id < 0 and self.player is None


class Entry(Record):
    """One line of the ledger: a change of chips, its cause, and the chips after it."""

    TABLE = "ledger"
    KEY = ("community", "user_id", "number")
    OWNER = "user_id"
    MENTIONS = {"admin": ()}

    community: int
    user_id: int
    number: int
    at: int
    kind: str  # start, round, practice, tournament, daily, admin, rain, import, prize or reset
    amount: int
    chips: int
    admin: int | None = None
    round_id: int | None = None
    seat: int | None = None
    snapshot: str | None = None
    ungraded: bool = False


class PrivateLink(Record):
    """Lets a member play for a group's chips from their private chat with the bot."""

    TABLE = "private_links"
    KEY = ("user_id", "community")
    OWNER = "user_id"
    EXPIRED = f"ends < $1 - {LAPSED_LINK_DAYS_KEPT * DAY_SECONDS}"

    user_id: int
    community: int
    title: str  # The group's.
    ends: int
    active: bool = False  # The member has followed it, and has not gone back.


class Break(Record):
    """`person` is a keyed hash of the player's id, so a break outlasts /forget."""

    TABLE = "breaks"
    KEY = ("person",)
    EXPIRED = "ends < $1"

    person: int
    ends: int


class Tombstone(Record):
    """The little that /forget keeps for a time, so that it is no way to a fresh start."""

    TABLE = "tombstones"
    KEY = ("person", "community")
    EXPIRED = "ends < $1"

    person: int
    community: int  # 0 for the one that every /forget leaves, wherever its player had played.
    ends: int
    season: int = 0
    banned: bool = False
    last_daily: int = 0
    chips: int | None = None
    puzzle_day: int = 0
    tournament: int = 0


class HandledEvent(Record):
    """A platform's event that has been acted on, and the attempt that did it."""

    TABLE = "handled_events"
    KEY = ("id",)
    EXPIRED = f"at < $1 - {EVENT_MEMORY_SECONDS}"

    id: str
    at: int
    attempt: int

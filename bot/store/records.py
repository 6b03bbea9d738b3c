"""The rows of the database. Chips are whole tenths, and times are Unix seconds."""

from functools import lru_cache
from typing import ClassVar

import msgspec

from engine import PRESETS, Rules
from engine.fair import DEFAULT_PHRASE


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


@lru_cache(maxsize=1024)
def _rules_from_json(text: str) -> Rules:
    return Rules(*msgspec.json.decode(text))


class Record(msgspec.Struct, gc=False):
    TABLE: ClassVar[str]
    KEY: ClassVar[tuple[str, ...]]


class Community(Record):
    """A server, a group or one person's direct messages. `id` outlives a change of `chat`."""

    TABLE = "communities"
    KEY = ("id",)

    id: int
    version: int
    platform: str
    chat: int
    direct: int
    season: int = 1
    house: str = to_json(PRESETS["casino"].values)
    starting: int = 10_000
    daily: int = 5_000
    gifs: str = "{}"
    removed_at: int | None = None

    @property
    def rules(self) -> Rules:
        return _rules_from_json(self.house)

    def gif_links(self) -> dict[str, str]:
        return msgspec.json.decode(self.gifs, type=dict[str, str])


class Account(Record):
    """One player in one community."""

    TABLE = "accounts"
    KEY = ("community", "user_id")

    community: int
    user_id: int
    version: int
    name: str
    season: int
    chips: int  # Includes what is at stake, so the boards move only when a round is settled.
    staked: int = 0
    table_id: int | None = None  # Where the player sits, or last sat.
    playing: int = 0
    last_bet: int = 0  # Whole chips.
    last_daily: int = 0  # Days since 1970.
    banned: int = 0
    ranked: int = 0
    style: str = "art"
    phrase: str = DEFAULT_PHRASE
    next_secret: str | None = None  # Made once its hash is asked for, else at the deal.
    entries: int = 0  # The number of the newest ledger entry.
    counted_from: int = 0  # Entries up to this one were before the last reset.
    practice: str = "{}"
    wins: int = 0
    losses: int = 0
    pushes: int = 0
    blackjacks: int = 0
    net: int = 0
    biggest_win: int = 0
    streak: int = 0  # Negative for a run of losses.
    best_streak: int = 0
    worst_streak: int = 0
    decisions: int = 0
    best_decisions: int = 0
    expected: float = 0.0
    win_rate: int | None = None  # Parts per million; None until there is enough play to rank.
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


class Tally(Record):
    """The number of players in one band of one board. See tallies.py."""

    TABLE = "tallies"
    KEY = ("community", "season", "board", "band")

    community: int
    season: int
    board: int
    band: int
    players: int


class Table(Record):
    """Where rounds are played; it holds the latest. A player's own table has their user id."""

    TABLE = "tables"
    KEY = ("community", "id")

    community: int
    id: int
    version: int
    season: int
    snapshot: str = ""
    channel: int | None = None
    message: int | None = None
    deadline: float | None = None
    closed_at: int | None = None

    @property
    def shared(self) -> bool:
        return self.id < 0


class Entry(Record):
    """One line of the ledger: a change of chips, its cause, and the chips after it."""

    TABLE = "ledger"
    KEY = ("community", "user_id", "number")

    community: int
    user_id: int
    number: int
    at: int
    kind: str  # start, round, practice, daily, admin or reset
    amount: int
    chips: int
    admin: int | None = None
    round_id: int | None = None
    seat: int | None = None
    snapshot: str | None = None
    ungraded: int = 0


class Break(Record):
    """`person` is a keyed hash of the player's id, so a break outlasts /forget."""

    TABLE = "breaks"
    KEY = ("person",)

    person: int
    ends: int


class Remnant(Record):
    """The little that /forget keeps for a time, so that it is no way to a fresh start."""

    TABLE = "remnants"
    KEY = ("person", "community")

    person: int
    community: int
    season: int
    banned: int
    last_daily: int
    chips: int | None
    ends: int


class Event(Record):
    """A platform's event that has been acted on, and the process that did it."""

    TABLE = "events"
    KEY = ("id",)

    id: str
    at: int
    writer: int


RECORDS = (Community, Account, Tally, Table, Entry, Break, Remnant, Event)

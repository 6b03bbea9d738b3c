"""The rows of tournaments, and of the podiums that tournaments and seasons leave."""

from typing import Literal

from bot.store.records.base import Record
from bot.store.records.community import ERASED, read_rules
from engine import Rules
from engine.people import TENTHS

STACK, MIN_BET, MAX_BET = 1_000, 10, 500  # In whole chips.
PODIUMS_KEPT = 100  # Of each kind.
NAMES_KEPT = 5  # On each board of a podium. It takes a tie to have more than three.

_NOT_ERASED = f"JOIN communities c ON c.id = r.community AND c.platform <> '{ERASED}'"


class Tournament(Record):
    """A community's latest. Each has a higher `id` than the one before."""

    TABLE = "tournaments"
    KEY = ("community",)
    CHECKS = {
        "a tournament has paid more than its prize": (
            "SELECT community, NULL FROM tournaments WHERE paid > prize"
        ),
        "nothing is due to end a tournament": f"""
        SELECT r.community, NULL FROM tournaments r {_NOT_ERASED}
        WHERE r.stage NOT IN ('over', 'cancelled') AND NOT EXISTS (SELECT 1 FROM jobs j
            WHERE j.community = r.community AND j.kind = 'tournament' AND j.number = r.id)
        """,
    }

    community: int
    id: int
    ends: int
    hands: int
    prize: int
    house: str
    channel: int  # Where it was opened, and in what language.
    language: str
    stage: Literal["open", "counting", "paying", "over", "cancelled"] = "open"
    paid: int = 0
    version: int = 0

    @property
    def rules(self) -> Rules:
        return read_rules(self.house)

    @property
    def finished(self) -> bool:
        return self.stage in ("over", "cancelled")

    def is_open(self, now: float) -> bool:
        return self.stage == "open" and now < self.ends


class Entrant(Record):
    """A player's purse in one tournament. It is deleted, with its table, when that is over."""

    TABLE = "entrants"
    KEY = ("community", "user_id", "tournament")
    OWNER = "user_id"
    CHECKS = {
        "a tournament stack does not cover its stake": """
        SELECT community, user_id FROM entrants
        WHERE staked < 0 OR staked > chips OR (staked > 0) <> (playing = 1)
        """,
        "an entrant has had more hands than the tournament allows": """
        SELECT r.community, r.user_id FROM entrants r
        JOIN tournaments t ON t.community = r.community AND t.id = r.tournament
        WHERE r.played + r.playing > t.hands
        """,
        "an entrant's table is missing": f"""
        SELECT r.community, r.user_id FROM entrants r {_NOT_ERASED}
        WHERE r.table_id IS NOT NULL AND NOT EXISTS (SELECT 1 FROM tables t
            WHERE t.community = r.community AND t.id = r.table_id AND t.player = r.user_id)
        """,
    }

    community: int
    user_id: int
    tournament: int
    # One who is "waiting" has only been promised a secret. A "counted" stack is final.
    stage: Literal["waiting", "entered", "counted", "done"] = "waiting"
    played: int = 0
    version: int = 0

    chips: int = STACK * TENTHS
    staked: int = 0
    table_id: int | None = None
    playing: bool = False
    last_bet: int = 0
    next_secret: str | None = None

    @property
    def balance(self) -> int:
        return self.chips - self.staked

    @property
    def out(self) -> bool:
        return self.chips < MIN_BET * TENTHS


class Podium(Record):
    TABLE = "podiums"
    KEY = ("community", "kind", "number")

    community: int
    kind: Literal["season", "tournament"]
    number: int
    ended: float


class Place(Record):
    """One line of a podium."""

    TABLE = "podium_places"
    KEY = ("community", "kind", "number", "line")
    MENTIONS = {"player": ("name",)}
    CHECKS = {
        "a place has outlived its podium": f"""
        SELECT r.community, r.player FROM podium_places r {_NOT_ERASED}
        WHERE NOT EXISTS (SELECT 1 FROM podiums p
            WHERE p.community = r.community AND p.kind = r.kind AND p.number = r.number)
        """
    }

    community: int
    kind: str
    number: int
    line: int
    board: str
    place: int
    score: int
    prize: int
    awards: int  # Those that it was the first to earn its player.
    more_tied: bool  # Others had this score, and their names are not kept.
    player: int | None
    name: str | None


class Champion(Record):
    """Someone who was given the champion's role, from whom it is to be taken back."""

    TABLE = "champions"
    KEY = ("community", "user_id")
    OWNER = "user_id"

    community: int
    user_id: int
    role: int

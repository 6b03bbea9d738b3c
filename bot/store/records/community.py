"""The rows of a server, a group, or one person's direct messages."""

from functools import lru_cache
from typing import Any

import msgspec

from bot.store.records.base import DAY_SECONDS, Record, to_json
from engine import PRESETS, Rules

ERASED = "erased"  # In place of a platform, once nothing can reach a community any more.
ACTIVITY_DAYS_KEPT = 30
LOG_LINES_KEPT = 1_000


class HouseSettings(msgspec.Struct, frozen=True, omit_defaults=True):
    """What /house settings changes."""

    language: str = ""
    style: str = "art"
    channel: int | None = None
    seasons: str = "manual"
    streak_bonus: bool = True
    table_seconds: int | None = None
    moderators: int | None = None
    champion: int | None = None
    min_bet_chosen: bool = False  # By an admin, so a change of preset keeps it.
    # Where, and in what language, an admin last set up something that is posted later.
    set_up_in: int = 0
    set_up_language: str = "en"


_read_settings = lru_cache(maxsize=1024)(msgspec.json.Decoder(HouseSettings).decode)


@lru_cache(maxsize=1024)
def read_rules(text: str) -> Rules:
    return Rules(*msgspec.json.decode(text))


class Community(Record):
    """`id` outlives a change of `chat`."""

    TABLE = "communities"
    KEY = ("id",)

    id: int
    platform: str
    chat: int
    direct: bool
    version: int = 0
    season: int = 1
    season_ends: int | None = None
    house: str = to_json(PRESETS["casino"].values)
    starting: int = 10_000
    daily: int = 5_000
    gifs: str = "{}"
    chosen: str = "{}"
    bots: str = ""  # The applications whose bot is a member, separated by spaces.
    erase_at: int | None = None
    log_lines: int = 0

    @property
    def rules(self) -> Rules:
        return read_rules(self.house)

    @property
    def settings(self) -> HouseSettings:
        return _read_settings(self.chosen)

    def change_settings(self, **changes: Any) -> None:
        self.chosen = to_json(msgspec.structs.replace(self.settings, **changes))

    def gif_links(self) -> dict[str, str]:
        return msgspec.json.decode(self.gifs, type=dict[str, str])


class RankBucket(Record):
    """The number of players whose score on one board is in one narrow band. See rankings.py."""

    TABLE = "rank_buckets"
    KEY = ("community", "period", "board", "band")
    # Boards 5 and 6 are the week's and the day's. A season's buckets go when it ends.
    EXPIRED = (
        f"board >= 5 AND (board = 5 AND period < ($1 / {DAY_SECONDS} + 3) / 7"
        f" OR board = 6 AND period < $1 / {DAY_SECONDS})"
    )

    community: int
    period: int
    board: int
    band: int
    players: int


class Activity(Record):
    """One day's play. The chips are those of rounds played for the community's own."""

    TABLE = "activity"
    KEY = ("community", "day")
    EXPIRED = f"day < $1 / {DAY_SECONDS} - {ACTIVITY_DAYS_KEPT}"

    community: int
    day: int
    players: int
    rounds: int
    bets: int
    net: int
    expected: float


class ChipTotal(Record):
    """The sum of one kind of ledger line in a season. Together they are its chips in all."""

    TABLE = "chip_totals"
    KEY = ("community", "season", "kind")
    CHECKS = {
        "the season's totals differ from the players' chips": f"""
        SELECT c.id, NULL FROM communities c WHERE c.platform <> '{ERASED}' AND
        (SELECT COALESCE(sum(amount), 0) FROM chip_totals
         WHERE community = c.id AND season = c.season) <>
        (SELECT COALESCE(sum(chips), 0) FROM accounts WHERE community = c.id AND season = c.season)
        """
    }

    community: int
    season: int
    kind: str  # Or "earlier" for chips from before these sums, or "erased" for /forget.
    amount: int


class LogLine(Record):
    """Something that an admin did."""

    TABLE = "admin_log"
    KEY = ("community", "number")
    MENTIONS = {"admin": ("admin_name",), "player": ("player_name",)}

    community: int
    number: int
    at: int
    action: str  # The word after /house.
    details: str  # A JSON object, with nothing about any person.
    admin: int | None
    admin_name: str | None
    player: int | None = None
    player_name: str | None = None


class Job(Record):
    """Work that is done in steps with no one asking, from the time that it is `due`."""

    TABLE = "jobs"
    KEY = ("community", "kind", "number")

    community: int
    kind: str
    due: float
    number: int = 0
    version: int = 0
    state: str = ""  # Whatever its next step needs.

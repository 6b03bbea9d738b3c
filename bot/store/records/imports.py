"""The rows of an import of balances, from its preview to the file that undoes it."""

import msgspec

from bot.store.records.base import Record, to_json

PREVIEW_SECONDS_KEPT = 10 * 60
RESULT_DAYS_KEPT = 7

Balance = tuple[int, int, str]  # A user id, tenths of a chip, and a name or "".


def _expired_unless_running(table: str) -> str:
    return (
        f"ends < $1 AND NOT EXISTS (SELECT 1 FROM jobs j WHERE j.community = {table}.community"
        f" AND j.kind = 'import' AND j.number = {table}.number)"
    )


class Import(Record):
    """One file. It is only a preview until `began` is set."""

    TABLE = "imports"
    KEY = ("community", "number")
    MENTIONS = {"admin": ()}
    EXPIRED = _expired_unless_running(TABLE)

    community: int
    number: int  # When it was previewed, in milliseconds.
    digest: str  # Of the file.
    listed: int  # The file's rows, with those that are skipped.
    ends: int
    version: int = 0
    began: float | None = None
    season: int = 0
    admin: int | None = None
    players: int = 0  # This and the next are what the preview showed.
    chips: int = 0
    done: int = 0  # The balances set so far.
    cut_short: bool = False  # By a new season.


class ImportPart(Record):
    """About a hundred balances that are still to be set: those of one step."""

    TABLE = "import_parts"
    KEY = ("community", "number", "part")
    EXPIRED = _expired_unless_running(TABLE)

    community: int
    number: int
    part: int
    ends: int
    version: int = 0
    lowest_user: int = 0  # This and the next let /forget find a player's part and read no other.
    highest_user: int = 0
    balances: str = "[]"

    def read(self) -> list[Balance]:
        return msgspec.json.decode(self.balances, type=list[Balance])

    def hold(self, balances: list[Balance]) -> None:
        users = [user for user, _, _ in balances]
        self.lowest_user, self.highest_user = min(users, default=0), max(users, default=0)
        self.balances = to_json(balances)


class ReplacedBalance(Record):
    """A player's chips before the latest import that named them."""

    TABLE = "replaced_balances"
    KEY = ("community", "user_id")
    OWNER = "user_id"
    EXPIRED = (
        "ends < $1 AND NOT EXISTS (SELECT 1 FROM imports i"
        f" WHERE i.community = {TABLE}.community AND i.number = {TABLE}.number)"
    )

    community: int
    user_id: int
    number: int = 0
    ends: int = 0
    chips: int | None = None  # None if they had a round in play, and so were skipped.

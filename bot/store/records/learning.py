"""The rows of the trainer and the daily puzzle."""

from bot.store.records.base import DAY_SECONDS, Record

# A day's rows outlast it by one more, so that a puzzle begun before midnight can be finished.
_BEFORE_YESTERDAY = f"day < $1 / {DAY_SECONDS} - 1"


class Training(Record):
    TABLE = "training"
    KEY = ("community", "user_id")
    OWNER = "user_id"

    community: int
    user_id: int
    version: int = 0
    progress: str = "{}"  # A trainer.Progress, as JSON.


class Puzzle(Record):
    """One day's positions, and the rules that held when the first player opened them."""

    TABLE = "puzzles"
    KEY = ("community", "day")
    EXPIRED = _BEFORE_YESTERDAY

    community: int
    day: int
    house: str
    positions: str


class PuzzleTry(Record):
    TABLE = "puzzle_tries"
    KEY = ("community", "user_id", "day")
    OWNER = "user_id"
    EXPIRED = _BEFORE_YESTERDAY

    community: int
    user_id: int
    day: int
    token: int  # Its buttons carry this, since one private chat can play for several communities.
    version: int = 0
    moves: str = ""  # The answers so far, separated by spaces.
    shared: bool = False

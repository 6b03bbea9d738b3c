"""The one place where an account's chips change, always with a line in the ledger."""

from bot.store import ledger
from bot.store.records import Account, ChipTotal, Community, Entry, counters
from bot.store.unit_of_work import UnitOfWork

_TOTALS = counters(ChipTotal)
# What a reset puts back to a newcomer's.
_RESET = (
    *("season", "staked", "table_id", "playing", "last_bet", "ranked", "wins", "losses", "pushes"),
    *("blackjacks", "net", "net_squares", "expected", "biggest_win", "streak", "best_streak"),
    *("worst_streak", "decisions", "best_decisions", "win_rate", "accuracy"),
)


def new_account(community: Community, user: int, name: str) -> Account:
    """Its first ledger entry is written by `open_account`, if it is stored at all."""
    return Account(
        community=community.id,
        user_id=user,
        name=name,
        season=community.season,
        chips=community.starting,
        entries=1,
    )


def open_account(db: UnitOfWork, account: Account, opening_chips: int, now: float) -> None:
    db.add(account)
    db.add(_entry(account, 1, "start", opening_chips, opening_chips, now))
    count_chips(db, account, "start", opening_chips)


def post(db: UnitOfWork, account: Account, kind: str, amount: int, now: float) -> Entry:
    """Add chips, or with a negative amount take them."""
    account.chips += amount
    account.entries += 1
    ledger.append(db, entry := _entry(account, account.entries, kind, amount, account.chips, now))
    count_chips(db, account, kind, amount)
    return entry


def start_over(db: UnitOfWork, community: Community, account: Account, now: float) -> Entry:
    """Back to the starting chips and no statistics. Any stake goes with the old chips."""
    change, new_season = community.starting - account.chips, account.season != community.season
    fresh = new_account(community, account.user_id, account.name)
    for field in _RESET:
        setattr(account, field, getattr(fresh, field))
    entry = post(db, account, "reset", change, now)
    account.counted_from = account.entries
    if new_season:  # Its totals never held the old chips.
        count_chips(db, account, "reset", -change)
        count_chips(db, account, "start", community.starting)
    return entry


def count_chips(db: UnitOfWork, account: Account, kind: str, amount: int) -> None:
    if amount:
        db.transaction.add(_TOTALS, (account.community, account.season, kind), (amount,))


def _entry(account: Account, number: int, kind: str, amount: int, chips: int, now: float) -> Entry:
    return Entry(
        community=account.community,
        user_id=account.user_id,
        number=number,
        at=int(now),
        kind=kind,
        amount=amount,
        chips=chips,
    )

"""The one place where an account's chips change, always with a line in the ledger."""

from bot.store import ledger
from bot.store.books import Books
from bot.store.records import Account, Community, Entry

# What a reset leaves alone. Every other field goes back to a newcomer's.
_KEPT = {
    *("community", "user_id", "version", "name", "chips", "entries"),
    *("last_daily", "banned", "style", "phrase", "next_secret", "practice"),
}


def opening_entry(account: Account, now: float) -> Entry:
    account.entries = 1
    return Entry(
        account.community, account.user_id, 1, int(now), "start", account.chips, account.chips
    )


def post(books: Books, account: Account, kind: str, amount: int, now: float) -> Entry:
    account.chips += amount
    account.entries += 1
    entry = Entry(
        account.community, account.user_id, account.entries, int(now), kind, amount, account.chips
    )
    ledger.append(books, entry)
    return entry


def start_over(books: Books, community: Community, account: Account, now: float) -> Entry:
    """Back to the starting chips and no statistics. Any stake goes with the old chips."""
    fresh = Account(0, 0, 0, "", community.season, community.starting)
    for field in Account.__struct_fields__:
        if field not in _KEPT:
            setattr(account, field, getattr(fresh, field))
    entry = post(books, account, "reset", community.starting - account.chips, now)
    account.counted_from = account.entries
    return entry

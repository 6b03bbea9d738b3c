"""Which bots are in a community, and so when its data is to be erased."""

from bot.store.records import DAY_SECONDS, Community

DAYS_KEPT_AFTER_REMOVAL = 30
IDLE_DAYS_KEPT = 365  # For a server that has only the commands, and so cannot remove a bot.


def has_bot(community: Community, bot: int) -> bool:
    return str(bot) in community.bots.split()


def add_bot(community: Community, bot: int) -> None:
    if not has_bot(community, bot):
        community.bots = f"{community.bots} {bot}".strip()
    community.erase_at = None


def remove_bot(community: Community, bot: int, now: float) -> None:
    """Another application that shares the database may still be dealing there."""
    community.bots = " ".join(other for other in community.bots.split() if other != str(bot))
    if not community.bots:
        community.erase_at = int(now) + DAYS_KEPT_AFTER_REMOVAL * DAY_SECONDS


def note_use(community: Community, bot: int, today: int) -> None:
    if community.direct:
        return
    if bot:
        add_bot(community, bot)
    elif not community.bots:
        community.erase_at = (today + 1 + IDLE_DAYS_KEPT) * DAY_SECONDS

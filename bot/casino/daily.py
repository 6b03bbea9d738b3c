"""The free chips of each UTC day, and the streak of days in a row."""

from bot.casino.context import CommunityContext
from bot.screens.views import Daily
from bot.store.records import DAY_SECONDS, Account, Community

_LONGEST_BONUS_DAYS = 7
_DAYS_BETWEEN_FORGIVEN = 7
_CLOCK_SKEW_SECONDS = 60  # Between two hosts, around midnight.


def offer(ctx: CommunityContext, account: Account) -> Daily:
    """A claim dated in the future was stored by a wrong clock, and blocks nothing."""
    if not ctx.community.daily:
        return "off"
    claimed = ctx.today <= account.last_daily <= (ctx.now + _CLOCK_SKEW_SECONDS) // DAY_SECONDS
    return "claimed" if claimed else "waiting"


def amount(community: Community, streak: int) -> int:
    """A tenth more for each day in a row after the first."""
    extra = min(streak, _LONGEST_BONUS_DAYS) - 1 if community.settings.streak_bonus else 0
    return community.daily * (10 + extra) // 10


def extend_streak(account: Account, today: int) -> bool:
    """Count today's claim, and say whether a missed day was forgiven for it."""
    forgiven = _catch_up(account, today)
    account.daily_streak += 1
    account.last_daily = account.streak_kept_until = today
    return forgiven


def freeze_streak(account: Account, today: int, last_day: int) -> None:
    if account.daily_streak:
        _catch_up(account, today)
        account.streak_kept_until = max(account.streak_kept_until, last_day)


def _catch_up(account: Account, today: int) -> bool:
    """End the streak if days were missed, but for one in any seven."""
    missed, yesterday = today - account.streak_kept_until - 1, today - 1
    if missed == 1 and abs(yesterday - account.day_forgiven) >= _DAYS_BETWEEN_FORGIVEN:
        account.day_forgiven = yesterday
        return True
    if missed > 0:
        account.daily_streak = account.day_forgiven = 0
    return False

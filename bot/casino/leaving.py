"""A player's ways out: a break from play, and having their data erased."""

from bot.casino import confirming, typed
from bot.casino.visit import DAY_SECONDS, Visit
from bot.errors import Refusal
from bot.screens.model import Screen, notice
from bot.screens.words import moment
from bot.store import erasure, people
from bot.store.records import Account, Community, Remnant

REMNANT_DAYS = 30
_WHAT_IS_KEPT = (
    f"For {REMNANT_DAYS} days, or until a longer break ends, the bot keeps only a keyed hash of "
    "your id, with any break or ban, the day of your last daily claim, and your balance where it "
    "is below the starting chips. So this is no way out of a break or a ban, or to fresh chips."
)


async def take_break(visit: Visit, time: str) -> Screen:
    ends = int(visit.now) + typed.seconds(time)
    if visit.break_ends and visit.break_ends > ends:
        raise Refusal(f"Your break lasts until {moment(visit.break_ends)}; it cannot be shortened.")
    people.extend_break(visit.books, visit.person(visit.caller.platform, visit.caller.user), ends)
    finish = " You can still finish the round that you began." if visit.account.playing else ""
    return notice(
        f"You are on a break until {moment(ends)}, {_everywhere(visit)}. "
        f"No one can shorten it.{finish}"
    )


async def forget(visit: Visit) -> Screen:
    await _accounts_at_rest(visit)
    erases = f"This erases your name, chips, statistics and history {_everywhere(visit)}."
    return confirming.ask(visit, [erases, _WHAT_IS_KEPT], "forget")


async def confirm_forget(visit: Visit, owner: int, asked_at: int) -> Screen:
    confirming.require_confirmed(visit, owner, asked_at)
    accounts = await _accounts_at_rest(visit)
    books, platform, user = visit.books, visit.caller.platform, visit.caller.user
    books.discard_changes()
    ends = max(int(visit.now) + REMNANT_DAYS * DAY_SECONDS, visit.break_ends or 0)
    for community, account in accounts:
        erasure.erase_account(books, account)
        poorer = account.season == community.season and account.chips < community.starting
        remnant = Remnant(
            person=visit.person(platform, user),
            community=community.id,
            season=community.season,
            banned=account.banned,
            last_daily=account.last_daily,
            chips=account.chips if poorer else None,
            ends=ends,
        )
        books.add(remnant)
    erasure.erase_traces(books, platform, user)
    return Screen("", ["Your data is erased.", _WHAT_IS_KEPT], private=True, replaces=True)


def _everywhere(visit: Visit) -> str:
    """Nothing links a person's account on one platform to their account on another."""
    return f"wherever this bot deals on {visit.caller.platform.capitalize()}"


async def _accounts_at_rest(visit: Visit) -> list[tuple[Community, Account]]:
    found = await erasure.accounts_everywhere(visit.books, visit.caller.platform, visit.caller.user)
    for community, account in found:
        if account.playing and account.season == community.season:
            where = "here" if community.id == visit.community.id else "in another chat or server"
            raise Refusal(f"You have an unfinished round {where}. Finish it first, with /deal.")
    return found

"""Between rounds: chips, statistics, boards, help and style."""

from typing import NamedTuple

from bot.casino import bank, typed
from bot.casino.visit import DAY_SECONDS, Person, Visit
from bot.errors import Refusal
from bot.screens import guide, standing, words
from bot.screens.buttons import data
from bot.screens.model import Button, Screen
from bot.store import boards
from engine.people import TENTHS

_NAMES_A_PAGE = 10
_LAST_PAGE = 999


class Purse(NamedTuple):
    balance: int
    usual_bet: int | None  # Whole chips; None if the balance does not cover it.
    broke: bool
    playing: bool
    daily: words.Daily


async def purse(visit: Visit) -> Purse:
    account, rules = visit.account, visit.community.rules
    affordable, usual = account.balance // TENTHS, typed.usual_bet(rules, account.last_bet)
    broke = rules.betting and affordable < rules.min_bet
    covered = usual if usual <= affordable else None
    return Purse(account.balance, covered, broke, bool(account.playing), visit.daily_of(account))


async def balance(visit: Visit) -> Screen:
    account = visit.account
    broke = account.chips < visit.community.rules.min_bet * TENTHS
    return standing.balance(account, broke, visit.daily_of(account))


async def daily(visit: Visit) -> Screen:
    visit.require_free_to_play()
    account, amount = visit.account, visit.community.daily
    today, elapsed = divmod(int(visit.now), DAY_SECONDS)
    offer = visit.daily_of(account)
    if offer == "off":
        raise Refusal("The admins have turned off daily chips here.")
    if offer == "claimed":
        hours, minutes = divmod((DAY_SECONDS - elapsed + 59) // 60, 60)
        raise Refusal(
            f"You have already claimed today's chips. There are more in {hours} h {minutes} min, "
            "at midnight UTC."
        )
    account.last_daily, account.ranked = today, 1
    bank.post(visit.books, account, "daily", amount, visit.now)
    return standing.daily(account, amount)


async def stats(visit: Visit, player: Person | None = None) -> Screen:
    account = await visit.account_of(player) if player else visit.account
    return standing.stats(account, visit.community.rules.betting)


async def leaderboard(visit: Visit, by: str = "chips") -> Screen:
    return await _board(visit, typed.one_of(by, standing.BOARDS, "a board"), 0)


async def board_page(visit: Visit, owner: int, board: int, page: int) -> Screen:
    if owner != visit.caller.user:
        raise Refusal("Another player opened that board. /leaderboard opens your own.")
    if not (0 <= board < len(standing.BOARDS) and 0 <= page <= _LAST_PAGE):
        raise Refusal("There is no such page. /leaderboard starts from the top.")
    return await _board(visit, list(standing.BOARDS)[board], page)


async def _board(visit: Visit, by: str, page: int) -> Screen:
    account, skip = visit.account, page * _NAMES_A_PAGE
    rows = await boards.page(visit.books, account, by, _NAMES_A_PAGE + 1, skip)
    own = await boards.standing(visit.books, account, by)
    more = len(rows) > _NAMES_A_PAGE and page < _LAST_PAGE
    return standing.board(by, rows[:_NAMES_A_PAGE], page, more, account, own)


async def how_to_play(visit: Visit) -> Screen:
    return guide.how_to_play(visit.community.rules, visit.community.daily)


async def rules(visit: Visit) -> Screen:
    house = visit.community.rules
    return guide.rules(house, visit.solutions.require(house).house_edge)


async def style(visit: Visit, style: str | None = None) -> Screen:
    account = visit.account
    if style:
        account.style = typed.one_of(style, words.STYLES, "a style")
    row = [
        Button(label.partition(",")[0], data("style", account.user_id, number))
        for number, label in enumerate(words.STYLES.values())
    ]
    now = f"Your cards are shown as: {words.STYLES[account.style].lower()}."
    return Screen("", [now], [] if style else [row], private=True, replaces=True)


async def pick_style(visit: Visit, owner: int, number: int) -> Screen:
    if owner != visit.caller.user or not 0 <= number < len(words.STYLES):
        raise Refusal("That choice is not yours to make. /style offers you your own.")
    return await style(visit, list(words.STYLES)[number])

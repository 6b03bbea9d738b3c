"""/house chips and give."""

from bot.casino import admin_log, bank, parsing
from bot.casino.caller import Person
from bot.casino.player import PlayerContext
from bot.casino.registry import Access, Option, command
from bot.screens.admin import house as text
from bot.screens.language import Chips
from bot.screens.markup import Name
from bot.screens.model import Audience, Facts
from bot.screens.notice import Notice, Refusal
from engine.people import TENTHS
from engine.rules import HIGHEST_LIMIT

PLAYER = Option("player", text.ABOUT_PLAYER, "player", required=True)


def whole_chips_from(ctx: PlayerContext, typed: str, least: int) -> int:
    amount = parsing.whole_chips(typed, ctx.language)
    if not least <= amount <= HIGHEST_LIMIT:
        raise Refusal(text.OUT_OF_RANGE, least=least, most=HIGHEST_LIMIT)
    return amount


@command(
    "house chips",
    text.ABOUT_CHIPS,
    Option("starting", text.ABOUT_STARTING),
    Option("daily", text.ABOUT_DAILY),
    access=Access.ADMIN,
    for_all=True,
)
async def chips(ctx: PlayerContext, starting: str | None = None, daily: str | None = None) -> Facts:
    community = ctx.community
    if starting is not None:
        community.starting = whole_chips_from(ctx, starting, 0) * TENTHS
    if daily is not None:
        community.daily = whole_chips_from(ctx, daily, 0) * TENTHS
    if starting is not None or daily is not None:
        admin_log.note(ctx, "chips", starting=community.starting, daily=community.daily)
    message = text.AMOUNTS if community.daily else text.AMOUNTS_NO_DAILY
    amounts = Notice(message, starting=Chips(community.starting), daily=Chips(community.daily))
    return amounts.to(Audience.EVERYONE)


@command(
    "house give",
    text.ABOUT_GIVE,
    PLAYER,
    Option("chips", text.ABOUT_AMOUNT, required=True),
    access=Access.ADMIN,
    for_all=True,
)
async def give(ctx: PlayerContext, player: Person, chips: str) -> Facts:
    amount = whole_chips_from(ctx, chips, -HIGHEST_LIMIT) * TENTHS
    account = await ctx.account_of(player)
    if amount == 0:
        raise Refusal(text.GIVE_SOMETHING)
    if account.balance + amount < 0:
        raise Refusal(text.TOO_FEW_TO_TAKE, count=Chips(account.balance))
    bank.post(ctx.db, account, "admin", amount, ctx.now).admin = ctx.caller.user
    account.ranked = True
    admin_log.note(ctx, "give", account, amount=amount)
    facts = {"name": Name(account.name), "balance": Chips(account.balance)}
    done = Notice(text.GAVE if amount > 0 else text.TOOK, count=Chips(abs(amount)), **facts)
    return done.to(Audience.EVERYONE)

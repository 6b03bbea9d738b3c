"""A player's chips: /balance and /daily."""

from bot.casino import bank, daily, dealing
from bot.casino.player import PlayerContext
from bot.casino.registry import command
from bot.screens import play
from bot.screens import wallet as text
from bot.screens.model import Facts
from bot.screens.notice import Refusal
from bot.store.records import DAY_SECONDS


@command("balance", text.ABOUT_BALANCE, terminal=True, repeatable=True)
async def balance(ctx: PlayerContext) -> Facts:
    return text.Balance(
        name=ctx.account.name,
        balance=ctx.account.balance,
        staked=ctx.account.staked,
        season_ends=ctx.community.season_ends,
        next_steps=await dealing.next_steps(ctx),
    )


@command("daily", text.ABOUT_DAILY, terminal=True)
async def claim_daily(ctx: PlayerContext) -> Facts:
    ctx.require_free_to_play()
    ctx.require_open_season()
    account, offer = ctx.account, daily.offer(ctx, ctx.account)
    steps = await dealing.next_steps(ctx)
    ways = [play.OFFER_DEAL] * (steps.playing or not steps.broke) + play.ways_out(offer)
    if offer == "off":
        raise Refusal(text.DAILY_IS_OFF).offering(*ways)
    if offer == "claimed":
        hours, minutes = divmod((DAY_SECONDS - int(ctx.now) % DAY_SECONDS + 59) // 60, 60)
        raise Refusal(text.ALREADY_CLAIMED, hours=hours, minutes=minutes).offering(*ways)
    forgiven = daily.extend_streak(account, ctx.today)
    amount = daily.amount(ctx.community, account.daily_streak)
    bank.post(ctx.db, account, "daily", amount, ctx.now)
    account.ranked = True
    return text.Claimed(
        name=account.name,
        amount=amount,
        balance=account.balance,
        streak=account.daily_streak,
        forgiven=forgiven,
        tomorrow=daily.amount(ctx.community, account.daily_streak + 1),
        next_steps=await dealing.next_steps(ctx),
    )

"""/stats."""

from bot.casino.caller import Person
from bot.casino.player import PlayerContext
from bot.casino.registry import Option, command
from bot.screens import stats as text
from bot.screens.model import Facts


@command("stats", text.ABOUT_STATS, Option("player", text.ABOUT_PLAYER, "player"), terminal=True)
async def stats(ctx: PlayerContext, player: Person | None = None) -> Facts:
    return text.Stats(account=await ctx.account_of(player) if player else ctx.account)

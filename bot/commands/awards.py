"""/awards."""

from bot.casino.awards import AWARDS, named
from bot.casino.caller import Person
from bot.casino.player import PlayerContext
from bot.casino.registry import Option, command
from bot.screens import awards as text
from bot.screens.model import Facts
from bot.screens.stats import ABOUT_PLAYER

_NEAREST_SHOWN = 3  # AWARDS is in order of difficulty.


@command("awards", text.ABOUT_AWARDS, Option("player", ABOUT_PLAYER, "player"), terminal=True)
async def awards(ctx: PlayerContext, player: Person | None = None) -> Facts:
    account = await ctx.account_of(player) if player else ctx.account
    coming = [
        text.Coming(award.text, (account.best_moves_in_a_row, award.run) if award.run else None)
        for award in AWARDS
        if not award.is_in(account.awards)
    ]
    return text.Awards(
        name=account.name,
        won=named(account.awards),
        nearest=coming[:_NEAREST_SHOWN],
        in_all=len(AWARDS),
    )

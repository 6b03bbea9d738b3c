"""/help and /rules."""

from bot.casino import dealing
from bot.casino.player import PlayerContext
from bot.casino.registry import command
from bot.screens.help import ABOUT_HELP, Help
from bot.screens.model import Facts
from bot.screens.rules import ABOUT_RULES, HouseRules


@command("help", ABOUT_HELP, private=True, repeatable=True)
async def how_to_play(ctx: PlayerContext) -> Facts:
    return Help(rules=ctx.community.rules, next_steps=await dealing.next_steps(ctx))


@command("rules", ABOUT_RULES, for_all=True, terminal=True, repeatable=True)
async def rules(ctx: PlayerContext) -> Facts:
    house = ctx.community.rules
    return HouseRules(rules=house, edge=ctx.solutions.require(house).house_edge)

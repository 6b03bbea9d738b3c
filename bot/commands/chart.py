"""/chart."""

import asyncio
from threading import Lock

from cachetools import LRUCache, cached

from bot.casino.player import PlayerContext
from bot.casino.registry import command
from bot.casino.runner import Runner, Slow
from bot.screens import chart as text
from bot.screens.model import Facts
from engine import Rules
from engine.odds import Solution
from engine.odds.chart import Chart, chart


@command("chart", text.ABOUT_CHART, terminal=True, repeatable=True)
async def strategy_chart(ctx: PlayerContext) -> Slow:
    rules, solution = ctx.community.rules, ctx.solutions.require(ctx.community.rules)
    in_words = ctx.style == "words" or ctx.caller.platform == "console"

    async def work(_: Runner) -> Facts:
        cells = await asyncio.to_thread(_chart, rules.play, solution)
        return text.StrategyChart(rules=rules, chart=cells, in_words=in_words)

    return Slow(work)


@cached(LRUCache(text.CHARTS_KEPT), key=lambda rules, solution: rules, lock=Lock())
def _chart(rules: Rules, solution: Solution) -> Chart:
    return chart(rules, solution)

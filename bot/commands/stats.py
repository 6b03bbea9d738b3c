"""/stats, and its graph of luck."""

import asyncio
from collections.abc import Mapping, Sequence

from bot.casino import grading
from bot.casino.caller import Person
from bot.casino.player import PlayerContext
from bot.casino.registry import Option, button, command
from bot.casino.runner import Runner, Slow
from bot.screens import luck
from bot.screens import stats as text
from bot.screens.model import Facts
from bot.screens.notice import Refusal
from bot.store import ledger
from bot.store.records import Entry
from engine import Rules
from engine.odds import Solution
from engine.people import TENTHS

# A round's standard deviation, in bets. Doubles and splits widen it.
_SWING, _SWING_WITH_DOUBLES = 1.0, 1.15


@command("stats", text.ABOUT_STATS, Option("player", text.ABOUT_PLAYER, "player"), terminal=True)
async def stats(ctx: PlayerContext, player: Person | None = None) -> Facts:
    account = await ctx.account_of(player) if player else ctx.account
    return text.Stats(account=account, pictures=ctx.caller.platform != "console")


@button(repeatable=True, private=True)
async def luck_graph(ctx: PlayerContext, press: luck.ShowGraph) -> Slow:
    (account,) = await ctx.accounts([press.player])
    if account is None:
        raise Refusal(luck.NOTHING_TO_DRAW)
    recent = await ledger.recent_rounds(ctx.db, account, ledger.ENTRIES_KEPT)
    entries = [e for e in reversed(recent) if e.kind == "round" and e.number > account.counted_from]

    async def work(runner: Runner) -> Facts:
        asker = ctx.caller.platform, ctx.caller.chat
        played = {ledger.played(entry)[0].rules for entry in entries}
        solved = {r: await runner.solutions.solve(r, asker) for r in played if r.betting}
        if not solved:
            raise Refusal(luck.NOTHING_TO_DRAW)
        return luck.Graph(name=account.name, rounds=await asyncio.to_thread(_luck, entries, solved))

    return Slow(work)


def _luck(entries: Sequence[Entry], solutions: Mapping[Rules, Solution]) -> list[luck.RoundLuck]:
    found = []
    for entry in entries:
        round, seat = ledger.played(entry)
        if solution := solutions.get(round.rules):
            stake = round.seats[seat].bet * TENTHS
            expected = grading.expected_net(grading.decisions(round, seat, solution), solution)
            swing = _SWING if round.rules.double_on == "none" else _SWING_WITH_DOUBLES
            found.append(
                luck.RoundLuck(net=entry.amount, expected=expected * stake, swing=swing * stake)
            )
    return found

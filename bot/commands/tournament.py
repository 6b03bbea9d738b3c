"""/tournament. A hand's own buttons are the ordinary ones, in play.py."""

from bot.casino import bets, dealing, podiums, tournaments
from bot.casino.player import PlayerContext
from bot.casino.registry import Option, button, command
from bot.casino.round_facts import describe
from bot.casino.tournaments import TOURNAMENT
from bot.screens import refusals
from bot.screens import tournament as text
from bot.screens.model import Facts, InLanguage
from bot.screens.notice import Notice, Refusal
from bot.screens.play import NewMessage
from bot.store import entrants
from bot.store.records.competition import Entrant, Tournament

_LEADERS_SHOWN = 10


async def look(ctx: PlayerContext) -> Facts:
    return await tournament(ctx)


@command("tournament", text.ABOUT_TOURNAMENT, Option("bet", text.ABOUT_BET), when_repeated=look)
async def tournament(ctx: PlayerContext, bet: str = "") -> Facts:
    if (running := await tournaments.running(ctx)) is None:
        return InLanguage(await _none_running(ctx), ctx.shared_language)
    entrant = await tournaments.entrant_of(ctx, ctx.caller.user)
    if entrant and entrant.playing and (at := await dealing.unfinished(ctx, TOURNAMENT)):
        return await dealing.brought_back(ctx, at)
    if bet.strip():
        return NewMessage(await describe(await tournaments.deal(ctx, running, bet.strip())))
    return InLanguage(await _standings(ctx, running, entrant), ctx.shared_language)


@button(when_repeated=look)
async def bet(ctx: PlayerContext, press: text.TournamentBet) -> Facts:
    ctx.require_right_place()
    running = await tournaments.running(ctx)
    if running is None or running.id != press.tournament:
        raise Refusal(text.OVER).offering(text.OFFER_STANDINGS)
    entrant = await tournaments.entrant_of(ctx, ctx.caller.user)
    meant = press.player == ctx.caller.user and press.played == (entrant.played if entrant else 0)
    return await tournament(ctx, str(press.bet) if meant else "")


async def _none_running(ctx: PlayerContext) -> Facts:
    if (last := await tournaments.latest(ctx)) and not last.finished:
        return Notice(text.ENDING)
    podium = await podiums.last_tournament(ctx)
    return text.NoTournament(last=await podiums.recall(ctx, podium) if podium else None)


async def _standings(ctx: PlayerContext, running: Tournament, entrant: Entrant | None) -> Facts:
    account = ctx.account
    obstacle = tournaments.obstacle(running, account, entrant)
    if account.banned:
        obstacle = refusals.BANNED
    own = entrant or Entrant(
        community=running.community, user_id=account.user_id, tournament=running.id
    )
    ranked = own.stage == "entered" and not account.banned
    return text.Standings(
        tournament=running,
        leaders=await entrants.leaders(ctx.db, running, _LEADERS_SHOWN),
        viewer=account.user_id,
        viewer_name=account.name,
        stack=own.chips if entrant or not obstacle else None,
        played=own.played,
        position=await entrants.position(ctx.db, own) if ranked else None,
        obstacle=obstacle,
        bets=[] if obstacle else bets.menu(running.rules, own),
    )

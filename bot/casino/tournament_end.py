"""Ending a tournament in short steps: count the stacks, pay the podium, post it, and clear up.

Each step changes the rows that it has dealt with, so none is dealt with twice.
"""

from typing import NamedTuple

import msgspec

from bot.casino import bank, podiums, seasons, tournaments
from bot.casino.context import CommunityContext
from bot.casino.registry import job
from bot.casino.table_round import TableRound
from bot.store import entrants
from bot.store.records import Job, Table, to_json
from bot.store.records.competition import MIN_BET, Entrant, Podium, Tournament
from engine.people import TENTHS

PER_CENT = (50, 30, 20)
_ENTRANTS_A_STEP = 50


class Share(NamedTuple):
    """What each entrant with one final stack has won."""

    place: int
    prize: int


def shares(prize: int, stacks: list[tuple[int, int]]) -> dict[int, Share]:
    """By stack, given the best and how many have each. A tie splits the places that it fills."""
    found, ahead = {}, 0
    for stack, tied in stacks:
        if ahead < len(PER_CENT):
            pooled = prize * sum(PER_CENT[ahead : ahead + tied])
            found[stack] = Share(place=ahead + 1, prize=pooled // (100 * tied))
        ahead += tied
    return found


async def end_now(ctx: CommunityContext, tournament: Tournament, *, cancel: bool) -> None:
    tournament.ends, tournament.stage = int(ctx.now), "cancelled" if cancel else "counting"
    await ctx.schedule("tournament", ctx.now, tournament.id)


@job("tournament")
async def take_step(ctx: CommunityContext, job: Job) -> None:
    tournament = await tournaments.latest(ctx)
    if tournament is None or tournament.id != job.number or tournament.finished:
        if not await entrants.delete_some(ctx.db, job.community, job.number, _ENTRANTS_A_STEP):
            ctx.db.remove(job)
    elif tournament.stage != "paying":
        tournament.stage = "counting"
        if some := await entrants.best_at(ctx.db, tournament, "entered", _ENTRANTS_A_STEP):
            await _count(ctx, tournament, some)
        else:
            tournament.stage = "paying"
    elif seasons.is_closing(ctx):  # A prize that was paid now would be reset a moment later.
        job.due = ctx.now + 1
    else:
        await _pay_some(ctx, tournament, job)


async def _count(ctx: CommunityContext, tournament: Tournament, some: list[Entrant]) -> None:
    """Each entrant is written, so a deal or a last move that is under way must start again."""
    tournaments.adopt(ctx, some)
    open_hands = [entrant.table_id for entrant in some if entrant.playing]
    tables = await ctx.db.among(Table, "id", open_hands, "community = $1", ctx.community.id)
    accounts = await ctx.accounts([entrant.user_id for entrant in some])
    for table in ctx.adopt(tables):
        (await TableRound.resume(ctx, table)).finish_now()
    for entrant, account in zip(some, accounts, strict=True):
        unplayed = tournament.hands - entrant.played
        entrant.chips = max(entrant.chips - unplayed * MIN_BET * TENTHS, 0)
        entrant.stage = "counted" if account and not account.banned else "done"


async def _pay_some(ctx: CommunityContext, tournament: Tournament, job: Job) -> None:
    """The first step fixes the shares and keeps the podium. The last one posts it."""
    if job.state:
        number, won = msgspec.json.decode(job.state, type=tuple[int, dict[int, Share]])
    else:
        number = await podiums.next_tournament_number(ctx)
        won = shares(tournament.prize, await entrants.best_final_stacks(ctx.db, tournament))
    podium = Podium(
        community=ctx.community.id, kind="tournament", number=number, ended=tournament.ends
    )
    least = min(won, default=0)
    some = await entrants.best_at(ctx.db, tournament, "counted", _ENTRANTS_A_STEP, least)
    if not some:
        tournament.stage = "over"
        if job.state:
            places = await podiums.places_of(ctx, podium)
            ctx.post(podiums.announcement(podium, places), tournament.channel, tournament.language)
        return
    finishers = []
    accounts = await ctx.accounts([entrant.user_id for entrant in some])
    for entrant, account in zip(some, accounts, strict=True):
        entrant.stage, (place, prize) = "done", won[entrant.chips]
        if account:
            finishers.append(podiums.honour(account, place, entrant.chips, prize))
            if prize:
                bank.post(ctx.db, account, "prize", prize, ctx.now)
                tournament.paid += prize
    if not job.state:
        podiums.keep(ctx, podium, {"chips": finishers})
        job.state = to_json((number, won))

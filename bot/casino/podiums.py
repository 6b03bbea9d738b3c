"""The first three places of a season or a tournament: their awards, and keeping them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.casino import awards
from bot.casino.boards import BOARDS
from bot.casino.context import CommunityContext
from bot.screens.podiums import Announcement, PlaceView, PodiumView
from bot.store.records import Account
from bot.store.records.competition import NAMES_KEPT, PODIUMS_KEPT, Place, Podium

PLACES = 3


class Finisher(NamedTuple):
    account: Account
    place: int
    score: int
    prize: int
    new_awards: int


def honour(account: Account, place: int, score: int, prize: int = 0) -> Finisher:
    before = account.awards
    awards.grant(account, awards.PODIUM)
    if place == 1:
        awards.grant(account, awards.CHAMPION)
    new = account.awards ^ before
    return Finisher(account=account, place=place, score=score, prize=prize, new_awards=new)


def keep(
    ctx: CommunityContext, podium: Podium, boards: Mapping[str, Sequence[Finisher]]
) -> list[Place]:
    """Store a podium, and drop the oldest of its kind."""
    places: list[Place] = []
    for board, finishers in boards.items():
        for count, finisher in enumerate(finishers[:NAMES_KEPT], 1):
            place = Place(
                community=podium.community,
                kind=podium.kind,
                number=podium.number,
                line=len(places),
                board=board,
                place=finisher.place,
                score=finisher.score,
                prize=finisher.prize,
                awards=finisher.new_awards,
                more_tied=count == NAMES_KEPT < len(finishers),
                player=finisher.account.user_id,
                name=finisher.account.name,
            )
            places.append(place)
    for record in (podium, *places):
        ctx.db.add(record)
    oldest = (podium.community, podium.kind, podium.number - PODIUMS_KEPT)
    for table in (Podium.TABLE, Place.TABLE):
        ctx.db.write(
            f"DELETE FROM {table} WHERE community = $1 AND kind = $2 AND number <= $3", oldest
        )
    return places


async def last_tournament(ctx: CommunityContext) -> Podium | None:
    where = "community = $1 AND kind = 'tournament' ORDER BY number DESC LIMIT 1"
    return await ctx.db.first(Podium, where, ctx.community.id)


async def next_tournament_number(ctx: CommunityContext) -> int:
    last = await last_tournament(ctx)
    return last.number + 1 if last else 1


async def newest(ctx: CommunityContext, count: int, skip: int) -> list[Podium]:
    where = "community = $1 ORDER BY ended DESC, kind, number DESC LIMIT $2 OFFSET $3"
    return await ctx.db.select(Podium, where, ctx.community.id, count, skip)


async def places_of(ctx: CommunityContext, podium: Podium) -> list[Place]:
    where = "community = $1 AND kind = $2 AND number = $3 ORDER BY line"
    return await ctx.db.select(Place, where, podium.community, podium.kind, podium.number)


async def recall(ctx: CommunityContext, podium: Podium) -> PodiumView:
    return _view(podium, await places_of(ctx, podium))


def announcement(podium: Podium, places: list[Place]) -> Announcement:
    return Announcement(podium=_view(podium, places))


def _view(podium: Podium, places: list[Place]) -> PodiumView:
    views = [
        PlaceView(record=place, board=BOARDS[place.board], awards=awards.named(place.awards))
        for place in places
    ]
    return PodiumView(record=podium, places=views)

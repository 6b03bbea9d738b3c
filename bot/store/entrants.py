"""A tournament's entrants in order of their stacks. Every query here walks one index."""

from typing import NamedTuple

from bot.store.records.competition import Entrant, Tournament
from bot.store.unit_of_work import UnitOfWork

_AT_STAGE = "community = $1 AND tournament = $2 AND stage = $3"
# The asker is left out, since a read cannot see the hand that they have just played.
_RIVALS = (
    "FROM entrants WHERE community = $1 AND tournament = $2 AND stage = 'entered'"
    " AND user_id <> $3"
    " AND user_id NOT IN (SELECT user_id FROM accounts WHERE community = $1 AND banned = 1)"
)


class Position(NamedTuple):
    place: int
    leading_stack: int


class Leader(NamedTuple):
    place: int
    name: str
    stack: int
    played: int


async def position(db: UnitOfWork, entrant: Entrant) -> Position:
    ((ahead, most),) = await db.fetch(
        f"SELECT (SELECT count(*) {_RIVALS} AND chips > $4),"
        f" (SELECT chips {_RIVALS} AND chips > $4 ORDER BY chips DESC LIMIT 1)",
        *(entrant.community, entrant.tournament, entrant.user_id, entrant.chips),
    )
    return Position(place=ahead + 1, leading_stack=most or entrant.chips)


async def leaders(db: UnitOfWork, tournament: Tournament, count: int) -> list[Leader]:
    rows = await db.fetch(
        "SELECT (SELECT name FROM accounts a WHERE a.community = $1"
        f" AND a.user_id = entrants.user_id), chips, played {_RIVALS}"
        " ORDER BY chips DESC, user_id DESC LIMIT $4",
        *(tournament.community, tournament.id, 0, count),
    )
    places: dict[int, int] = {}
    return [
        Leader(place=places.setdefault(stack, place), name=name, stack=stack, played=played)
        for place, (name, stack, played) in enumerate(rows, 1)
    ]


async def best_at(
    db: UnitOfWork, tournament: Tournament, stage: str, count: int, least: int = 0
) -> list[Entrant]:
    where = f"{_AT_STAGE} AND chips >= $4 ORDER BY chips DESC, user_id DESC LIMIT $5"
    return await db.select(Entrant, where, tournament.community, tournament.id, stage, least, count)


async def best_final_stacks(db: UnitOfWork, tournament: Tournament) -> list[tuple[int, int]]:
    """The three largest, each with the number of entrants who have it."""
    rows = await db.fetch(
        f"SELECT chips, count(*) FROM entrants WHERE {_AT_STAGE}"
        " GROUP BY chips ORDER BY chips DESC LIMIT 3",
        *(tournament.community, tournament.id, "counted"),
    )
    return [(stack, entrants) for stack, entrants in rows]


async def delete_some(db: UnitOfWork, community: int, tournament: int, count: int) -> bool:
    """With their tables, of this tournament or an earlier one. Says whether there were any."""
    where = "community = $1 AND tournament <= $2 LIMIT $3"
    found = await db.select(Entrant, where, community, tournament, count)
    for entrant in found:
        if entrant.table_id:
            key = (community, entrant.table_id)
            db.write("DELETE FROM tables WHERE community = $1 AND id = $2", key)
        db.remove(entrant)
    return bool(found)

"""Playing in a tournament, which is a mode with a purse and a table of its own."""

import secrets
from dataclasses import dataclass, field, replace
from weakref import WeakKeyDictionary

from bot.casino import dealing, scoring
from bot.casino.context import CommunityContext
from bot.casino.modes import Mode, Purse, Settled
from bot.casino.player import PlayerContext
from bot.casino.table_round import TableRound
from bot.screens import tournament as text
from bot.screens.language import Message
from bot.screens.notice import Refusal
from bot.screens.views import Status
from bot.store import entrants, tables
from bot.store.records import Account, Table, to_json
from bot.store.records.competition import MAX_BET, MIN_BET, Entrant, Tournament
from bot.store.snapshot import read_round
from engine import Rules
from engine.fair import commitment


@dataclass
class _Loaded:
    tournament: Tournament | None
    entrants: dict[int, Entrant | None] = field(default_factory=dict)


# A transaction must load each row only once, however often a round asks for its purse.
_loaded: WeakKeyDictionary[CommunityContext, _Loaded] = WeakKeyDictionary()


async def latest(ctx: CommunityContext) -> Tournament | None:
    if ctx not in _loaded:
        _loaded[ctx] = _Loaded(await ctx.db.get(Tournament, ctx.community.id))
    return _loaded[ctx].tournament


async def running(ctx: CommunityContext) -> Tournament | None:
    tournament = await latest(ctx)
    return tournament if tournament and tournament.is_open(ctx.now) else None


async def entrant_of(ctx: CommunityContext, user: int) -> Entrant | None:
    """In the latest tournament."""
    if (tournament := await latest(ctx)) is None:
        return None
    known = _loaded[ctx].entrants
    if user not in known:
        known[user] = await ctx.db.get(Entrant, ctx.community.id, user, tournament.id)
    return known[user]


def adopt(ctx: CommunityContext, found: list[Entrant]) -> None:
    """For the results of a query, before any of them is asked for singly."""
    _loaded[ctx].entrants.update({entrant.user_id: entrant for entrant in found})


async def begin(ctx: PlayerContext, *, seconds: int, hands: int, prize: int) -> Tournament:
    """Open one, in place of the last, which must be finished."""
    last = await latest(ctx)
    rules = replace(ctx.community.rules, betting=True, min_bet=MIN_BET, max_bet=MAX_BET)
    tournament = Tournament(
        community=ctx.community.id,
        id=max(int(ctx.now), last.id + 1 if last else 0),
        ends=int(ctx.now) + seconds,
        hands=hands,
        prize=prize,
        house=to_json(rules.values),
        channel=ctx.caller.channel,
        language=ctx.language.code,
        version=last.version if last else 0,
    )
    if last:
        for name in Tournament.__struct_fields__:
            setattr(last, name, getattr(tournament, name))
    else:
        ctx.db.add(tournament)
    await ctx.schedule("tournament", tournament.ends, tournament.id)
    return tournament


def obstacle(tournament: Tournament, account: Account, entrant: Entrant | None) -> Message | None:
    """Why a player can have no more hands in a tournament that is open."""
    if entrant is None:  # After /forget, this is all that is left of their entry.
        return text.ENTERED_BEFORE if account.tournament == tournament.id else None
    if entrant.stage in ("counted", "done"):
        return text.OVER
    if entrant.played >= tournament.hands:
        return text.ALL_PLAYED
    return text.OUT if entrant.out else None


async def deal(ctx: PlayerContext, tournament: Tournament, bet: str | int) -> TableRound:
    """The player's next hand. The first is their entry, which no ordinary button can make."""
    ctx.require_free_to_play()
    if reason := obstacle(tournament, ctx.account, await entrant_of(ctx, ctx.caller.user)):
        raise Refusal(reason).offering(text.OFFER_STANDINGS)
    entrant = await _own_entrant(ctx, tournament)
    entrant.stage, ctx.account.tournament = "entered", tournament.id
    return await dealing.deal(ctx, TOURNAMENT, bet)


async def _own_entrant(ctx: PlayerContext, tournament: Tournament) -> Entrant:
    user = ctx.caller.user
    if (entrant := await entrant_of(ctx, user)) is None:
        entrant = Entrant(community=ctx.community.id, user_id=user, tournament=tournament.id)
        ctx.enrol(ctx.account)
        ctx.db.add(entrant)
        adopt(ctx, [entrant])
    return entrant


def _over() -> Refusal:
    return Refusal(text.OVER).offering(text.OFFER_STANDINGS)


class InTournament(Mode):
    gives_hints = False

    async def rules(self, ctx: CommunityContext) -> Rules:
        return (await self._tournament(ctx)).rules

    async def purse(self, ctx: CommunityContext, account: Account) -> Entrant:
        entrant = await entrant_of(ctx, account.user_id)
        if entrant is None or entrant.stage == "waiting":  # So the button is from an earlier one.
            raise _over()
        return entrant

    async def require_open(self, ctx: PlayerContext, purse: Purse) -> None:
        if (tournament := await running(ctx)) is None:
            raise _over()
        if reason := obstacle(tournament, ctx.account, await self.purse(ctx, ctx.account)):
            raise Refusal(reason).offering(text.OFFER_STANDINGS)

    async def require_time_left(self, ctx: CommunityContext) -> None:
        if await running(ctx) is None:  # Open hands stand, however long the count takes to come.
            raise _over()

    async def own_table(self, ctx: PlayerContext, purse: Purse) -> Table | None:
        return await ctx.table(purse.table_id) if purse.table_id else None

    def new_table(self, ctx: PlayerContext) -> Table:
        table = ctx.new_table(tables.LOWEST_SHARED - 1 - secrets.randbits(47))
        table.player = ctx.caller.user
        return table

    async def is_void(self, ctx: CommunityContext, table: Table) -> bool:
        entrant = await entrant_of(ctx, table.player or 0)
        if entrant is None or entrant.table_id != table.id:
            return True
        return (await self._tournament(ctx)).stage == "cancelled"

    def settle(self, ctx: CommunityContext, settled: Settled) -> None:
        entrant = settled.purse
        assert isinstance(entrant, Entrant)
        entrant.chips += settled.game.players[settled.seat].net_tenths
        entrant.played += 1
        settled.record(ctx, "tournament")
        scoring.count_activity(ctx, settled.account)

    async def status(self, ctx: CommunityContext, account: Account, purse: Purse) -> Status:
        tournament, entrant = await self._tournament(ctx), await self.purse(ctx, account)
        is_open = tournament.is_open(ctx.now)
        ranked = is_open and not (entrant.playing or account.banned)
        return text.TournamentStatus(
            stack=entrant.balance,
            hand=entrant.played + entrant.playing,
            hands=tournament.hands,
            position=await entrants.position(ctx.db, entrant) if ranked else None,
            obstacle=obstacle(tournament, account, entrant) if is_open else text.OVER,
        )

    async def promise(self, ctx: PlayerContext) -> tuple[Message, str] | None:
        tournament = await running(ctx)
        if not tournament or obstacle(
            tournament, ctx.account, await entrant_of(ctx, ctx.caller.user)
        ):
            return None
        entrant = await _own_entrant(ctx, tournament)
        if entrant.playing and (table := await self.own_table(ctx, entrant)):
            return text.OPEN_HAND_HASH, commitment(read_round(table.snapshot).secret)
        return text.NEXT_HAND_HASH, dealing.promised_hash(entrant)

    async def _tournament(self, ctx: CommunityContext) -> Tournament:
        if (tournament := await latest(ctx)) is None:
            raise _over()
        return tournament


TOURNAMENT = InTournament("tournament")

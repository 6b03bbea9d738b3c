"""The ways to play: whose chips a round uses, under what rules, and what settling it does."""

from abc import ABC, abstractmethod
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple, Protocol

from bot.casino import awards, bank, daily, scoring
from bot.casino.context import CommunityContext
from bot.casino.player import PlayerContext
from bot.screens.language import Message
from bot.screens.status import ChipsStatus, PracticeStatus
from bot.screens.views import Status
from bot.store.records import Account, Entry, Table, to_json
from bot.store.snapshot import Round
from engine import PRESETS, Game, Rules
from engine.people import TENTHS


class Purse(Protocol):
    """Chips, and the one unfinished round and promised secret that go with them.

    An Account is one. A mode with chips of its own has another kind of record.
    """

    chips: int
    staked: int
    table_id: int | None
    playing: bool
    last_bet: int
    next_secret: str | None

    @property
    def balance(self) -> int: ...


class Settled(NamedTuple):
    """One seat of a finished round."""

    account: Account
    purse: Purse
    round: Round
    seat: int
    game: Game

    def record(self, ctx: CommunityContext, kind: str, amount: int = 0) -> Entry:
        """Put the round in the player's ledger, where its review and receipt come from."""
        entry = bank.post(ctx.db, self.account, kind, amount, ctx.now)
        entry.round_id, entry.seat = self.round.id, self.seat
        entry.snapshot = to_json(self.round.anonymous())
        return entry


class Mode(ABC):
    """By default, a mode uses the account as its purse, and the player's own table."""

    gives_hints = True

    def __init__(self, name: str) -> None:
        self.name = name  # Rounds and buttons store it.
        MODES[name] = self

    @abstractmethod
    async def rules(self, ctx: CommunityContext) -> Rules:
        """Of a new round, with the bets that it allows."""

    @abstractmethod
    def settle(self, ctx: CommunityContext, settled: Settled) -> None:
        """Pay one seat, whose stake has already been released."""

    @abstractmethod
    async def status(self, ctx: CommunityContext, account: Account, purse: Purse) -> Status:
        """What a solo round's screen says of the mode, under the cards."""

    async def purse(self, ctx: CommunityContext, account: Account) -> Purse:
        return account

    async def require_open(self, ctx: PlayerContext, purse: Purse) -> None:
        """Refuse, if this player can begin no new round."""
        ctx.require_open_season()

    async def require_time_left(self, ctx: CommunityContext) -> None:
        """Refuse, if it is too late for the buttons of a round that has been dealt."""
        return

    async def own_table(self, ctx: PlayerContext, purse: Purse) -> Table | None:
        return await ctx.table(ctx.caller.user)

    def new_table(self, ctx: PlayerContext) -> Table:
        return ctx.new_table(ctx.caller.user)

    async def is_void(self, ctx: CommunityContext, table: Table) -> bool:
        """Whether the round at this table has been called off since it was dealt."""
        return table.season < ctx.community.season

    async def promise(self, ctx: PlayerContext) -> tuple[Message, str] | None:
        """For /fair, if the mode promises a secret of its own: a line with {hash}, and the hash."""
        return None


class ForChips(Mode):
    """The house's game, which counts for the statistics, the boards and the awards."""

    async def rules(self, ctx: CommunityContext) -> Rules:
        return ctx.community.rules

    def settle(self, ctx: CommunityContext, settled: Settled) -> None:
        account, _, round, seat, game = settled
        player, betting = game.players[seat], game.rules.betting
        net = player.net_tenths if betting else 0
        entry = settled.record(ctx, "round", net)
        scoring.count_activity(ctx, account, player.bet if betting else 0, net)
        scoring.count_result(account, player)
        if betting:
            scoring.count_chips(ctx, account, net)
        run = 0
        if solution := ctx.solutions.ready(game.rules):
            run = scoring.grade(ctx, account, round, seat, solution)
        else:
            entry.ungraded = ctx.left_ungraded = True
        round.seats[seat].awards = awards.grant_for_round(account, player, game, run)

    async def status(self, ctx: CommunityContext, account: Account, purse: Purse) -> Status:
        rules = ctx.community.rules
        return ChipsStatus(
            balance=account.balance,
            wins=account.wins,
            rounds=account.rounds,
            broke=rules.betting and account.balance < rules.min_bet * TENTHS,
            daily=daily.offer(ctx, account),
        )


class Practice(Mode):
    """Any game without chips. It is named after a preset, or "practice" for the house's rules."""

    async def rules(self, ctx: CommunityContext) -> Rules:
        return _without_betting(PRESETS.get(self.name) or ctx.community.rules)

    def settle(self, ctx: CommunityContext, settled: Settled) -> None:
        settled.record(ctx, "practice")
        scoring.count_activity(ctx, settled.account)
        scoring.count_practice(settled.account, settled.game.players[settled.seat], self.name)

    async def status(self, ctx: CommunityContext, account: Account, purse: Purse) -> Status:
        wins, rounds = account.practice_scores().get(self.name, (0, 0))
        preset = self.name if self.name in PRESETS else None
        return PracticeStatus(
            preset=preset, wins=wins, rounds=rounds, house_bets=ctx.community.rules.betting
        )


@lru_cache
def _without_betting(rules: Rules) -> Rules:
    return replace(rules, betting=False)


MODES: dict[str, Mode] = {}
CHIPS, PRACTICE = ForChips("chips"), Practice("practice")
for _preset in PRESETS:
    Practice(_preset)


def mode_of(round: Round) -> Mode:
    return MODES[round.mode] if round.mode else CHIPS

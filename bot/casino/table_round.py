"""A round at a table, solo or shared, kept in step with the purses of those who sit in it."""

import secrets
from typing import NamedTuple, Self

from bot.casino.context import CommunityContext
from bot.casino.modes import CHIPS, Mode, Purse, Settled, mode_of
from bot.store.database import Conflict
from bot.store.records import Account, Table, to_json
from bot.store.snapshot import FORCED, HINTED, SHORT_OF_CHIPS, Round, Seat, Stage, Step, read_round
from engine import Game, Move, Player, Rules
from engine.people import TENTHS

SECONDS = {"seating": 30.0, "insurance": 15.0, "play": 60.0}
_DEFAULTS = Rules().values  # They never change, so a round need not store them.


class Seated(NamedTuple):
    account: Account
    purse: Purse


class TableRound:
    __slots__ = ("ctx", "game", "mode", "round", "seated", "table")

    game: Game  # Once the cards are dealt.

    def __init__(self, ctx: CommunityContext, table: Table, round: Round) -> None:
        self.ctx = ctx
        self.table = table
        self.round = round
        self.mode = mode_of(round)
        self.seated: list[Seated | None] = []  # By seat; None where the seat is void.

    @classmethod
    async def resume(cls, ctx: CommunityContext, table: Table) -> Self:
        self = cls(ctx, table, round := read_round(table.snapshot))
        if round.stage is not Stage.ABANDONED and await self.mode.is_void(ctx, table):
            self._close(Stage.ABANDONED)
            self._store()
        if round.stage is not Stage.ABANDONED:
            for account in await ctx.accounts([seat.user for seat in round.seats]):
                seated = Seated(account, await self.mode.purse(ctx, account)) if account else None
                self.seated.append(seated)
        if round.stage in (Stage.PLAYING, Stage.SETTLED):
            self.game = round.replay()
            self._lend_chips(self.game.players)
        return self

    @classmethod
    def open(
        cls, ctx: CommunityContext, table: Table, mode: Mode, rules: Rules, bet: int, secret: bytes
    ) -> Self:
        """A new round, with no one seated, in place of the table's last."""
        round = Round(
            id=secrets.randbits(40),
            previous=read_round(table.snapshot).id if table.snapshot else 0,
            stage=Stage.SEATING,
            rule_values=() if rules.values == _DEFAULTS else rules.values,
            mode="" if mode is CHIPS else mode.name,
            bet=bet,
            secret=secret,
            seats=[],
            steps=[],
        )
        table.season, table.closed_at = ctx.community.season, None
        self = cls(ctx, table, round)
        self._start_clock(ctx.now)
        return self

    @property
    def seconds_allowed(self) -> float:
        """For the present phase of a shared table."""
        if self.round.stage is Stage.SEATING:
            return SECONDS["seating"]
        if self.game.insuring:
            return SECONDS["insurance"]
        return self.ctx.community.settings.table_seconds or SECONDS["play"]

    def set_table_bet(self, bet: int) -> None:
        self.round.bet = bet
        self._store()

    def sit(self, account: Account, purse: Purse, bet: int) -> None:
        if purse.playing or purse.staked:
            raise RuntimeError("a new stake would overwrite one that is held")
        seat = Seat(user=account.user_id, name=account.name, bet=bet, phrase=account.phrase)
        self.round.seats.append(seat)
        self.seated.append(Seated(account, purse))
        purse.table_id, purse.playing = self.table.id, True
        if self.round.rules.betting:
            purse.staked = bet * TENTHS
        self._store()

    def unseat(self, seat: int) -> None:
        """Before the deal the seat is freed. After it, only a reset does this: it is void."""
        seated = self.seated[seat]
        assert seated is not None
        seated.purse.staked, seated.purse.playing = 0, False
        if self.round.stage is Stage.SEATING:
            del self.round.seats[seat], self.seated[seat]
        else:
            self.seated[seat] = None
            self.round.forget(seated.account.user_id)
        if not any(self.seated):
            self._close(Stage.ABANDONED)
        elif self.round.stage is Stage.PLAYING:
            self._follow_through()
        self._store()

    def deal(self) -> None:
        for seat, seated in zip(self.round.seats, self.seated, strict=True):
            if not (seated and seated.purse.playing and seated.purse.table_id == self.table.id):
                raise Conflict("a seat changed between two reads")
            seat.phrase, seated.purse.staked = seated.account.phrase, 0  # The game takes the stake.
            if self.round.rules.betting:
                seated.purse.last_bet = seat.bet
        players = self.round.players()
        self._lend_chips(players)
        self.game = self.round.deal(players)
        self.round.stage, self.round.last_results = Stage.PLAYING, []
        self.round.steps = [
            Step(seat=seat, move=move, marks=FORCED | SHORT_OF_CHIPS)
            for seat, move in self.game.moves
        ]
        self._start_clock(self.ctx.now)
        self._follow_through()
        self._store()

    def play(self, seat: int, move: Move) -> None:
        self._apply(seat, move, 0)
        self._follow_through()
        self._store()

    def time_out(self) -> None:
        """End the present phase: deal, decline insurance or stand."""
        if self.round.stage is Stage.SEATING:
            self.deal()
            return
        insuring = self.game.insuring
        while self.game.insuring == insuring and (seat := self.game.next_seat()) is not None:
            self._force(seat)
        self._follow_through()
        self._store()

    def finish_now(self) -> None:
        """Stand every open hand, and settle. Seats that have no cards yet are just freed."""
        while self.round.stage is Stage.SEATING:
            self.unseat(0)
        while self.round.stage is Stage.PLAYING:
            self.time_out()

    def note_hint(self, seat: int) -> None:
        self.round.seats[seat].hinted = True
        self._store()

    def marks(self, seat: int) -> int:
        short = self.game.legal_moves(seat) != self.game.allowed_moves(seat)
        return HINTED * self.round.seats[seat].hinted | SHORT_OF_CHIPS * short

    def _lend_chips(self, players: list[Player]) -> None:
        for player, seated in zip(players, self.seated, strict=True):
            if seated:
                player.tenths = seated.purse.balance

    def _force(self, seat: int) -> None:
        self._apply(seat, Move.DECLINE if self.game.insuring else Move.STAND, FORCED)

    def _apply(self, seat: int, move: Move, marks: int) -> None:
        marks |= self.marks(seat)
        insuring = self.game.insuring
        self.game.apply(move, seat)
        self.round.steps.append(Step(seat=seat, move=move, marks=marks))
        self.round.seats[seat].hinted = False
        if insuring and not self.game.insuring:
            self._start_clock(self.ctx.now)

    def _follow_through(self) -> None:
        """Play any void seat, then hold each stake or, if the round is over, settle it."""
        game = self.game
        void = [seat for seat, seated in enumerate(self.seated) if seated is None]
        while waiting := [seat for seat in void if game.legal_moves(seat)]:
            self._force(waiting[0])
        if game.finished:
            self._close(Stage.SETTLED)
        for seat, seated in enumerate(self.seated):
            if seated and game.finished:
                seated.purse.staked, seated.purse.playing = 0, False
                self.mode.settle(self.ctx, Settled(*seated, self.round, seat, game))
            elif seated and game.rules.betting:
                seated.purse.staked = game.players[seat].staked_tenths

    def _close(self, stage: Stage) -> None:
        self.round.stage = stage
        if self.table.shared:
            self.table.deadline, self.table.closed_at = None, int(self.ctx.now)

    def _start_clock(self, at: float) -> None:
        if self.table.shared:
            self.table.deadline = at + self.seconds_allowed

    def _store(self) -> None:
        self.table.snapshot = to_json(self.round)

"""A round at a table, solo or shared, kept in step with the accounts of those who sit in it."""

import secrets

from bot.casino import bank, scoring
from bot.casino.visit import Floor
from bot.screens import solo
from bot.screens import table as shared
from bot.screens.model import Live, Screen, notice
from bot.screens.views import RoundView, SeatView
from bot.store.records import Account, Table, to_json
from bot.store.snapshot import (
    FORCED,
    HINTED,
    SHORT_OF_CHIPS,
    Round,
    Seat,
    Stage,
    Step,
    read_round,
)
from engine import Card, Game, Hand, Move, Player, Rules, fair
from engine.people import TENTHS

SECONDS = {"seating": 30.0, "insurance": 15.0, "play": 60.0}
_FACE_DOWN = Card("♤", "A", face_up=False)  # Stands in for the hidden card, whatever that is.


class Sitting:
    __slots__ = ("_is_new", "_revision", "accounts", "floor", "game", "round", "table")

    game: Game  # Once the cards are dealt.

    def __init__(
        self, floor: Floor, table: Table, round: Round, accounts: list[Account | None]
    ) -> None:
        self.floor = floor
        self.table = table
        self.round = round
        self.accounts = accounts  # By seat; None where the seat is void.
        self._revision = table.version
        self._is_new = not table.snapshot  # Then it is inserted at the version that it has.

    @classmethod
    async def resume(cls, floor: Floor, table: Table) -> "Sitting":
        round = read_round(table.snapshot)
        sitting = cls(floor, table, round, await floor.accounts([s.user for s in round.seats]))
        if table.season < floor.community.season and round.stage is not Stage.ABANDONED:
            sitting._close(Stage.ABANDONED)
            sitting._store()
        if round.stage in (Stage.PLAYING, Stage.SETTLED):
            sitting.game = round.replay()
            sitting._lend_chips(sitting.game.players)
        return sitting

    @classmethod
    def open(
        cls, floor: Floor, table: Table, rules: Rules, bet: int, secret: bytes, practice: str = ""
    ) -> "Sitting":
        """A new round, with no one seated, in place of the table's last."""
        previous = read_round(table.snapshot).id if table.snapshot else 0
        number = secrets.randbits(40)
        round = Round(number, previous, Stage.SEATING, rules.values, practice, bet, secret, [], [])
        table.season, table.closed_at = floor.community.season, None
        sitting = cls(floor, table, round, [])
        sitting._set_clock()
        return sitting

    def sit(self, account: Account, bet: int) -> None:
        self.round.seats.append(Seat(account.user_id, account.name, bet, account.phrase))
        self.accounts.append(account)
        account.table_id, account.playing = self.table.id, 1
        if self.round.rules.betting:
            account.staked = bet * TENTHS
        self._store()

    def unseat(self, seat: int) -> None:
        """Before the deal the seat is freed. After it, only a reset does this: it is void."""
        account = self.accounts[seat]
        assert account is not None
        account.staked = account.playing = 0
        if self.round.stage is Stage.SEATING:
            del self.round.seats[seat], self.accounts[seat]
        else:
            self.accounts[seat] = None
            self.round.seats[seat].user, self.round.seats[seat].name = 0, ""
        if not any(self.accounts):
            self._close(Stage.ABANDONED)
        elif self.round.stage is Stage.PLAYING:
            self._follow_through()
        self._store()

    def deal(self) -> None:
        for seat, account in zip(self.round.seats, self.accounts, strict=True):
            assert account is not None
            seat.phrase, account.staked = account.phrase, 0  # The game takes the stake itself.
            if self.round.rules.betting:
                account.last_bet = seat.bet
        players = self.round.players()
        self._lend_chips(players)
        self.game = self.round.deal(players)
        self.round.stage = Stage.PLAYING
        self.round.steps = [
            Step(seat, move, FORCED | SHORT_OF_CHIPS) for seat, move in self.game.moves
        ]
        self._set_clock()
        self._follow_through()
        self._store()

    def play(self, seat: int, move: Move) -> None:
        self._apply(seat, move, 0)
        self._follow_through()
        self._store()

    def time_out(self) -> None:
        if self.round.stage is Stage.SEATING:
            self.deal()
            return
        insuring = self.game.insuring
        while self.game.insuring == insuring and (seat := self.game.next_seat()) is not None:
            self._force(seat)
        self._follow_through()
        self._store()

    def restart_clock(self) -> None:
        self._set_clock()
        self._store()

    def note_hint(self, seat: int) -> None:
        if not self.round.seats[seat].hinted:
            self.round.seats[seat].hinted = True
            self._store()

    def marks(self, seat: int) -> int:
        short = self.game.legal_moves(seat) != self.game.allowed_moves(seat)
        return HINTED * self.round.seats[seat].hinted | SHORT_OF_CHIPS * short

    def _lend_chips(self, players: list[Player]) -> None:
        for player, account in zip(players, self.accounts, strict=True):
            if account:
                player.tenths = account.balance

    def _force(self, seat: int) -> None:
        self._apply(seat, Move.DECLINE if self.game.insuring else Move.STAND, FORCED)

    def _apply(self, seat: int, move: Move, marks: int) -> None:
        marks |= self.marks(seat)
        insuring = self.game.insuring
        self.game.apply(move, seat)
        self.round.steps.append(Step(seat, move, marks))
        self.round.seats[seat].hinted = False
        if insuring and not self.game.insuring:
            self._set_clock()

    def _follow_through(self) -> None:
        """Play any void seat, then hold each stake or, if the round is over, settle it."""
        game = self.game
        void = [seat for seat, account in enumerate(self.accounts) if account is None]
        while waiting := [seat for seat in void if game.legal_moves(seat)]:
            self._force(waiting[0])
        if game.finished:
            self._settle()
        elif game.rules.betting:
            for player, account in zip(game.players, self.accounts, strict=True):
                if account:
                    account.staked = player.staked_tenths

    def _settle(self) -> None:
        self._close(Stage.SETTLED)
        floor, round, rules = self.floor, self.round, self.game.rules
        record, solution = to_json(round.anonymous()), floor.solutions.ready(rules)
        for seat, account in enumerate(self.accounts):
            if account is None:
                continue
            player = self.game.players[seat]
            net = player.net_tenths if rules.betting else 0
            account.staked = account.playing = 0
            kind = "practice" if round.practice else "round"
            entry = bank.post(floor.books, account, kind, net, floor.now)
            entry.round_id, entry.seat, entry.snapshot = round.id, seat, record
            if round.practice:
                scoring.count_practice(account, player, round.practice)
                continue
            scoring.count_round(account, player, net)
            if solution:
                scoring.grade(account, round, seat, solution)
            else:
                entry.ungraded, floor.ungraded = 1, True

    def _close(self, stage: Stage) -> None:
        self.round.stage = stage
        if self.table.shared:
            self.table.deadline, self.table.closed_at = None, int(self.floor.now)

    def _set_clock(self) -> None:
        if self.table.shared:
            if self.round.stage is Stage.SEATING:
                phase = "seating"
            else:
                phase = "insurance" if self.game.insuring else "play"
            self.table.deadline = self.floor.now + SECONDS[phase]

    def _store(self) -> None:
        self.table.snapshot = to_json(self.round)
        self._revision = self.table.version + (not self._is_new)

    def screen(self) -> Screen:
        table, stage = self.table, self.round.stage
        if not table.shared:
            if stage is Stage.ABANDONED:
                void = "A reset has voided this round. /deal starts another."
                return notice(void, private=False, replaces=True)
            return solo.screen(self._view())
        if stage is Stage.SEATING:
            shown = shared.seating(self._view(), fair.commitment(self.round.secret))
        elif stage is Stage.ABANDONED:
            shown = shared.closed(voided=bool(self.round.seats))
        else:
            shown = shared.screen(self._view())
        community, running = self.floor.community, table.deadline is not None
        shown.live = Live(
            *(community.chat, community.id, table.id, self._revision),
            *(table.channel, table.message, running),
        )
        return shown

    def _view(self) -> RoundView:
        round, finished = self.round, self.round.stage is Stage.SETTLED
        if round.stage is Stage.SEATING:
            dealer = Hand()
        elif finished:
            dealer = self.game.dealer.hand
        else:
            dealer = Hand([self.game.dealer.upcard, _FACE_DOWN])
        # One message serves every seat, so it takes the plainest style that anyone there needs.
        styles = {account.style for account in self.accounts if account}
        style = "words" if "words" in styles else "line" if "line" in styles else "art"
        return RoundView(
            *(self.table.id, round.id, len(round.steps), round.rules, round.practice, round.bet),
            style,
            dealer,
            [self._seat_view(seat) for seat in range(len(round.seats))],
            finished,
            self.table.deadline,
            self.floor.community.gif_links() if finished else {},
        )

    def _seat_view(self, number: int) -> SeatView:
        seat, account, practice = (
            self.round.seats[number],
            self.accounts[number],
            self.round.practice,
        )
        dealt = self.round.stage is not Stage.SEATING
        player = self.game.players[number] if dealt else None
        if account is None:
            return SeatView("", seat.bet, player, (), 0, 0, 0, void=True)
        wins, rounds = account.wins, account.rounds
        if practice:
            wins, rounds = account.practice_scores().get(practice, (0, 0))
        moves = self.game.legal_moves(number) if dealt else []
        daily = self.floor.daily_of(account)
        return SeatView(account.name, seat.bet, player, moves, account.balance, wins, rounds, daily)

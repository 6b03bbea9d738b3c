"""A shared table: filling its seats, in play, and settled."""

from collections.abc import Sequence

from msgspec import Struct

from bot.screens import cards, moves, narration, play, solo
from bot.screens.buttons import Again, MoveList, OfRound, Resume
from bot.screens.formatting import Net
from bot.screens.language import Chips, Message, _, plural, serving, speaking
from bot.screens.markup import Countdown, Name, bold
from bot.screens.model import Audience, Button, Live, Part, Press, Screen
from bot.screens.views import LastMove, RoundView, SeatView
from bot.store.records import Table
from bot.store.snapshot import Result, Stage
from engine import Move
from engine.game import MAX_SEATS

ABOUT_TABLE = Message("Open a table for up to seven players, or join the one that is filling")
ABOUT_BET = Message("Default: the open table's bet, or else your last")
SEATED = Message("You have a seat at the open table.")
SEATED_WITH_BET = Message("You have a seat at the open table, with a bet of {bet}.")
FULL = Message("All seven seats are taken. Join the next round, or open another table with /table.")
DEALT = Message("The cards are dealt. Join the next round, or open another table with /table.")
NEW_TABLE = Message("New table")
# Translators: a button that opens another table, with that bet.
NEW_TABLE_WITH_BET = Message("New table {bet}")
# Translators: a button that takes a seat, with a bet other than the one that was refused.
BET_INSTEAD = Message("Bet {instead}")
ALREADY_SEATED = Message("You already have a seat. To change your bet, press Leave first.")
NO_SEAT = Message("You have no seat at this table.")
STAKE_STAYS = Message("The cards are dealt, so your stake stays until the round ends.")
ONLY_SEAT_ONE = Message("Only the player in seat 1 can start the round early.")
NOW_FOR_CHIPS = Message("The house now plays for chips. Name your bet with /table.")
IN_THE_GROUP = Message("Tables are played in the group. Send /table there.")
HASH = Message("The hash of this round's secret is `{hash}`. Its receipt will show the secret.")

_CARDS_NAMED_IN_FULL = 40  # With more, their names could overflow a plain message.


class Join(OfRound, frozen=True):
    VERB = "join"


class Leave(OfRound, frozen=True):
    VERB = "leave"


class Start(OfRound, frozen=True):
    VERB = "start"


class ShowHash(OfRound, frozen=True):
    VERB = "hash"


class ShowMyHand(OfRound, frozen=True):
    VERB = "mine"


class NewTable(Press, frozen=True):
    VERB = "table"
    bet: int


class SharedTable(Struct, kw_only=True):
    view: RoundView
    record: Table
    chat: int
    language: str
    last_results: Sequence[Result]
    last: LastMove | None
    timed_out: bool

    def screen(self) -> Screen:
        """The message is in the table's language, and the pop-up in the presser's."""
        view, record = self.view, self.record
        with speaking(language := serving(self.language)):
            screen = Screen(_("Blackjack table"), [], replaces=True, style=view.style)
            if view.stage is Stage.ABANDONED:
                screen.parts = [*self._last_round(), play.CLOSED()]
                screen.buttons = [[Button(play.DEAL(), Resume())]]
            elif view.stage is Stage.SEATING:
                self._seating(screen)
            elif view.finished:
                self._settled(screen)
            else:
                self._in_play(screen)
            if view.style == "words" and self.last and self.last.move:
                lead = narration.seen_by_others(view, self.last)
                screen.title, screen.parts = "", [lead, *screen.parts]
        if view.stage is Stage.SEATING:
            screen.brief = [SEATED() if self.last else NO_SEAT()]
        elif self.last and view.stage is not Stage.ABANDONED:
            screen.brief = narration.gist(view, self.last)
        screen.live = Live(
            chat=self.chat,
            community=record.community,
            table=record.id,
            revision=record.version,
            cards=(view.round, view.stage, view.step),
            channel=record.channel,
            message=record.message,
            language=language,
            running=record.deadline is not None,
        )
        return screen

    @property
    def _deadline(self) -> Countdown:
        assert self.record.deadline is not None
        return Countdown(self.record.deadline)

    def _last_round(self) -> list[str]:
        nets = [f"{Name(seat.name)} {Net(seat.net)}" for seat in self.last_results if seat.user]
        return [_("Last round: {results}", results=" · ".join(nets)), ""] if nets else []

    def _seating(self, screen: Screen) -> None:
        view, betting = self.view, self.view.rules.betting
        parts = self._last_round()
        for number, seat in enumerate(view.seats, 1):
            parts.append(_seat_line(number, seat, [_("bet {bet}", bet=seat.bet)] * betting))
        free = MAX_SEATS - len(view.seats)
        parts += ["", plural("{count} seat is free.", "{count} seats are free.", free)]
        if betting:
            parts.append(
                _("Press Join to bet {bet}, or use /table with your own bet.", bet=view.bet)
            )
        starter = Name(view.seats[0].name or "")
        dealing = Message("Cards are dealt {soon}, or when {name} presses Start.")
        screen.parts = [*parts, dealing(soon=self._deadline, name=starter)]
        place = (view.table, view.round)
        # Translators: a button that takes a seat, with that bet.
        join = _("Join {bet}", bet=view.bet) if betting else _("Join")
        screen.buttons = [
            [Button(join, Join(*place), "main"), Button(_("Leave"), Leave(*place))],
            [Button(_("Fairness"), ShowHash(*place))],
            [Button(_("Start"), Start(*place))],  # Where no move will appear.
        ]

    def _in_play(self, screen: Screen) -> None:
        view = self.view
        if any(Move.DECLINE in seat.allowed for seat in view.seats):
            ask = Message(
                "Insurance costs half your bet, and pays 2:1 on a dealer's blackjack. "
                "It closes {soon}."
            )
        else:
            ask = Message(
                "Everyone plays at once: the buttons move your own hand. Open hands stand {soon}."
            )
        screen.parts = [*solo.dealer_parts(view), *_seats(view), "", ask(soon=self._deadline)]
        mine = Button(_("My hand"), ShowMyHand(view.table, view.round))
        screen.buttons = [*moves.rows(view, view.seats), [moves.hint(view), mine]]

    def _settled(self, screen: Screen) -> None:
        view = self.view
        if view.rules.betting:
            again = _("Deal again repeats your bet. New players bet {bet}.", bet=view.bet)
        else:
            again = _("Deal again opens the next round to everyone.")
        late = [_("Time ran out, so the open hands stood.")] if self.timed_out else []
        screen.parts = [*_seats(view), *solo.dealer_parts(view), "", *late, again]
        kinds = {cards.kind_of_outcome(seat.player) for seat in view.seats if seat.player}
        screen.image = view.gifs.get(next(kind for kind in cards.KINDS_OF_OUTCOME if kind in kinds))
        review, receipt = solo.looking_back(view)
        mine = Button(_("My hand"), ShowMyHand(view.table, view.round))
        rows = [[review], [mine], [receipt]]  # So that Deal again and Start are in different rows.
        screen.buttons = [*rows, [Button(_("Deal again"), Again(view.table, view.round), "main")]]


class MyHand(Struct, kw_only=True):
    """One seat's cards and moves, for its player alone."""

    view: RoundView
    seat: int
    last: LastMove | None  # Set if the player pressed a button of this very screen.
    as_pop_up: bool

    def screen(self) -> Screen:
        view, seat, last = self.view, self.view.seats[self.seat], self.last or LastMove(self.seat)
        assert seat.player is not None
        brief = narration.gist(view, last)
        if self.as_pop_up:
            if seat.legal:
                brief.append(_("Your moves: {moves}.", moves=MoveList(seat.legal)))
            return Screen("", brief, audience=Audience.CALLER, brief=brief)
        parts = solo.own_cards(view, last)
        if view.rules.betting:
            facts = {"stake": Chips(seat.player.staked_tenths), "balance": Chips(seat.balance)}
            parts.append(_("Stake {stake} · Balance {balance}", **facts))
        rows = [solo.looking_back(view)] if view.finished else []
        if seat.allowed:
            rows = [*moves.rows(view, [seat], in_my_hand=True), [moves.hint(view)]]
        elif not view.finished:
            parts.append(_("Your hand is played. The table shows the rest."))
        screen = Screen("", parts, rows, audience=Audience.CALLER, brief=brief, style=view.style)
        screen.replaces = self.last is not None
        return screen


def _seat_line(number: int, seat: SeatView, facts: list[str]) -> str:
    who = _("Seat {number}: {name}", number=number, name=Name(seat.name or ""))
    return " · ".join([who, *facts])


def _seats(view: RoundView) -> list[Part]:
    held = sum(len(hand) for seat in view.seats if seat.player for hand in seat.player.hands)
    style = "line" if view.style == "words" and held > _CARDS_NAMED_IN_FULL else view.style
    parts: list[Part] = []
    for number, seat in enumerate(view.seats, 1):
        player = seat.player
        assert player is not None
        if seat.name is None:
            parts.append(_("Seat {number} is empty.", number=number))
            continue
        parts.append(_seat_line(number, seat, _standing(view, seat)))
        for index, hand in enumerate(player.hands):
            line = cards.hand_line(hand, style, view.rules, len(player.hands))
            parts.append(" · ".join([f"› {line}", *cards.remarks(player, index)]))
        parts += [award.announcement() for award in seat.awards]
    return parts


def _standing(view: RoundView, seat: SeatView) -> list[str]:
    player, betting = seat.player, view.rules.betting
    assert player is not None
    if view.finished:
        emoji = "" if view.style == "words" else narration.EMOJI[cards.kind_of_outcome(player)]
        result = f"{emoji} {cards.result_with_net(player, betting)}".lstrip()
        return [bold(result), *[_("Balance {balance}", balance=Chips(seat.balance))] * betting]
    facts = [_("stake {stake}", stake=Chips(player.staked_tenths))] * betting
    facts += [_("insured")] * player.insured
    # Translators: "to move" marks a seat whose player still has a decision to make. The
    # others are "done".
    return [*facts, bold(_("to move")) if seat.allowed else _("done")]

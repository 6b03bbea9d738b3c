"""A tournament as its players see it."""

from collections.abc import Sequence

from msgspec import Struct

from bot.screens import boards
from bot.screens.buttons import Run, in_rows
from bot.screens.formatting import Moment
from bot.screens.language import Chips, Message, _, plural
from bot.screens.markup import Name
from bot.screens.model import Button, Part, Press, Screen, Standout
from bot.screens.podiums import PodiumView, past_podiums_button
from bot.screens.views import Status
from bot.store.entrants import Leader, Position
from bot.store.records.competition import MAX_BET, MIN_BET, STACK, Tournament
from engine.people import TENTHS

ABOUT_TOURNAMENT = Message("The tournament's standings, or with a bet, your next hand in it")
ABOUT_BET = Message("From 10 to 500, or half, or all. Without one, the standings")

# Translators: a button that shows who leads a tournament.
OFFER_STANDINGS = (Message("Standings"), Run("tournament"))
OVER = Message("That tournament is over.")
ENDING = Message("The tournament has just ended, and the stacks are being counted.")
ALL_PLAYED = Message("You have played all your hands in this tournament.")
OUT = Message("You are out of this tournament: your stack is short of the minimum bet.")
ENTERED_BEFORE = Message("You have already entered this tournament, and entry is once only.")
NEXT_HAND_HASH = Message("Hash for your next tournament hand: `{hash}`")
OPEN_HAND_HASH = Message("Hash of your unfinished tournament hand: `{hash}`")


class TournamentBet(Press, frozen=True):
    """Deals in a new message, if `player` has played no hand since the button was drawn."""

    VERB = "tourney"
    player: int  # Anyone else is shown the standings, with bets of their own.
    tournament: int
    played: int
    bet: int


def terms(tournament: Tournament) -> list[str]:
    lines = [
        plural(
            "Entry is free. You get a stack of {stack}, apart from your balance, and {count} hand, "
            "with bets from {least} to {most}. "
            "The largest stack wins, and each hand left unplayed costs {least}.",
            "Entry is free. You get a stack of {stack}, apart from your balance, and {count} "
            "hands, with bets from {least} to {most}. "
            "The largest stack wins, and each hand left unplayed costs {least}.",
            tournament.hands,
            stack=STACK,
            least=MIN_BET,
            most=MAX_BET,
        ),
        _("It ends on {when}.", when=Moment(tournament.ends)),
    ]
    if tournament.prize:
        prize = plural(
            "The first three share a prize of {count} chip: 50, 30 and 20 per cent.",
            "The first three share a prize of {count} chips: 50, 30 and 20 per cent.",
            Chips(tournament.prize),
        )
        lines.append(prize)
    return lines


def _progress(stack: int, hand: int, hands: int) -> str:
    # Translators: a stack is a player's chips in a tournament, and a hand is one of its rounds.
    return _("Stack {stack} · Hand {hand} of {hands}", stack=Chips(stack), hand=hand, hands=hands)


def _position(position: Position) -> str:
    # Translators: the player's rank in a tournament, and the chips of whoever is first.
    return _(
        "Place {place} · Leader's stack {stack}",
        place=position.place,
        stack=Chips(position.leading_stack),
    )


class TournamentStatus(Status, kw_only=True):
    stack: int
    hand: int
    hands: int
    position: Position | None
    obstacle: Message | None  # To another hand.

    def lines(self, stake: int | None, finished: bool) -> list[Part]:
        lines: list[Part] = [
            _("Tournament · Stake {stake}", stake=Chips(stake or 0)),
            _progress(self.stack, self.hand, self.hands),
        ]
        if self.position:
            lines.append(Standout(_position(self.position)))
        if finished and self.obstacle:
            lines.append(self.obstacle())
        return lines

    def buttons(self, owner: int) -> list[Button]:
        return [self.instead_of_betting()]

    def holding(self, balance: int) -> str:
        return _progress(balance, self.hand + 1, self.hands)

    def instead_of_betting(self) -> Button:
        label, press = OFFER_STANDINGS
        return Button(label(), press)

    def may_deal(self) -> bool:
        return self.obstacle is None


class Standings(Struct, kw_only=True):
    tournament: Tournament
    leaders: Sequence[Leader]
    viewer: int
    viewer_name: str
    stack: int | None  # None if they have erased their entry.
    played: int
    position: Position | None
    obstacle: Message | None
    bets: Sequence[int]

    def screen(self) -> Screen:
        parts = [*terms(self.tournament), ""]
        parts += [self._line(leader) for leader in self.leaders] or [_("No one has played yet.")]
        parts.append("")
        if self.stack is not None:
            hand = self.played if self.obstacle else self.played + 1
            progress = _progress(self.stack, hand, self.tournament.hands)
            parts.append(f"{Name(self.viewer_name)} · {progress}")
        parts += [_position(self.position)] if self.position else []
        parts += [self.obstacle()] if self.obstacle else []
        bets = [
            Button(
                _("Bet {bet}", bet=bet),
                TournamentBet(self.viewer, self.tournament.id, self.played, bet),
            )
            for bet in self.bets
        ]
        return Screen(_("Tournament"), parts, in_rows(bets, 3))

    def _line(self, leader: Leader) -> str:
        line = boards.ranked_line(leader.place, leader.name, boards.chips(leader.stack))
        left = self.tournament.hands - leader.played
        if left and leader.stack >= MIN_BET * TENTHS:
            line += " · " + plural("{count} hand left", "{count} hands left", left)
        return line


class NoTournament(Struct, kw_only=True):
    last: PodiumView | None

    def screen(self) -> Screen:
        parts = [_("No tournament is on. An admin can open one with /house tournament.")]
        if not self.last:
            return Screen(_("Tournament"), parts)
        parts += ["", self.last.heading(), *self.last.lines()]
        return Screen(_("Tournament"), parts, [[past_podiums_button()]])

"""Hashes before a round, and receipts after it."""

from collections.abc import Sequence

from msgspec import Struct

from bot.screens import cards
from bot.screens.formatting import Net
from bot.screens.language import Message, _
from bot.screens.markup import bold
from bot.screens.model import Audience, Block, Part, Screen
from bot.store.snapshot import Round, Stage
from engine import PRESETS, fair
from engine.rules import nearest_preset

ABOUT_FAIR = Message("The hash for your next round, and the receipt for your last")
ABOUT_PHRASE = Message("Your part of the shuffle: 1 to 32 letters, digits, - or _")
BAD_PHRASE = Message("A phrase is 1 to 32 letters (A to Z), digits, hyphens or underscores.")
UNFINISHED_HASH = Message("Hash of your unfinished round: `{hash}`")


class RoundReceipt(Struct, kw_only=True):
    round: Round
    seat: int
    style: str

    def screen(self) -> Screen:
        return Screen(_("Receipt"), self.parts(), audience=Audience.CALLER)

    def parts(self) -> list[Part]:
        round, game = self.round, self.round.replay()
        assert round.stage is Stage.SETTLED
        player, rules = game.players[self.seat], game.rules
        result = [bold(cards.result(player.result).capitalize())]
        result += [_("Net {net}", net=Net(player.net_tenths))] if rules.betting else []
        result += [_("Seat {number}", number=self.seat + 1)] if len(round.seats) > 1 else []
        hands = [cards.hand_line(h, self.style, rules, len(player.hands)) for h in player.hands]
        return [
            " · ".join(result),
            f"› {' | '.join(hands)}",
            _("Dealer") + f" · {cards.hand_line(game.dealer.hand, self.style, rules)}",
            "",
            _("Secret: `{secret}`", secret=round.secret.hex()),
            _("Its hash: `{hash}`", hash=fair.commitment(round.secret)),
            _("Phrase: `{phrase}`", phrase=round.seats[self.seat].phrase),
            _("This line plays it again, card for card:"),
            Block(replay_line(round)),
        ]


class Fairness(Struct, kw_only=True):
    next_hash: str
    phrase: str
    other_hashes: Sequence[tuple[Message, str]]
    last: RoundReceipt | None

    def screen(self) -> Screen:
        parts: list[Part] = [
            _(
                "The cards come from a secret, fixed before you bet, and a phrase that you can "
                "change with /fair. Note the hash now, and check it against the secret afterwards."
            ),
            "",
            _("**Hash for your next round**: `{hash}`", hash=self.next_hash),
            _("Your phrase: `{phrase}`", phrase=self.phrase),
            *(line(hash=digits) for line, digits in self.other_hashes),
        ]
        if self.last:
            parts += ["", bold(_("Your last round")), *self.last.parts()]
        return Screen(_("Fairness"), parts, audience=Audience.CALLER)


def replay_line(round: Round) -> str:
    """Safe in any shell: it holds only letters, digits, spaces, double quotes and - _ = :"""
    preset = nearest_preset(round.rules)
    changes = round.rules.differences(PRESETS[preset])
    line = ["twentyone replay --preset", preset]
    line += [f"--rule {field}={value}" for field, value in changes.items()]
    line.append(f"--secret {round.secret.hex()}")
    if len(round.seats) == 1:
        (seat,) = round.seats
        # Joined by =, or a phrase that starts with a hyphen would be read as an option.
        line.append(f"--phrase{'=' if seat.phrase[0] == '-' else ' '}{_quoted(seat.phrase)}")
        line.append(f"--bet {seat.bet}")
        moves = [str(step.move) for step in round.steps]
    else:
        line += [f"--seat {seat.bet}:{seat.phrase}" for seat in round.seats]
        moves = [f"{step.seat + 1}:{step.move}" for step in round.steps]
    if moves:
        line.append(f'--moves "{" ".join(moves)}"')
    return " ".join(line)


def _quoted(phrase: str) -> str:
    """PowerShell reads a bare word such as 1kb or 0x10 as a number."""
    return f'"{phrase}"' if phrase[0].isdigit() else phrase

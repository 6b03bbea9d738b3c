"""Numbers, names, cards and outcomes in words."""

import re
import unicodedata
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import lru_cache
from typing import Literal

from engine import Card, Hand, Outcome, Player, Rules

LONGEST_NAME = 32
STYLES = {
    "art": "Card art",
    "line": "One line a hand",
    "words": "Plain words, for a screen reader",
}
CHEERS = {
    "blackjack": "🎉 Blackjack!",
    "charlie": "🖐️ Charlie!",
    "win": "🏆 Well played!",
    "push": "🤝 All square.",
    "loss": "😬 The house takes it.",
    "bust": "💥 Bust!",
}
Daily = Literal["waiting", "claimed", "off"]
MORE_CHIPS: dict[Daily, str] = {
    "waiting": "Your free chips are waiting: /daily.",
    "claimed": "/daily gives you more after midnight UTC.",
    "off": "There are no daily chips here, but an admin can give you more.",
}
_REASONS = {
    Outcome.BLACKJACK: "21 in two cards pays {pays}.",
    Outcome.TWENTY_ONE: "21 wins at once.",
    Outcome.CHARLIE: "{cards} cards without busting win at once.",
    Outcome.DEALER_BUST: "The dealer busts with {dealer}.",
    Outcome.HIGHER: "{own} beats the dealer's {dealer}.",
    Outcome.BOTH_BLACKJACK: "You and the dealer both have blackjack.",
    Outcome.BOTH_BUST: "You bust with {own}, but so does the dealer with {dealer}.",
    Outcome.EQUAL: "You and the dealer both have {own}.",
    Outcome.DEALER_BLACKJACK: "The dealer has blackjack.",
    Outcome.DEALER_CHARLIE: "The dealer's {cards} cards are a Charlie.",
    Outcome.BUST: "{own} is over 21.",
    Outcome.LOWER: "The dealer's {dealer} beats {own}.",
    Outcome.SURRENDER: "You surrendered, which costs half the bet.",
}
# Line breaks, control codes and the marks that turn text around.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_STARTS_A_LINK = re.compile(r"(?<=[@<:/#.])(?=\S)")


@lru_cache(maxsize=4096)
def tidy_name(name: str) -> str:
    """A display name on one line and of bounded length."""
    words = _UNPRINTABLE.sub(" ", unicodedata.normalize("NFC", name)).split()
    return " ".join(words)[:LONGEST_NAME].strip() or "Player"


def unlinked(name: str) -> str:
    """A zero-width space breaks whatever a chat would turn into a mention, link or command."""
    return _STARTS_A_LINK.sub("\u200b", name)


def chips(tenths: int) -> str:
    whole, tenth = divmod(abs(tenths), 10)
    return f"{'-' if tenths < 0 else ''}{whole:,}{f'.{tenth}' if tenth else ''}"


def signed(tenths: int) -> str:
    return f"+{chips(tenths)}" if tenths > 0 else chips(tenths)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def percentage(part: int, whole: int) -> str:
    return f"{100 * part / whole:.1f}".removesuffix(".0") + "%" if whole else "none yet"


def moment(seconds: float) -> str:
    return f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%d %H:%M} UTC"


def total(hand: Hand) -> str:
    points, soft = hand.count()
    return f"soft {points}" if soft else str(points)


def cards(held: Sequence[Card], style: str = "line") -> str:
    if style == "words":
        return ", ".join([card.name for card in held])
    if style == "ranks":
        return ", ".join([card.name.partition(" of ")[0] for card in held])
    return " ".join([card.value + card.suit if card.face_up else "?" for card in held])


def hand_line(hand: Hand, style: str) -> str:
    return f"{cards(hand.cards, style)}: {total(hand)}"


def reason(hand: Hand, dealer: Hand, rules: Rules) -> str:
    assert hand.outcome is not None
    if hand.outcome is Outcome.BUST and rules.both_bust_push:
        return f"{hand.sum()} is over 21, and the dealer's {dealer.sum()} is not."
    return _REASONS[hand.outcome].format(
        own=hand.sum(), dealer=dealer.sum(), cards=rules.charlie, pays=rules.blackjack_pays
    )


def brief_reason(player: Player) -> str:
    """To end the line of a hand that is decided and was not split."""
    outcome = player.hands[0].outcome
    return f" · {outcome.reason}" if outcome and len(player.hands) == 1 else ""


def kind_of_outcome(player: Player) -> str:
    """One of CHEERS."""
    outcomes = {hand.outcome for hand in player.hands}
    if player.result == "win" and Outcome.BLACKJACK in outcomes:
        return "blackjack"
    if player.result == "win" and Outcome.CHARLIE in outcomes:
        return "charlie"
    return "bust" if outcomes == {Outcome.BUST} else player.result

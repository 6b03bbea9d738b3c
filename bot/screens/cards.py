"""Cards, hands and outcomes in words."""

from collections.abc import Sequence

from bot.screens.language import Chips, Message, _, plural
from engine import Card, Hand, Outcome, Player, Rules

# With a variation selector, for a coloured emoji. Discord's front end swaps them for pictures.
SUIT_EMOJI = {"♤": "♠️", "♡": "♥️", "♧": "♣️", "♢": "♦️"}
HIDDEN_EMOJI = "🎴"
KINDS_OF_OUTCOME = ("blackjack", "charlie", "win", "push", "loss", "bust")

_RANKS = {"A": Message("Ace"), "J": Message("Jack"), "Q": Message("Queen"), "K": Message("King")}
_OF_SUIT = {
    # Translators: a card's name. {rank} is 2 to 10, Jack, Queen, King or Ace.
    "♤": Message("{rank} of Spades"),
    "♡": Message("{rank} of Hearts"),
    "♧": Message("{rank} of Clubs"),
    "♢": Message("{rank} of Diamonds"),
}
_REASONS = {
    Outcome.BLACKJACK: Message("21 in two cards pays {pays}."),
    Outcome.TWENTY_ONE: Message("21 wins at once."),
    Outcome.DEALER_BUST: Message("The dealer busts with {dealer}."),
    Outcome.HIGHER: Message("{own} beats the dealer's {dealer}."),
    Outcome.BOTH_BLACKJACK: Message("You and the dealer both have blackjack."),
    Outcome.BOTH_BUST: Message("You bust with {own}, but so does the dealer with {dealer}."),
    Outcome.EQUAL: Message("You and the dealer both have {own}."),
    Outcome.DEALER_BLACKJACK: Message("The dealer has blackjack."),
    Outcome.DEALER_CHARLIE: Message("The dealer has a Charlie."),
    Outcome.BUST: Message("{own} is over 21."),
    Outcome.LOWER: Message("The dealer's {dealer} beats {own}."),
    Outcome.SURRENDER: Message("You surrendered, which costs half the bet."),
}
# Translators: a remark after a hand's cards.
_RESULTS = {"win": Message("won"), "loss": Message("lost"), "push": Message("push")}
_REMARKS = {
    Outcome.BUST: Message("bust"),
    Outcome.SURRENDER: Message("surrendered"),
    # Translators: a win by holding five or more cards.
    Outcome.CHARLIE: Message("Charlie"),
}


def card_name(card: Card) -> str:
    return _OF_SUIT[card.suit](rank=_RANKS.get(card.value, card.value))


def cards(held: Sequence[Card], style: str) -> str:
    if style == "words":
        return ", ".join([card_name(c) if c.face_up else _("a hidden card") for c in held])
    if style == "faces":
        return " ".join([c.value + SUIT_EMOJI[c.suit] if c.face_up else HIDDEN_EMOJI for c in held])
    return " ".join([card.value + card.suit if card.face_up else "?" for card in held])


def total(hand: Hand, rules: Rules | None = None, hands: int = 1) -> str:
    """Given the rules and the number of hands that its player holds, a natural is named."""
    points, soft = hand.count()
    if points == 21 and len(hand) == 2 and hands == 1 and rules and rules.natural_tenths:
        return _("Blackjack")
    if soft and points == 11:  # An ace alone, as the dealer's is beside the hidden card.
        return _RANKS["A"]()
    return _("soft {total}", total=points) if soft and points < 21 else str(points)


def hand_line(hand: Hand, style: str, rules: Rules | None = None, hands: int = 1) -> str:
    if style == "words" and not hand.cards[-1].face_up:  # A total would sound like that card's.
        return cards(hand.cards, style)
    return f"{cards(hand.cards, style)}: {total(hand, rules, hands)}"


def remarks(player: Player, number: int) -> list[str]:
    """What sets one of a player's hands apart."""
    hand, split = player.hands[number], len(player.hands) > 1
    found = [_("doubled")] if hand.doubled else []
    if split and number == player.turn:
        found.append(_("in play"))
    elif hand.outcome in _REMARKS:
        found.append(_REMARKS[hand.outcome]())
    elif split and hand.outcome:
        found.append(result(hand.outcome.result))
    return found


def result(kind: str) -> str:
    return _RESULTS[kind]()


def result_with_net(player: Player, betting: bool) -> str:
    amount = Chips(abs(player.net_tenths))
    if not (betting and amount):
        return result(player.result)
    won = player.net_tenths > 0
    # Translators: a player's result in a list.
    return _("won {amount}", amount=amount) if won else _("lost {amount}", amount=amount)


def reason(hand: Hand, dealer: Hand, rules: Rules) -> str:
    assert hand.outcome is not None
    facts = {"own": hand.sum(), "dealer": dealer.sum(), "pays": rules.blackjack_pays}
    if hand.outcome is Outcome.CHARLIE:
        return plural(
            "{count} card without busting wins at once.",
            "{count} cards without busting win at once.",
            rules.charlie,
        )
    if hand.outcome is Outcome.BUST and rules.both_bust_push:
        return _("{own} is over 21, and the dealer's {dealer} is not.", **facts)
    return _REASONS[hand.outcome](**facts)


def kind_of_outcome(player: Player) -> str:
    """One of KINDS_OF_OUTCOME."""
    outcomes = [hand.outcome for hand in player.hands]
    if player.result == "win" and Outcome.BLACKJACK in outcomes:
        return "blackjack"
    if player.result == "win" and Outcome.CHARLIE in outcomes:
        return "charlie"
    return "bust" if outcomes.count(Outcome.BUST) == len(outcomes) else player.result

"""A round set up at a decision, for asking about a hand that no one was dealt."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from engine.cards import NUMERIC_VALUES, Card, StackedDeck
from engine.game import Game
from engine.hand import Hand
from engine.odds.hand_index import cards_in_shoe
from engine.rules import Move, RuleError, Rules


def position(
    rules: Rules,
    hand: Sequence[Card | str],
    upcard: Card | str,
    *,
    insurance: bool = False,
    hands: int = 1,
) -> Game:
    """A game in which this hand faces the upcard, after the peek, with every move affordable.

    A card is a Card, or a rank such as "10". With `insurance`, the decision is whether to insure.
    With `hands` above 1, the hand is the first of that many made by splitting its first card.
    The game is for looking at: it has no cards left to deal.
    """
    own, shown = Hand(map(_face_up, hand)), _face_up(upcard)
    _check_shoe(rules, [*own.cards, shown])
    _check_cards(rules, own, hands)
    if not insurance:
        _check_choice(rules, own, hands)
    # Twos make no natural on either side, so the round is still open when the hand is put in.
    deck = StackedDeck(["2S", shown.code, "2H", "2C"])
    game = Game(rules=replace(rules, betting=False), deck=deck)
    if insurance and not (game.insuring and len(own) == 2 and hands == 1):
        raise RuleError("Insurance is offered on the deal, against an ace, if the rules have it.")
    if game.insuring and not insurance:
        game.apply(Move.DECLINE)
        game.moves.clear()
    game.players[0].hands = [own, *(Hand(own.cards[:1]) for _ in range(hands - 1))]
    return game


def _face_up(card: Card | str) -> Card:
    return Card(card.suit, card.value) if isinstance(card, Card) else Card("S", card)


def _check_shoe(rules: Rules, cards: list[Card]) -> None:
    rank, count = Counter(card.value for card in cards).most_common(1)[0]
    if count > (held := cards_in_shoe(rules, NUMERIC_VALUES[rank])):
        raise RuleError(f"{rank} is given {count} times, but the shoe holds {held}.")


def _check_cards(rules: Rules, hand: Hand, hands: int) -> None:
    if len(hand) < 2:
        raise RuleError("A hand has two cards or more.")
    if not 1 <= hands <= rules.max_hands:
        raise RuleError(f"A seat cannot have {hands} hands: max_hands is {rules.max_hands}.")


def _check_choice(rules: Rules, hand: Hand, hands: int) -> None:
    total, soft = hand.count()
    if total > 21:
        reason = f"has bust, with {total}"
    elif hands == 1 and hand.is_natural(rules):
        reason = f"is a natural, which pays {rules.blackjack_pays}"
    elif hands > 1 and rules.split_gets_one_card(hand.cards[0].numeric_value):
        reason = "is a split ace, which gets one card"
    elif 0 < rules.charlie <= len(hand):
        reason = f"has won at {rules.charlie} cards"
    elif rules.wins_at_once(total, len(hand)):
        reason = f"has won with {total}"
    elif rules.must_stand(total, soft):
        reason = f"stands on {total} by itself"
    else:
        return
    raise RuleError(f"That hand {reason}, so there is no move to choose.")

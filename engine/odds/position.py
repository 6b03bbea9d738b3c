"""A round set up at a decision, for asking about a hand that no one was dealt."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from engine.cards import NUMERIC_VALUES, Card, StackedDeck
from engine.game import Game
from engine.hand import Hand
from engine.odds.index import copies
from engine.rules import RuleError, Rules


def position(rules: Rules, hand: Sequence[str], upcard: str) -> Game:
    """A game in which these ranks face the upcard, after the peek, with every move affordable."""
    own = Hand(Card("S", rank) for rank in hand)
    _check_shoe(rules, [*own.cards, Card("S", upcard)])
    _check_choice(rules, own)
    # Twos make no natural on either side, so the round is still open when the hand is put in.
    deck = StackedDeck(["2S", f"{upcard}S", "2H", "2C"])
    game = Game(rules=replace(rules, betting=False, insurance=False), deck=deck)
    game.players[0].hands = [own]
    return game


def _check_shoe(rules: Rules, cards: list[Card]) -> None:
    rank, count = Counter(card.value for card in cards).most_common(1)[0]
    if count > (held := copies(rules, NUMERIC_VALUES[rank])):
        raise RuleError(f"{rank} is given {count} times, but the shoe holds {held}.")


def _check_choice(rules: Rules, hand: Hand) -> None:
    total, soft = hand.count()
    if len(hand) < 2:
        raise RuleError("A hand has two cards or more.")
    if total > 21:
        reason = f"has bust, with {total}"
    elif rules.natural_tenths and (total, len(hand)) == (21, 2):
        reason = f"is a natural, which pays {rules.blackjack_pays}"
    elif 0 < rules.charlie <= len(hand):
        reason = f"has won at {rules.charlie} cards"
    elif rules.wins_at_once(total, len(hand)):
        reason = f"has won with {total}"
    elif rules.must_stand(total, soft):
        reason = f"stands on {total} by itself"
    else:
        return
    raise RuleError(f"That hand {reason}, so there is no move to choose.")

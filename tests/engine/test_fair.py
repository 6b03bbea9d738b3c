"""The shuffle's bytes, its evenness, and a shoe that runs out."""

import hashlib
import random
from collections import Counter
from types import SimpleNamespace

import pytest

from engine import Deck, FairDeck, Game, Player, Rules, StackedDeck, fair

SECRET = bytes(range(32))


def dealt(deck, cards):
    return [deck.deal().code for _ in range(cards)]


def test_the_vector_that_old_receipts_rely_on():
    assert fair.commitment(SECRET) == (
        "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd"
    )
    solo = FairDeck(SECRET, [fair.DEFAULT_PHRASE], decks=6)
    assert " ".join(dealt(solo, 8)) == "5S 9C 5S AD 7S 4S 5D JS"
    table = FairDeck(SECRET, ["ann", "bob"], decks=1)
    assert " ".join(dealt(table, 52)[:8]) == "AC 9C QS AS 8C 7C 4H 7S"
    table.refill()
    assert " ".join(dealt(table, 4)) == "2D 6H JC 5H"


def fair_deck(number):
    return FairDeck(hashlib.sha256(b"%d" % number).digest(), ["p"])


def fair_deck_by_phrase(number):
    return FairDeck(SECRET, ["p", str(number)])


def shuffled_deck(number):
    deck = Deck()
    deck.shuffle(random.Random(number))
    return deck


def one_byte_deck(number):
    """The classic mistake: 256 is no multiple of 52, so four cards come up a fifth less often."""
    deck, source = Deck(), hashlib.sha256(b"%d" % number).digest()
    deck.shuffle(SimpleNamespace(randrange=lambda left: source[52 - left] % left))
    return deck


def chi_squared(counts, cells):
    expected = counts.total() / cells
    missing = (cells - len(counts)) * expected
    return missing + sum((count - expected) ** 2 / expected for count in counts.values())


@pytest.mark.parametrize(
    ("make_deck", "even"),
    [(fair_deck, True), (fair_deck_by_phrase, True), (shuffled_deck, True), (one_byte_deck, False)],
)
def test_every_card_and_every_pair_is_equally_likely(make_deck, even):
    pairs = [tuple(dealt(make_deck(number), 2)) for number in range(40_000)]
    first, second = (chi_squared(Counter(cards), 52) for cards in zip(*pairs, strict=True))
    together = chi_squared(Counter(pairs), 52 * 51)
    # An even shuffle exceeds each limit about once in 10,000 tries.
    assert (first < 97 and second < 97 and together < 2930) == even


def test_the_whole_shoe_is_in_random_order():
    shoes = [dealt(fair_deck(number), 52) for number in range(1500)]
    assert all(len(set(shoe)) == 52 for shoe in shoes)
    orders_of_aces = Counter(tuple(card for card in shoe if card[0] == "A") for shoe in shoes)
    assert chi_squared(orders_of_aces, 24) < 57
    assert chi_squared(Counter(shoe[-1] for shoe in shoes), 52) < 97


def test_seven_seats_can_outlast_one_deck():
    def greedy_round(deck):
        game = Game([Player() for _ in range(7)], Rules(decks=1), deck)
        wanted = ("decline", "split", "hit")
        game.run(lambda game, seat: next(m for m in wanted if m in game.legal_moves(seat)))
        hands = [game.dealer.hand, *(hand for player in game.players for hand in player.hands)]
        return [card.code for hand in hands for card in hand.cards]

    phrases = ["p"] * 6 + ["20"]
    cards = greedy_round(FairDeck(SECRET, phrases))
    assert len(cards) > 52 and len(set(cards)) == 52 and max(Counter(cards).values()) == 2

    shoe = FairDeck(SECRET, phrases)
    order = dealt(shoe, 52)
    shoe.refill()
    assert greedy_round(StackedDeck(order + dealt(shoe, 52), decks=1)) == cards

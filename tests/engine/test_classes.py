import random
from collections import Counter
from decimal import Decimal

import pytest

from engine import PRESETS, Card, Dealer, Deck, Game, Hand, Outcome, Player, RuleError, StackedDeck


def hand(codes):
    return Hand(map(Card.parse, codes.split()))


def dealt(deck):
    return [deck.deal().code for _ in range(len(deck))]


def test_a_card():
    card = Card("♡", "Q")
    assert (card.suit, card.value, card.numeric_value, card.face_up) == ("♡", "Q", 10, True)
    assert str(card) == "┌───┐\n│Q  │\n│ ♡ │\n└───┘"
    assert card.name == "Queen of Hearts" and Card.parse("qh").face == card.face
    card.face_up = False
    assert str(card) == "┌───┐\n│?  │\n│   │\n└───┘"


@pytest.mark.parametrize("code", ["", "A", "1S", "11H", "AX", "SA"])
def test_what_is_not_a_card(code):
    with pytest.raises(RuleError, match="not a card"):
        Card.parse(code)


def test_every_card_is_drawn_the_same_size():
    deck = Deck()
    cards = [deck.deal() for _ in range(52)]
    assert {card.suit for card in cards} == set("♤♡♧♢")
    assert {tuple(map(len, str(card).splitlines())) for card in cards} == {(5, 5, 5, 5)}


def test_a_shuffled_shoe_deals_each_card_once_for_each_deck():
    deck = Deck(2)
    deck.shuffle()
    assert len(deck) == 104
    cards = dealt(deck)
    assert cards != dealt(Deck(2)) and list(Counter(cards).values()) == [2] * 52
    with pytest.raises(RuleError, match="empty"):
        deck.deal()


def test_a_seed_repeats_a_shuffle():
    def order(seed):
        deck = Deck()
        deck.shuffle(random.Random(seed))
        return dealt(deck)

    assert order(1) == order(1) != order(2)


@pytest.mark.parametrize(
    ("codes", "total", "soft"),
    [
        ("", 0, False),
        ("KS QH 2D", 22, False),
        ("AS 6H", 17, True),
        ("AS 6H JD", 17, False),
        ("AS AH", 12, True),
        ("AS AH 9D", 21, True),
        ("AS AH 10D", 12, False),
    ],
)
def test_a_hand_takes_its_best_total(codes, total, soft):
    assert (hand(codes).sum(), hand(codes).soft) == (total, soft)


def test_a_face_down_card_is_held_but_not_counted():
    held = hand("9S")
    held.add(Card("♢", "A", face_up=False))
    assert (len(held), held.sum(), held.soft) == (2, 9, False)


def test_art_wraps_by_whole_cards():
    lines = str(hand("2S 3S 4S 5S 6S 10H")).splitlines()
    assert lines[1] == "│2  ││3  ││4  ││5  ││6  │"
    assert lines[4:] == str(Card("♡", "10")).splitlines()


def test_a_dealer_deals_from_the_deck():
    dealer = Dealer()
    assert dealer.deal().face_up and not dealer.deal(face_up=False).face_up
    assert len(dealer.deck) == 50


def test_the_two_turns_of_a_game():
    ann = Player("Ann", chips=100, bet=25)
    game = Game(ann, deck=StackedDeck("10S 6D 9H KC 2S"))
    assert (ann.name, ann.chips) == ("Ann", 75) and str(ann) == str(hand("10S 9H"))
    with pytest.raises(RuleError, match="after every seat"):
        game.dealer_turn()
    game.player_turn(lambda game, seat: "stand")
    assert not game.finished and "?" in str(game.dealer)
    game.dealer_turn()
    game.dealer_turn()
    assert str(game.dealer) == str(hand("6D KC 2S"))
    assert (ann.hand.outcome, ann.chips) == (Outcome.HIGHER, 125)


def test_a_player_carries_exact_chips_from_round_to_round():
    ann = Player(chips=100, bet=25)
    Game(ann, deck=StackedDeck("AS 6D KH KC"))
    Game(ann, deck=StackedDeck("10S 6D 6H KC")).run(lambda game, seat: "surrender")
    assert (ann.net, ann.chips) == (Decimal("-12.5"), 125)


def test_a_move_that_cannot_be_afforded_is_not_offered():
    game = Game(Player(chips=14, bet=10), deck=StackedDeck("8S AD 8H 7C"))
    assert game.moves == [(0, "decline")]
    assert game.legal_moves() == ["hit", "stand", "surrender"]
    with pytest.raises(RuleError, match="not a legal move"):
        game.apply("split")


@pytest.mark.parametrize("bet", [9, 101, -10, 10.5])
def test_a_bad_bet_takes_no_chips_from_any_seat(bet):
    players = [Player(chips=100, bet=10), Player(chips=100, bet=bet)]
    with pytest.raises(RuleError):
        Game(players, PRESETS["charlie"])
    assert [player.chips for player in players] == [100, 100]

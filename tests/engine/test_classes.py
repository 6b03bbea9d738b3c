import random
from collections import Counter
from decimal import Decimal

import pytest

from engine import (
    PRESETS,
    Card,
    Dealer,
    Deck,
    Game,
    Hand,
    Outcome,
    Player,
    RuleError,
    Rules,
    StackedDeck,
)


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


def test_cards_of_one_suit_and_value_are_equal():
    same = [Card("♡", "Q"), Card("♥", "Q"), Card.parse("qh"), Card("H", "Q", face_up=False)]
    assert set(same) == {Card.parse("QH")}
    assert Card.parse("QH") not in [Card.parse("QS"), Card.parse("KH"), "QH", None]


@pytest.mark.parametrize("seat", [-1, 2])
def test_a_seat_that_does_not_exist(seat):
    game = Game([Player(), Player()], deck=StackedDeck("2S 3S 4S 5S 6S 7S"))
    for ask in (game.legal_moves, game.allowed_moves, lambda seat: game.apply("stand", seat)):
        with pytest.raises(RuleError, match=f"no seat {seat}"):
            ask(seat)
    assert game.moves == []


@pytest.mark.parametrize(
    ("make", "why"),
    [
        (lambda: Game([Player()] * 2), "only one seat"),
        (lambda: Deck(0), "1 or more"),
        (lambda: StackedDeck("AS", decks=0), "1 or more"),
        (lambda: Player(chips=Decimal("1.25")), "tenths"),
        (lambda: Rules(decks=2.0), "decks must be"),
    ],
)
def test_what_cannot_be_made(make, why):
    with pytest.raises(RuleError, match=why):
        make()


def test_a_refused_deal_chooses_no_bet():
    players = [Player(), Player(chips=9)]
    with pytest.raises(RuleError, match="cannot afford a bet of 10"):
        Game(players, PRESETS["charlie"])
    assert [player.bet for player in players] == [0, 0]


@pytest.mark.parametrize("cards", ["", "2S 3S 4S", "AS 2S KS 3S"])
def test_a_deal_that_runs_out_of_cards_changes_nothing(cards):
    ann, deck = Player(chips=100, bet=10), StackedDeck(cards)
    Game(ann, deck=StackedDeck("AS 6D KH KC"))
    with pytest.raises(RuleError, match="Too few cards"):
        Game(ann, Rules(blackjack_pays="none"), deck)
    assert (ann.chips, ann.net, ann.hand.outcome) == (115, 15, Outcome.BLACKJACK)
    assert dealt(deck) == cards.split()


@pytest.mark.parametrize(
    ("left", "move"), [("", "hit"), ("", "split"), ("", "double"), ("2S", "double"), ("", "stand")]
)
def test_a_move_that_runs_out_of_cards_changes_nothing(left, move):
    ann = Player(chips=100, bet=10)
    game = Game(ann, deck=StackedDeck(f"8S 6D 8H KC {left}"))
    held = ann.hand
    with pytest.raises(RuleError, match="Too few cards"):
        game.apply(move)
    assert (ann.chips, ann.hands, game.moves) == (90, [held], [])
    assert (repr(held), repr(game.dealer.hand)) == ("<Hand 8S 8H>", "<Hand 6D ?>")
    assert dealt(game.dealer.deck) == left.split()
    game.apply("surrender")
    assert ann.chips == 95


def test_a_dealers_turn_that_runs_out_of_cards_can_be_taken_again():
    game = Game(deck=StackedDeck("10S 2D 9H 3C 4S"))
    with pytest.raises(RuleError, match="Too few cards"):
        game.run(lambda game, seat: "stand")
    game.dealer.deck = StackedDeck("4S 9S")
    game.dealer_turn()
    assert (game.dealer.hand.sum(), game.players[0].net) == (18, 1)

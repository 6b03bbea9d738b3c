"""What holds for any rules, any seats and any legal moves, made in any order."""

from copy import deepcopy
from decimal import Decimal

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.store.records import to_json
from bot.store.snapshot import Round, Seat, Stage, Step, read_round
from engine import Card, FairDeck, Game, Move, Outcome, Player, Rules
from engine.cards import NUMERIC_VALUES, SUITS
from engine.rules import CHOICES

any_rules = st.builds(Rules, **{field: st.sampled_from(CHOICES[field]) for field in CHOICES})
any_card = st.builds(Card, st.sampled_from(SUITS), st.sampled_from(list(NUMERIC_VALUES)))
# A bet, and the chips left beside it: often too few to double, split or insure.
any_seats = st.lists(st.tuples(st.integers(1, 99), st.integers(0, 300)), min_size=1, max_size=7)
any_secret = st.binary(min_size=32, max_size=32)
any_round = given(any_rules, any_seats, any_secret, st.randoms(use_true_random=True))
quickly = settings(max_examples=200)


def deal(rules, seats, secret):
    players = [Player("", bet + spare, bet) for bet, spare in seats]
    return Game(players, rules, FairDeck(secret, ["p"] * len(seats), rules.decks))


def positions(game, chance):
    """Pauses before each move and at the end. Rare moves are favoured."""
    yield
    while not game.finished:
        seat = chance.choice([n for n in range(len(game.players)) if game.legal_moves(n)])
        moves = game.legal_moves(seat)
        game.apply(chance.choices(moves, [9 if m is Move.SPLIT else 1 for m in moves])[0], seat)
        yield


def on_show(game):
    hands = [game.dealer.hand, *(hand for player in game.players for hand in player.hands)]
    cards = [card for hand in hands for card in hand.cards]
    return (
        [(str(hand), repr(hand), hand.count(), hand.outcome) for hand in hands],
        [(str(card), repr(card), card.name, card.code) for card in cards],
        [game.allowed_moves(seat) for seat in range(len(game.players))],
        [player.net for player in game.players],
        (str(game.dealer), game.finished),
    )


def owed(player, game):
    """The net, worked out afresh from how each hand ended."""
    bets = Decimal(0)
    for hand in player.hands:
        if hand.outcome is Outcome.BLACKJACK:
            paid, per = map(Decimal, game.rules.blackjack_pays.split(":"))
            bets += paid / per
        elif hand.outcome is Outcome.SURRENDER:
            bets -= Decimal("0.5")
        else:
            bets += {"win": 1, "push": 0, "loss": -1}[hand.outcome.result] * (1 + hand.doubled)
    if player.insured:
        insurance_pays = hand.outcome in (Outcome.DEALER_BLACKJACK, Outcome.BOTH_BLACKJACK)
        bets += 1 if insurance_pays else Decimal("-0.5")
    return bets * player.bet


@quickly
@any_round
def test_chips_are_conserved(rules, seats, secret, chance):
    game = deal(rules, seats, secret)
    for _ in positions(game, chance):
        for player, (bet, spare) in zip(game.players, seats, strict=True):
            assert player.chips >= 0
            if game.finished:
                assert player.net == owed(player, game)
            change = player.net_tenths if game.finished else -player.staked_tenths
            assert player.tenths == (bet + spare) * 10 + change * rules.betting


@quickly
@any_round
def test_a_snapshot_survives_a_round_trip(rules, seats, secret, chance):
    game = deal(rules, seats, secret)
    seated = [Seat(user, 'Zoë "♤"', bet, "p") for user, (bet, _) in enumerate(seats, 1)]
    for _ in positions(game, chance):
        steps = [Step(seat, move, 0) for seat, move in game.moves]
        round = Round(1, 0, Stage.PLAYING, rules.values, "", 1, secret, seated, steps)
        restored = read_round(to_json(round))
        assert restored == round and restored.rules == rules
        assert on_show(restored.replay()) == on_show(game)


@quickly
@given(any_rules, any_seats, any_secret, st.randoms(use_true_random=True), any_card)
def test_another_hidden_card_would_change_nothing_on_show(rules, seats, secret, chance, other):
    game = deal(rules, seats, secret)
    twin = deepcopy(game)
    twin.dealer.hand.cards[1] = Card(other.suit, other.value, face_up=False)
    for _ in positions(game, chance):
        # The peek does tell everyone whether the dealer has a natural.
        if game.finished or (twin.dealer.hand.is_natural(twin.rules) and not game.insuring):
            break
        for seat, move in game.moves[len(twin.moves) :]:
            twin.apply(move, seat)
        assert on_show(twin) == on_show(game)
        assert repr(game.dealer.hand) == f"<Hand {game.dealer.upcard.code} ?>"
        assert game.dealer.hand.sum() == game.dealer.upcard.numeric_value
    assert game.dealer.hand.cards[1].face_up == game.finished

"""The exact value of every move in every hand, and the house edge. docs/coach.md has the method."""

from array import array
from collections.abc import Sequence

import numpy as np

from engine.odds.dealer import BUST, WON, DealerOdds
from engine.odds.hand_index import RANKS, VALUES, cards_in_shoe
from engine.odds.hands import Flags, Floats, Hands
from engine.odds.solution import Solution
from engine.odds.splits import Strategy, split_values
from engine.outcomes import Outcome, after_peek
from engine.payouts import TENTHS, hand_net, insurance_net
from engine.rules import Move, Rules

_FLOAT64, _FLOAT32 = "d", "f"  # Chances are only shown, so half the memory is enough for them.


def solve(rules: Rules) -> Solution:
    return solve_shoe(rules, [cards_in_shoe(rules, value) for value in VALUES])


def solve_shoe(rules: Rules, shoe: Sequence[int]) -> Solution:
    """Solve for this many aces, twos ... tens, which must be enough for any one round."""
    hands = Hands()
    dealer = DealerOdds(rules, np.array(shoe), hands)
    won = hands.where(lambda total, _, size: rules.wins_at_once(total, size))
    chooses = ~won & ~hands.where(lambda total, soft, _: rules.must_stand(total, soft))
    scores = np.where(won, WON, hands.totals)
    endings = dealer.endings(hands.keys)

    # Until they are stored, values are joint: multiplied by the chance of the cards.
    played, peeked = endings.played(), endings.dealer_natural
    stand, bust = endings.value(scores), endings.value(BUST)
    hit = _hit(hands, stand, bust, chooses)
    opening = slice(hands.two_cards.stop)
    double = 2 * (bust[opening] + hands.sum_after(stand - bust, opening))
    surrender = played[opening] * hand_net(rules, Outcome.SURRENDER) / TENTHS
    insure = (peeked * insurance_net(True) + played * insurance_net(False))[opening] / TENTHS

    def doubling(after_split: bool) -> Floats:
        allowed = hands.where(lambda total, soft, _: rules.may_double(total, soft, after_split))
        return np.where((allowed & chooses)[opening, None], double, -np.inf)

    hits = (hit > stand) & chooses[:, None]
    drawn = np.where(hits, hit, stand)[opening]
    doubles = np.zeros_like(hits)
    doubles[hands.two_cards] = (doubling(after_split=True) > drawn)[hands.two_cards]
    strategy = Strategy(hits=hits, doubles=doubles)

    best = np.maximum(drawn, doubling(after_split=False))
    if rules.may_surrender(after_split=False):
        best = np.where(chooses[opening, None], np.maximum(best, surrender), best)
    splits = np.zeros((rules.max_hands - 1, *best.shape))
    for pair in (rank for rank in RANKS if rules.may_split(VALUES[rank], VALUES[rank], hands=1)):
        row = hands.after[pair, pair]
        values = split_values(rules, pair, hands, scores, strategy, dealer)
        # The better of always and never resplitting; a seat with more hands has less room.
        splits[::-1, row] = np.maximum(values, values[0])
        best[row] = np.maximum(best[row], splits[0, row])

    in_play = {Move.STAND: stand, Move.HIT: hit, Move.DOUBLE: double, Move.SURRENDER: surrender}
    before_peek = {Move.INSURE: insure, Move.DECLINE: np.zeros_like(insure)}
    shared = {move: _table(joint, played) for move, joint in in_play.items()}
    shared |= {move: _table(joint, played + peeked) for move, joint in before_peek.items()}
    return Solution(
        house_edge=_house_edge(rules, hands, best, played, peeked),
        tables=[*(shared | {Move.SPLIT: _table(joint, played)} for joint in splits), shared],
        shoe=tuple(shoe),
        dealer_busts=_table(endings.dealer_busts, played, _FLOAT32),
        stand_pushes=_table(endings.pushes(scores), played, _FLOAT32),
    )


def _hit(hands: Hands, stand: Floats, bust: Floats, chooses: Flags) -> Floats:
    """The value of taking a card and then playing on as well as possible."""
    # Measured as a gain over busting, a bust is worth nothing, and so needs no row of its own.
    best = stand - bust
    hit = np.empty_like(best)
    for part in reversed(hands.by_size):
        hit[part] = hands.sum_after(best, part)
        np.maximum(best[part], hit[part], out=best[part], where=chooses[part, None])
    return hit + bust


def _house_edge(rules: Rules, hands: Hands, best: Floats, played: Floats, peeked: Floats) -> float:
    """`peeked` is the chance that the dealer has a natural, and `played` the chance of none."""
    naturals, net = hands.where_two_cards(rules.is_natural), 0.0
    for row in hands.after[: len(RANKS)].flat:  # Any first card, then any second.
        for dealer_natural, chances in ((True, peeked), (False, played)):
            outcome = after_peek(naturals[row], dealer_natural)
            joint = chances[row] * hand_net(rules, outcome) / TENTHS if outcome else best[row]
            net += float(joint.sum())
    return -net


def _table(joint: Floats, chances: Floats, precision: str = _FLOAT64) -> Sequence[float]:
    """Plain expected values. A hand that the shoe cannot deal gets 0."""
    chances = chances[: len(joint)]
    values = np.divide(joint, chances, out=np.zeros_like(joint), where=chances > 0)
    return array(precision, values.astype(precision).tobytes())

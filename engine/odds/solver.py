"""The exact value of every move in every hand, and the house edge. docs/coach.md has the method."""

from array import array
from collections.abc import Sequence

import numpy as np

from engine.odds.dealer import WON, DealerOdds, Worth
from engine.odds.hands import Flags, Floats, Hands
from engine.odds.index import RANKS, VALUES, copies
from engine.odds.solution import Solution
from engine.odds.splits import Strategy, split_values
from engine.people import TENTHS
from engine.rules import Move, Rules

_DOUBLE, _SINGLE = "d", "f"  # Precisions. Chances are only shown, so they take half the memory.


def solve(rules: Rules) -> Solution:
    return solve_shoe(rules, [copies(rules, value) for value in VALUES])


def solve_shoe(rules: Rules, shoe: Sequence[int]) -> Solution:
    """Solve for this many aces, twos ... tens, which must be enough for any one round."""
    hands = Hands()
    dealer = DealerOdds(rules, np.array(shoe), hands)
    won = hands.where(lambda total, _, size: rules.wins_at_once(total, size))
    chooses = ~won & ~hands.where(lambda total, soft, _: rules.must_stand(total, soft))
    standings = np.where(won, WON, hands.totals)
    worth = dealer.worth(hands.keys, standings)

    # Until they are stored, values are joint: multiplied by the chance of the cards.
    stand, hit = worth.stand, _hit(hands, worth, chooses)
    opening = slice(hands.two_cards.stop)
    double = 2 * (worth.bust[opening] + hands.sum_after(stand - worth.bust, opening))
    surrender = -worth.played[opening] / 2
    insure = (worth.dealt - 1.5 * worth.played)[opening]  # Half a bet, at 2 to 1.

    def doubling(after_split: bool) -> Floats:
        allowed = hands.where(lambda total, soft, _: rules.may_double(total, soft, after_split))
        return np.where((allowed & chooses)[opening, None], double, -np.inf)

    hits = (hit > stand) & chooses[:, None]
    drawn = np.where(hits, hit, stand)[opening]
    doubles = np.zeros_like(hits)
    doubles[hands.two_cards] = (doubling(after_split=True) > drawn)[hands.two_cards]
    strategy = Strategy(hits, doubles)

    best = np.maximum(drawn, doubling(after_split=False))
    if rules.surrender:
        best = np.where(chooses[opening, None], np.maximum(best, surrender), best)
    splits = np.zeros((rules.max_hands - 1, *best.shape))
    for rank in RANKS if rules.max_hands > 1 else ():
        row = hands.after[rank, rank]
        values = split_values(rank, rules.max_hands, hands, standings, strategy, dealer)
        # The better of always and never resplitting; a seat with more hands has less room.
        splits[::-1, row] = np.maximum(values, values[0])
        best[row] = np.maximum(best[row], splits[0, row])

    played = {Move.STAND: stand, Move.HIT: hit, Move.DOUBLE: double, Move.SURRENDER: surrender}
    before_peek = {Move.INSURE: insure, Move.DECLINE: np.zeros_like(insure)}
    shared = {move: _table(joint, worth.played) for move, joint in played.items()}
    shared |= {move: _table(joint, worth.dealt) for move, joint in before_peek.items()}
    tables = [shared | {Move.SPLIT: _table(joint, worth.played)} for joint in splits]
    return Solution(
        house_edge=_house_edge(rules, hands, worth, best),
        tables=[*tables, shared],
        shoe=tuple(shoe),
        dealer_busts=_table(worth.dealer_busts.clip(0), worth.played, _SINGLE),
        stand_pushes=_table(worth.pushes, worth.played, _SINGLE),
    )


def _hit(hands: Hands, worth: Worth, chooses: Flags) -> Floats:
    """The value of taking a card and then playing on as well as possible."""
    # Measured as a gain over busting, a bust is worth nothing, and so needs no row of its own.
    best = worth.stand - worth.bust
    hit = np.empty_like(best)
    for part in reversed(hands.by_size):
        hit[part] = hands.sum_after(best, part)
        np.maximum(best[part], hit[part], out=best[part], where=chooses[part, None])
    return hit + worth.bust


def _house_edge(rules: Rules, hands: Hands, worth: Worth, best: Floats) -> float:
    deals = hands.after[: len(RANKS)].ravel()  # Any first card, then any second.
    net = best[deals] - (worth.dealt - worth.played)[deals]
    if rules.natural_tenths:
        natural = hands.totals[deals] == 21
        net[natural] = worth.played[deals][natural] * rules.natural_tenths / TENTHS
    return -float(net.sum())


def _table(joint: Floats, chances: Floats, precision: str = _DOUBLE) -> Sequence[float]:
    """Plain expected values. A hand that the shoe cannot deal gets 0."""
    chances = chances[: len(joint)]
    values = np.divide(joint, chances, out=np.zeros_like(joint), where=chances > 0)
    return array(precision, values.astype(precision).tobytes())

"""The positions that the trainer and the puzzle ask about. They suit any rules."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations_with_replacement
from random import Random
from typing import NamedTuple

from bot.casino import grading
from bot.screens.decision import Decision
from engine import Card, Hand, Move, RuleError, Rules
from engine.cards import NUMERIC_VALUES, SUITS
from engine.odds import Solution
from engine.odds.chart import UPCARDS
from engine.odds.position import position

_TENS = ("10", "J", "Q", "K")
# The totals, and whether soft, at which three or more cards leave something to think about.
_LONG_TOTALS = {(total, False) for total in range(12, 17)} | {(17, True), (18, True)}
_INSURED_FROM = 12


class Cell(NamedTuple):
    """Positions that teach the same thing, as one cell of a strategy chart does."""

    kind: str  # hard, soft, pair, long or insurance
    total: int
    soft: bool
    upcard: int


class Position(NamedTuple):
    ranks: tuple[str, ...]
    upcard: str
    insurance: bool = False

    @property
    def cell(self) -> Cell:
        hand = Hand(_with_suits(self.ranks))
        total, soft = hand.count()
        if self.insurance:
            kind, soft = "insurance", False
        elif len(hand) > 2:
            kind = "long"
        elif hand.cards[0].numeric_value == hand.cards[1].numeric_value:
            kind = "pair"
        else:
            kind = "soft" if soft else "hard"
        return Cell(kind, total, soft, NUMERIC_VALUES[self.upcard])


def position_of(decision: Decision) -> Position:
    ranks = tuple(card.value for card in decision.cards)
    return Position(ranks, decision.upcard.value, decision.insuring)


class Judge(NamedTuple):
    rules: Rules
    solution: Solution

    def weigh(self, asked: Position, move: Move | None = None) -> Decision | None:
        """None if these rules leave no choice here, or forbid `move`. Left out, it is the best."""
        *cards, upcard = _with_suits([*asked.ranks, asked.upcard])
        try:
            game = position(self.rules, cards, upcard, insurance=asked.insurance)
        except RuleError:
            return None
        if move and move not in game.allowed_moves():
            return None
        return grading.weigh(game, 0, self.solution, move or self.solution.best(game), why=True)


def _with_suits(ranks: Sequence[str]) -> list[Card]:
    """Cards of one rank differ in suit, as they must in a single deck."""
    return [
        Card(SUITS[(ranks.index(rank) + ranks[:place].count(rank)) % len(SUITS)], rank)
        for place, rank in enumerate(ranks)
    ]


@cache
def cells() -> list[list[Position]]:
    """The positions of each cell. The cells are well mixed, and always in the same order."""
    hands: dict[Cell, list[Position]] = {}
    for size in (2, 3, 4):
        for ranks in combinations_with_replacement(UPCARDS, size):
            cell = (played := Position(ranks, "A")).cell
            if size == 2 or (cell.total, cell.soft) in _LONG_TOTALS:
                hands.setdefault(cell, []).append(played)
            if size == 2 and cell.total >= _INSURED_FROM:
                insured = played._replace(insurance=True)
                hands.setdefault(insured.cell, []).append(insured)
    found = [
        [one._replace(upcard=upcard) for one in alike]
        for cell, alike in hands.items()
        for upcard in (["A"] if cell.kind == "insurance" else UPCARDS)
    ]
    Random(21).shuffle(found)
    return found


def deal(cell: Sequence[Position], random: Random) -> Position:
    """One of a cell's positions as it might be dealt: mostly short, and with any kind of ten."""
    (picked,) = random.choices(cell, [5 ** -len(one.ranks) for one in cell])
    upcard, *ranks = (
        random.choice(_TENS) if rank == "10" else rank for rank in (picked.upcard, *picked.ranks)
    )
    if len(ranks) == 2:  # A longer hand stays smallest first, as someone might have drawn it.
        random.shuffle(ranks)
    return Position(tuple(ranks), upcard, picked.insurance)


def is_obvious(decision: Decision) -> bool:
    """Standing on a high total or drawing to a low one, with no pair to tempt anyone."""
    total, soft = Hand(decision.cards).count()
    plain = not soft and Move.SPLIT not in decision.values
    if decision.best is Move.STAND:
        return total >= (17 if plain else 20)
    return decision.best is Move.HIT and plain and total <= 8

"""The strategy chart: the best move on the first two cards, by total and upcard."""

from contextlib import suppress
from itertools import combinations_with_replacement
from math import comb

from engine.cards import NUMERIC_VALUES
from engine.game import Game
from engine.odds.hand_index import cards_in_shoe
from engine.odds.position import position
from engine.odds.solution import Solution
from engine.rules import Move, RuleError, Rules

UPCARDS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "A")
_FIRST_CARDS_ONLY = (Move.DOUBLE, Move.SURRENDER)

# The best move; after a double or a surrender, also the best of the other moves.
Advice = tuple[Move, ...]
Chart = dict[str, dict[str, dict[str, Advice]]]


def chart(rules: Rules, solution: Solution) -> Chart:
    """By section ("hard", "soft", "pairs"), row and upcard."""
    rows: dict[tuple[str, int, str], list[tuple[str, str]]] = {}
    for hand in combinations_with_replacement(UPCARDS, 2):
        with suppress(RuleError):  # A hand that leaves no choice has no row.
            rows.setdefault(_row(position(rules, hand, UPCARDS[0])), []).append(hand)
    sections: Chart = {"hard": {}, "soft": {}, "pairs": {}}
    for (section, _, label), hands in sorted(rows.items()):
        sections[section][label] = {up: _advice(rules, solution, hands, up) for up in UPCARDS}
    return {name: section for name, section in sections.items() if section}


def _row(game: Game) -> tuple[str, int, str]:
    """The section, the place in it, and the label."""
    hand = game.players[0].hand
    low, high = hand.cards
    total, soft = hand.count()
    if Move.SPLIT in game.allowed_moves():
        return "pairs", low.numeric_value, f"{low.value},{high.value}"
    return ("soft", total, f"A,{low.value}") if soft else ("hard", total, str(total))


def _advice(rules: Rules, solution: Solution, hands: list[tuple[str, str]], upcard: str) -> Advice:
    """What is best over all the hands of one row, each weighed by how often it is dealt."""
    sums: dict[Move, float] = {}
    for first, second in hands:
        a, b = (
            cards_in_shoe(rules, NUMERIC_VALUES[rank]) - (rank == upcard)
            for rank in (first, second)
        )
        ways = comb(a, 2) if first == second else a * b
        for move, value in solution.values(position(rules, (first, second), upcard)).items():
            sums[move] = sums.get(move, 0) + ways * value
    ranked = sorted(sums, key=sums.__getitem__, reverse=True)
    plain = next(move for move in ranked if move not in _FIRST_CARDS_ONLY)
    return (plain,) if plain is ranked[0] else (ranked[0], plain)

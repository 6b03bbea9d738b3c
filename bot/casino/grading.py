"""Judging a player's moves against the solver's."""

from bot.screens.decision import Decision
from bot.store.snapshot import FORCED, HINTED, SHORT_OF_CHIPS, Round
from engine import Game, Move
from engine.odds import Solution

_NEED_CHIPS = (Move.DOUBLE, Move.SPLIT, Move.INSURE)


def decisions(round: Round, seat: int, solution: Solution, *, why: bool = False) -> list[Decision]:
    if not round.steps:
        return []
    found, game = [], round.deal(round.players())
    for number, step in enumerate(round.steps, 1):
        if step.seat == seat:
            found.append(weigh(game, seat, solution, step.move, step.marks, why=why))
        if number < len(round.steps):
            game.apply(step.move, step.seat)
    return found


def weigh(
    game: Game, seat: int, solution: Solution, move: Move, marks: int = 0, *, why: bool = False
) -> Decision:
    """With `why`, it also holds the chances that explain the best move."""
    values = solution.values(game, seat)
    open_to = [m for m in values if m not in _NEED_CHIPS] if marks & SHORT_OF_CHIPS else values
    return Decision(
        cards=game.players[seat].hand.cards.copy(),
        upcard=game.dealer.upcard,
        move=move,
        values=values,
        best=max(open_to, key=values.__getitem__),
        hinted=bool(marks & HINTED),
        forced=bool(marks & FORCED) or len(open_to) == 1,
        chances=solution.chances(game, seat) if why else None,
    )


def expected_net(made: list[Decision], solution: Solution) -> float:
    """What a round played this way makes on average, in bets."""
    expected = -solution.house_edge
    for decision in made:
        # The house edge assumes the best move of all, affordable or not, and no insurance.
        ideal = 0.0 if decision.insuring else max(decision.values.values())
        expected += decision.values[decision.move] - ideal
    return expected

"""Hint and Review."""

from bot.casino import dealing, grading
from bot.casino.modes import CHIPS
from bot.casino.player import PlayerContext
from bot.casino.registry import button
from bot.commands.history import own_entry
from bot.commands.play import seat_to_move
from bot.screens import coach as text
from bot.screens.buttons import Hint, Review
from bot.screens.model import Facts
from bot.screens.notice import Refusal
from bot.store import ledger


@button(repeatable=True)
async def hint(ctx: PlayerContext, press: Hint) -> Facts:
    at = await dealing.pressed_round(ctx, press.table, press.round)
    if not at.mode.gives_hints:
        raise Refusal(text.NO_HINTS)
    if (seat := seat_to_move(ctx, at, press)) is None:
        raise Refusal(text.HAND_HAS_MOVED_ON)
    game = at.game
    solution = ctx.solutions.require(game.rules)
    best = solution.best(game, seat)
    decision = grading.weigh(game, seat, solution, best, at.marks(seat), why=True)
    at.note_hint(seat)
    return text.Advice(
        decision=decision,
        bet=game.players[seat].bet,
        betting=game.rules.betting,
        counts=at.mode is CHIPS,
        style=ctx.style,
    )


@button(repeatable=True)
async def review(ctx: PlayerContext, press: Review) -> Facts:
    entry = await own_entry(ctx, press)
    round, seat = ledger.played(entry)
    return text.RoundReview(
        decisions=grading.decisions(round, seat, ctx.solutions.require(round.rules), why=True),
        bet=round.seats[seat].bet,
        betting=round.rules.betting,
        counts=entry.kind == "round",
        style=ctx.style,
    )

"""/puzzle."""

from random import SystemRandom
from typing import NamedTuple

import msgspec

from bot.casino import awards, boards
from bot.casino.player import PlayerContext
from bot.casino.positions import Judge, Position
from bot.casino.puzzle import LENGTH, choose
from bot.casino.registry import button, command
from bot.screens import puzzle as text
from bot.screens import refusals
from bot.screens.decision import Decision
from bot.screens.model import Facts
from bot.screens.notice import Notice, Refusal
from bot.store.records import Account, to_json
from bot.store.records.community import read_rules
from bot.store.records.learning import Puzzle, PuzzleTry
from engine import Move


class _Sitting(NamedTuple):
    """One player's try at one day's puzzle."""

    row: PuzzleTry
    positions: list[Position]
    judge: Judge

    @property
    def moves(self) -> list[Move]:
        return [Move(move) for move in self.row.moves.split()]

    def decision(self, number: int, move: Move | None = None) -> Decision:
        if (decision := self.judge.weigh(self.positions[number], move)) is None:
            raise Refusal(refusals.NOT_A_BUTTON)
        return decision

    def sheet(self) -> text.Sheet:
        made = [self.decision(number, move) for number, move in enumerate(self.moves)]
        row = self.row
        return text.Sheet(owner=row.user_id, day=row.day, token=row.token, made=made, length=LENGTH)


@command("puzzle", text.ABOUT_PUZZLE, private=True, alone=True, terminal=True, repeatable=True)
async def puzzle(ctx: PlayerContext) -> Facts:
    ctx.require_free_to_play()
    account = ctx.account
    row = await ctx.db.get(PuzzleTry, account.community, account.user_id, ctx.today)
    if row is None:
        if account.puzzle_day >= ctx.today:  # /forget erased the answers, but not this.
            raise Refusal(text.ONE_TRY)
        account.puzzle_day, account.puzzle_score = ctx.today, None
        token = SystemRandom().getrandbits(31)
        row = PuzzleTry(
            community=account.community, user_id=account.user_id, day=ctx.today, token=token
        )
        ctx.db.add(row)
    todays = await ctx.db.get(Puzzle, account.community, ctx.today) or _set_puzzle(ctx)
    return _where_they_are(ctx, _sitting(ctx, todays, row))


def _set_puzzle(ctx: PlayerContext) -> Puzzle:
    """If two players open it at once, one's work is run again, and finds the other's puzzle."""
    community = ctx.community
    chosen = choose(Judge(community.rules, ctx.solutions.require(community.rules)), SystemRandom())
    new = Puzzle(
        community=community.id, day=ctx.today, house=community.house, positions=to_json(chosen)
    )
    ctx.db.add(new)
    return new


@button(repeatable=True)
async def next_hand(ctx: PlayerContext, press: text.NextHand) -> Facts:
    return _where_they_are(ctx, await _pressed(ctx, press))


@button(repeatable=True)
async def answer(ctx: PlayerContext, press: text.Answer) -> Facts:
    """Only the first unanswered hand can be answered. A second press shows the first's answer."""
    sitting = await _pressed(ctx, press)
    answered, award = len(sitting.moves), False
    if press.number == answered < LENGTH:
        sitting.decision(answered, press.move)  # Refuses a move that this hand does not allow.
        sitting.row.moves = " ".join([*sitting.moves, press.move])
        award = answered + 1 == LENGTH and _finish(ctx.account, sitting.sheet())
    elif not 0 <= press.number == answered - 1:
        return _where_they_are(ctx, sitting)
    won = awards.PERFECT_PUZZLE.text if award else None
    return text.Answered(sheet=sitting.sheet(), award=won, style=ctx.style)


def _finish(account: Account, sheet: text.Sheet) -> bool:
    """Says whether it has earned a new award."""
    if account.puzzle_day == sheet.day:  # Otherwise the next day's has been begun.
        account.puzzle_score = boards.puzzle_score(sheet.right, sheet.bets_lost)
    return sheet.right == LENGTH and awards.grant(account, awards.PERFECT_PUZZLE)


@button(for_all=True)
async def share(ctx: PlayerContext, press: text.Share) -> Facts:
    sitting = await _pressed(ctx, press)
    if len(sitting.moves) < LENGTH:
        raise Refusal(refusals.NOT_A_BUTTON)
    if sitting.row.shared:
        raise Refusal(text.ALREADY_SHARED)
    ctx.require_right_place(in_public=True)
    sitting.row.shared = True
    score = text.SharedScore(name=ctx.account.name, sheet=sitting.sheet())
    if not ctx.link:
        return score
    ctx.post(score, language=ctx.language.code)
    return Notice(text.SHARED)


async def _pressed(ctx: PlayerContext, press: text.OfTry) -> _Sitting:
    ctx.require_free_to_play()
    here = ctx.community.id
    row = await ctx.db.get(PuzzleTry, here, ctx.caller.user, press.day)
    stored = await ctx.db.get(Puzzle, here, press.day)
    if not (row and stored and row.token == press.token):
        raise Refusal(text.NOT_OPEN)
    return _sitting(ctx, stored, row)


def _sitting(ctx: PlayerContext, stored: Puzzle, row: PuzzleTry) -> _Sitting:
    rules, positions = (
        read_rules(stored.house),
        msgspec.json.decode(stored.positions, type=list[Position]),
    )
    return _Sitting(row, positions, Judge(rules, ctx.solutions.require(rules)))


def _where_they_are(ctx: PlayerContext, sitting: _Sitting) -> Facts:
    sheet = sitting.sheet()
    if sheet.finished:
        return text.Result(sheet=sheet, board=list(boards.BOARDS).index("puzzle"), style=ctx.style)
    return text.Question(
        sheet=sheet,
        decision=sitting.decision(len(sheet.made)),
        rules_changed=sitting.judge.rules.play != ctx.community.rules.play,
        style=ctx.style,
    )

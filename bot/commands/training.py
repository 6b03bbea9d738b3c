"""/train."""

from random import SystemRandom

import msgspec

from bot.casino import awards, grading
from bot.casino.player import PlayerContext
from bot.casino.positions import Judge, position_of
from bot.casino.registry import button, command
from bot.casino.trainer import Progress
from bot.screens import refusals
from bot.screens import training as text
from bot.screens.model import Facts
from bot.screens.notice import Refusal
from bot.store import ledger
from bot.store.records import Entry, to_json
from bot.store.records.learning import Training

RUN_FOR_AWARD = 20
_ROUNDS_READ_AT_ONCE = 20  # Few enough that no other player waits. The next question reads on.


@command("train", text.ABOUT_TRAIN, private=True, alone=True, terminal=True, repeatable=True)
async def train(ctx: PlayerContext) -> Facts:
    row, progress, judge = await _load(ctx)
    if progress.move or progress.rules != judge.rules.play.values:
        await _ask(ctx, progress, judge)
    return _store_and_show(ctx, row, progress, judge)


@button(repeatable=True)
async def next_question(ctx: PlayerContext, press: text.NextQuestion) -> Facts:
    row, progress, judge = await _load(ctx)
    done = progress.move and press.token == progress.token
    if done or progress.rules != judge.rules.play.values:
        await _ask(ctx, progress, judge)
    return _store_and_show(ctx, row, progress, judge)


@button(repeatable=True)
async def answer(ctx: PlayerContext, press: text.Answer) -> Facts:
    """A second press, or one on an old message, only shows where the learner is now."""
    row, progress, judge = await _load(ctx)
    current, award = press.token == progress.token, None
    if progress.question is None or progress.rules != judge.rules.play.values:
        await _ask(ctx, progress, judge)
        return _store_and_show(ctx, row, progress, judge, rules_changed=current)
    if current and not progress.move:
        if (decision := judge.weigh(progress.question, press.move)) is None:
            raise Refusal(refusals.NOT_A_BUTTON)
        progress.answer(decision)
        if progress.run >= RUN_FOR_AWARD and awards.grant(ctx.account, awards.TRAINER_RUN):
            award = awards.TRAINER_RUN
    return _store_and_show(ctx, row, progress, judge, award=award)


async def _load(ctx: PlayerContext) -> tuple[Training, Progress, Judge]:
    ctx.require_free_to_play()
    rules, account = ctx.community.rules, ctx.account
    judge = Judge(rules, ctx.solutions.require(rules))
    row = await ctx.db.get(Training, account.community, account.user_id)
    if row is None:
        ctx.enrol(account)
        ctx.db.add(row := Training(community=account.community, user_id=account.user_id))
    return row, msgspec.json.decode(row.progress, type=Progress), judge


async def _ask(ctx: PlayerContext, progress: Progress, judge: Judge) -> None:
    if progress.entries_read < ctx.account.entries:
        await _collect_mistakes(ctx, progress, judge)
    progress.ask(judge, SystemRandom())


async def _collect_mistakes(ctx: PlayerContext, progress: Progress, judge: Judge) -> None:
    """From the rounds played since the last look, so that playing one costs nothing more."""
    account = ctx.account
    entries = await ctx.db.select(
        Entry,
        "community = $1 AND user_id = $2 AND number > $3 AND round_id IS NOT NULL"
        " ORDER BY number LIMIT $4",
        *(account.community, account.user_id, progress.entries_read, _ROUNDS_READ_AT_ONCE),
    )
    more = len(entries) == _ROUNDS_READ_AT_ONCE
    progress.entries_read = entries[-1].number if more else account.entries
    for round, seat in map(ledger.played, entries):
        if round.rules.play != judge.rules.play:
            continue
        for made in grading.decisions(round, seat, judge.solution):
            # It is asked as a fresh hand, where a split hand's mistake may not be one.
            again = None if made.right or made.forced else judge.weigh(position_of(made), made.move)
            if again and not again.right:
                progress.note_mistake(again)


def _store_and_show(
    ctx: PlayerContext,
    row: Training,
    progress: Progress,
    judge: Judge,
    *,
    rules_changed: bool = False,
    award: awards.Award | None = None,
) -> Facts:
    row.progress = to_json(progress)
    assert progress.question is not None
    decision = judge.weigh(progress.question, progress.move)
    assert decision is not None
    if not progress.move:
        return text.Question(
            decision=decision,
            owner=ctx.caller.user,
            token=progress.token,
            missed_before=progress.mistake_like(progress.question) is not None,
            rules_changed=rules_changed,
            style=ctx.style,
        )
    return text.Answered(
        decision=decision,
        owner=ctx.caller.user,
        token=progress.token,
        run=progress.run,
        best_run=progress.best_run,
        weakest=progress.weakest_kinds(),
        recent=len(progress.recent),
        average_cost=progress.average_cost(),
        award=award.text if award else None,
        style=ctx.style,
    )

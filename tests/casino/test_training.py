import asyncio
from collections import Counter
from random import Random

import pytest

from bot.casino import grading, positions, trainer
from bot.casino.positions import Position, position_of
from bot.casino.trainer import Progress
from bot.screens import refusals
from bot.store.records import to_json
from engine import PRESETS, FairDeck, Game, Move
from tests.support.databases import query
from tests.support.learning import answer, judge_of
from tests.support.lounge import button, labels, text

CASINO = PRESETS["casino"]


class Learner:
    """Has 20 cells of the chart wrong, and learns each on being corrected twice."""

    def __init__(self, seed):
        cells = [cell[0].cell for cell in positions.cells()]
        chart = [c for c in cells if c.kind in ("hard", "soft", "pair") and c.total < 20]
        self.corrections_needed = Counter(2 * Random(seed).sample(chart, 20))
        self.decisions = 0

    def decide(self, decision):
        self.decisions += 1
        cell = position_of(decision).cell
        if cell not in self.corrections_needed:
            return decision
        self.corrections_needed -= Counter([cell])
        wrong = next(m for m in decision.ranked if not decision._replace(move=m).right)
        return decision._replace(move=wrong)


def decisions_in_training(seed):
    learner, progress, judge, random = Learner(seed), Progress(), judge_of(CASINO), Random(seed)
    while learner.corrections_needed:
        progress.ask(judge, random)
        progress.answer(learner.decide(judge.weigh(progress.question)))
    return learner.decisions


def decisions_in_play(seed):
    learner, solution, random = Learner(seed), judge_of(CASINO).solution, Random(seed)

    def choose(game, seat):
        return learner.decide(grading.weigh(game, seat, solution, solution.best(game))).move

    while learner.corrections_needed:
        Game(rules=CASINO, deck=FairDeck(random.randbytes(32), ["x"], CASINO.decks)).run(choose)
    return learner.decisions


def test_a_learner_needs_at_most_a_fifth_of_the_decisions_of_ordinary_play():
    seeds = range(3)
    assert 5 * sum(map(decisions_in_training, seeds)) <= sum(map(decisions_in_play, seeds))


def drill(progress, rules, count, choose=lambda decision: decision.best):
    judge, random = judge_of(rules), Random(1)
    for _ in range(count):
        progress.ask(judge, random)
        decision = judge.weigh(progress.question)
        progress.answer(decision._replace(move=choose(decision)))
        yield decision


def test_it_asks_every_kind_of_hand_and_little_that_is_obvious():
    asked = list(drill(Progress(), CASINO, 600))
    cells = [position_of(decision).cell for decision in asked]
    assert {cell.kind for cell in cells} == {"hard", "soft", "pair", "long", "insurance"}
    assert all(cell.total < 20 or cell.kind == "insurance" for cell in cells)
    assert sum(map(positions.is_obvious, asked)) < 0.1 * len(asked)


def test_a_mistake_comes_back_at_growing_gaps_until_it_is_learnt():
    progress, missed = Progress(), Position(("5", "6"), "6")
    progress.answer(judge_of(CASINO).weigh(missed, Move.STAND))
    asked = [position_of(decision) for decision in drill(progress, CASINO, 70)]
    assert [number for number, one in enumerate(asked) if one == missed] == [3, 16, 57]
    assert progress.mistakes == []


@pytest.mark.parametrize("preset", ["casino", "charlie"])
def test_what_is_kept_is_bounded(preset):
    progress, judge, random = Progress(), judge_of(PRESETS[preset]), Random(1)
    for cell in positions.cells():
        if decision := judge.weigh(positions.deal(cell, random)):
            progress.answer(decision._replace(move=decision.ranked[-1]))
    assert len(progress.mistakes) == trainer.MISTAKES_KEPT
    assert len(progress.recent) == trainer.ANSWERS_KEPT and len(to_json(progress)) < 4_000


async def test_a_run_of_twenty_wins_an_award_and_moves_no_chips(lounge):
    ann = lounge.ann
    screens = [(await answer(ann, "train"))[1] for _ in range(21)]
    assert ["New award" in text(screen) for screen in screens].index(True) == 19
    assert "New award" not in text(screens[20]) and "Right in a row: 21" in text(screens[20])
    best = 21
    while "✅" in text(missed := (await answer(ann, "train", right=False))[1]) and best < 30:
        best += 1  # A close call has no wrong answer.
    assert missed.private and labels(missed)[2:] == [["Next"]]
    for said in (
        "Best move: ",
        f"Right in a row: 0 · Best: {best}",
        "Weakest: ",
        "for every 100 chips bet",
    ):
        assert said in text(missed)
    account = await ann.account()
    assert (account.chips, account.entries, account.decisions) == (10_000, 1, 0)


async def test_a_double_press_counts_once_and_only_the_owner_may_press(lounge):
    ann = lounge.ann
    question = await ann.run("train")
    first, second = (one.label for one in question.buttons[0])
    assert (await lounge.bob.facts_of_press(question, first)).message is refusals.NOT_YOURS
    one, other = await asyncio.gather(ann.press(question, first), ann.press(question, second))
    assert text(one) == text(other) and "Over 1 hand" in text(one)
    following = await asyncio.gather(ann.press(one, "Next"), ann.press(one, "Next"))
    assert following[0].buttons == following[1].buttons != question.buttons
    assert (await ann.press(question, first)).buttons == following[0].buttons


@pytest.mark.parametrize("preset", ["casino", "even-money"])
@pytest.mark.parametrize("command", ["train", "puzzle"])
async def test_a_double_tap_lands_on_nothing_that_acts(quick_lounge, command, preset):
    ann = quick_lounge.ann
    await quick_lounge.admin.run("house preset", name=preset)
    screen = await ann.run(command)
    for _ in range(10):
        answered = await ann.send(screen.buttons[0][0].press.data)
        first, second, third = answered.buttons
        assert all(move.disabled for move in (*first, *second)) and third[0].label == "Next"
        # On Telegram, a disabled button can still be pressed.
        assert (await ann.send(second[0].press.data)).buttons == answered.buttons
        screen = await ann.press(answered, "Next")
        assert len(screen.buttons) <= 2


async def test_a_real_mistake_is_asked_outlasts_a_season_and_goes_with_forget(lounge):
    ann, admin = lounge.ann, lounge.admin
    await ann.play("5 6 6 T T")
    await answer(ann, "train", right=False)
    await admin.press(await admin.run("house reset", everyone=True), "Confirm")
    cells = [position_of((await answer(ann, "train"))[0]).cell for _ in range(4)]
    assert cells[3] == Position(("5", "6"), "6").cell
    await ann.press(await ann.run("forget"), "Confirm")
    assert await query(lounge.url, "SELECT user_id FROM training") == []


async def test_a_change_of_rules_replaces_the_open_question(quick_lounge):
    await quick_lounge.ann.play("5 6 6 T T")
    question = await quick_lounge.ann.run("train")
    await quick_lounge.admin.run("house preset", name="even-money")
    replaced = await quick_lounge.ann.press(question, "Double")
    assert "rules have changed" in text(replaced) and labels(replaced) == [["Hit", "Stand"]]
    forged = button(replaced, "Hit").press.data.replace("hit", "double")
    assert text(await quick_lounge.ann.send(forged)) == refusals.NOT_A_BUTTON()


@pytest.mark.parametrize("command", ["train", "puzzle"])
async def test_a_ban_or_a_break_keeps_a_player_out(lounge, command):
    ann, bob = lounge.ann, lounge.bob
    opened = {member: await member.run(command) for member in (ann, bob)}
    await lounge.admin.run("house ban", player=ann.person)
    await bob.run("break", time="1 day")
    for member, why in ((ann, refusals.BANNED), (bob, refusals.ON_A_BREAK)):
        label = opened[member].buttons[0][0].label
        assert (await member.facts(command)).message is why
        assert (await member.facts_of_press(opened[member], label)).message is why

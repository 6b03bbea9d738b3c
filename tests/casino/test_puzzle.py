import asyncio
import time
from random import Random

import pytest
from msgspec.structs import replace

from bot.casino import puzzle
from bot.screens import puzzle as words
from bot.screens import refusals
from bot.screens.decision import CLOSE_CALL
from bot.store.records import DAY_SECONDS
from engine import PRESETS
from tests.support.databases import query
from tests.support.learning import answer, judge_of
from tests.support.lounge import button, open_lounge, text


async def solve(member, wrong=(), hands=range(10)):
    """The decisions asked, and the last screen."""
    done = [await answer(member, "puzzle", right=number not in wrong) for number in hands]
    return [(made.cards, made.upcard, made.values) for made, _ in done], done[-1][1]


@pytest.mark.parametrize("preset", PRESETS)
def test_ten_hands_rise_in_difficulty_and_have_one_answer_each(preset):
    judge = judge_of(PRESETS[preset])
    chosen = puzzle.choose(judge, Random(1))
    leads = [judge.weigh(position).lead for position in chosen]
    assert len(set(chosen)) == 10 and leads == sorted(leads, reverse=True)
    assert leads[-1] > CLOSE_CALL and chosen != puzzle.choose(judge, Random(2))


async def test_a_community_shares_one_puzzle_whatever_the_rules_become(lounge):
    ann, bob, admin = lounge.ann, lounge.bob, lounge.admin
    opened = await asyncio.gather(ann.run("puzzle"), bob.run("puzzle"))
    assert text(opened[0]) == text(opened[1])
    hers, ended = await solve(ann, wrong={0, 1, 2})
    assert "Score 7/10" in text(ended) and ended.private
    await admin.run("house preset", name="even-money")
    his, ended = await solve(admin)
    assert his == hers and "New award" in text(ended)
    await solve(bob, wrong={9})
    board = await ann.says("leaderboard", by="puzzle")
    assert "1) boss · 10/10\n2) bob · 9/10\n3) ann · 7/10" in board
    assert (await solve(ann.but(chat=501)))[0] != hers
    assert await ann.balance() == 1000


async def test_it_resumes_after_a_restart_and_forget_gives_no_second_try(url):
    async with open_lounge(url) as lounge:
        await solve(lounge.ann, hands=range(3))
    async with open_lounge(url) as lounge:
        ann = lounge.ann
        fourth = await ann.run("puzzle")
        assert "Hand 4 of 10" in text(fourth)
        await ann.press(await ann.run("forget"), "Confirm")
        assert await query(url, "SELECT user_id FROM puzzle_tries") == []
        assert (await ann.facts("puzzle")).message is words.ONE_TRY
        label = fourth.buttons[0][0].label
        assert (await ann.facts_of_press(fourth, label)).message is words.NOT_OPEN


async def test_repeated_and_made_up_presses_change_and_reveal_nothing(lounge):
    ann = lounge.ann
    first = await ann.run("puzzle")
    one, other = (choice.press for choice in first.buttons[0])
    for number in (-1, 1, 9, 10):
        assert text(await ann.send(replace(one, number=number).data)) == text(first)
    early = words.Share(one.owner, one.day, one.token)
    assert text(await ann.send(early.data)) == refusals.NOT_A_BUTTON()
    assert text(await ann.send(replace(one, day=one.day + 1).data)) == words.NOT_OPEN()
    assert text(await lounge.bob.send(one.data)) == refusals.NOT_YOURS()
    answers = await asyncio.gather(ann.send(one.data), ann.send(other.data))
    assert text(answers[0]) == text(answers[1])
    assert "Hand 2 of 10" in await ann.says("puzzle")


async def test_a_puzzle_can_be_finished_after_midnight(monkeypatch, lounge):
    ann = lounge.ann
    await solve(ann, hands=range(9))
    last, now = await ann.run("puzzle"), time.time
    monkeypatch.setattr(time, "time", lambda: now() + DAY_SECONDS)
    assert "Score " in text(await ann.send(last.buttons[0][0].press.data))
    assert "No one is ranked yet" in await ann.says("leaderboard", by="puzzle")
    assert "Hand 1 of 10" in await ann.says("puzzle")


async def test_share_posts_squares_and_no_cards_once(lounge):
    _, ended = await solve(lounge.ann, wrong={1})
    result = await lounge.ann.press(ended, "Next")
    assert "Score 9/10" in text(result) and text(result).count("❌") == 1
    board = await lounge.ann.press(result, "Today's scores")
    assert "1) ann · 9/10" in text(board) and not board.replaces
    shared = await lounge.ann.press(result, "Share")
    assert not shared.private and not shared.replaces
    assert text(shared) == "ann · Score 9/10\n🟩⬛" + "🟩" * 8
    assert (await lounge.ann.facts_of_press(ended, "Share")).message is words.ALREADY_SHARED


async def test_from_a_telegram_group_it_is_solved_in_private_and_shared_with_the_group(lounge):
    in_group = lounge.ann.but(platform="telegram", chat=-500, overheard=True)
    alone = lounge.ann.but(platform="telegram", chat=lounge.ann.person.user)
    link = await in_group.press(await in_group.run("puzzle"), "Play in private")
    assert "Hand 1 of 10" in text(await lounge.casino.start(alone.caller(), link.start_link))
    _, ended = await solve(alone)
    assert (await alone.send(button(ended, "Share").press.data)).private
    chat, _, posted = await lounge.outlet.next_post()
    assert chat == -500 and "Score 10/10" in text(posted)

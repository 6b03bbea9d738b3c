"""More load than the bot can serve, and events that come twice."""

import asyncio

from bot.casino import dispatch
from bot.screens import refusals
from tests.support.lounge import text


async def test_a_thousand_who_arrive_at_once_are_all_served(lounge):
    crowd = [lounge.member(n, f"m{n}") for n in range(1, 1001)]
    await lounge.ann.run("daily")
    assert not any(s.private for s in await asyncio.gather(*(m.run("daily") for m in crowd)))


async def test_when_the_wait_would_be_too_long_the_answer_is_busy_and_nothing_is_lost(
    lounge, monkeypatch
):
    crowd = [lounge.member(n, f"m{n}") for n in range(1, 1501)]
    await asyncio.gather(*(member.run("balance") for member in crowd[:300]))
    with monkeypatch.context() as impatient:
        impatient.setattr(dispatch, "LONGEST_WAIT_SECONDS", 0.001)
        answers = await asyncio.gather(*(member.says("daily") for member in crowd))
    assert answers[0] != refusals.BUSY() == answers[-1]
    assert (await crowd[0].balance(), await crowd[-1].balance()) == (1500, 1000)


async def test_one_player_cannot_fill_the_queue(lounge):
    flood = [lounge.ann.says("balance") for _ in range(200)]
    *answers, bobs = await asyncio.gather(*flood, lounge.bob.says("balance"))
    assert len(answers) - answers.count(refusals.BUSY()) == dispatch.MOST_FOR_ONE_PLAYER
    assert "Balance" in bobs


async def test_an_event_that_comes_again_shows_what_is_stored_and_changes_nothing(lounge):
    casino, ann = lounge.casino, lounge.ann
    await ann.stack("A 9 T")
    first, again = [await casino.command(ann.caller("same"), "deal", bet="100") for _ in range(2)]
    assert (first.repeated, again.repeated) == (False, True) and text(first) == text(again)
    assert await ann.balance() == 1150

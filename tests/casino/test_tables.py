import asyncio
import time
from functools import partial

import pytest

from bot.casino import table_round
from bot.screens import table as table_text
from bot.store.database import Unavailable
from tests.support.cards import stack_table
from tests.support.databases import query, tamper
from tests.support.lounge import button, open_lounge, text
from tests.support.reading import eventually


async def dealt_for_two(lounge, ranks="T T 9 T 7 T"):
    """By default Ann has 20, Bob 17 and the dealer 19."""
    table = await lounge.ann.run("table", bet="100")
    await lounge.bob.press(table, "Join")
    await stack_table(lounge.url, partial(lounge.bob.run, "fair"), ranks)
    return await lounge.ann.press(table, "Start")


async def settled_by_the_clock(lounge):
    while (screen := await lounge.outlet.next_redraw()).live.running:
        pass
    return screen


async def test_a_bare_table_joins_the_one_that_is_filling_and_the_eighth_is_told_how(lounge):
    table = await lounge.ann.run("table", bet="20")
    friends = [lounge.member(number, f"m{number}") for number in range(1, 8)]
    for friend in friends[:6]:
        assert (await friend.facts("table")).facts == {"bet": 20}
    assert (await friends[6].facts_of_press(table, "Join")).message is table_text.FULL
    another = await friends[6].press(await friends[6].press(table, "Join"), "New table 20")
    assert another.live.table != table.live.table and not another.replaces


async def test_a_seat_that_is_too_dear_is_offered_at_a_bet_that_is_not(quick_lounge):
    ann, bob = quick_lounge.ann, quick_lounge.bob
    await bob.play("T T 7 T", bet="960")
    table = await ann.run("table", bet="500")
    await bob.press(await bob.press(table, "Join"), "Bet 40")
    assert "bob · bet 40" in text(await quick_lounge.outlet.next_redraw())
    assert (await bob.press(table, "Leave")).brief == [table_text.NO_SEAT()]


async def test_my_hand_is_private_and_plays_on_with_the_table_redrawn(lounge):
    ann, bob = lounge.ann, lounge.bob
    dealt = await dealt_for_two(lounge)
    mine = await bob.press(dealt, "My hand")
    assert mine.private and not mine.replaces and "ann" not in text(mine)
    stood = await bob.press(mine, "Stand")
    assert stood.replaces and not stood.live and not button(stood, "Hit")
    assert "bob · stake 100 · done" in text(await lounge.outlet.next_redraw())
    pop_up = await ann.but(overheard=True).press(dealt, "My hand")
    assert not pop_up.buttons and "Your moves: Hit, Stand, Double" in text(pop_up)
    assert (await lounge.admin.facts_of_press(dealt, "My hand")).message is table_text.NO_SEAT


async def test_deal_again_leaves_the_others_their_results(lounge):
    ann, bob = lounge.ann, lounge.bob
    dealt = await dealt_for_two(lounge)
    await ann.press(dealt, "Stand")
    ended = await bob.press(dealt, "Stand")
    assert "won 100 · Balance 1,100" in text(ended) and "lost 100 · Balance 900" in text(ended)
    again = await ann.press(ended, "Deal again")
    for screen in (again, await ann.press(again, "Leave")):
        assert "Last round: ann +100 · bob -100" in text(screen)
    assert (await bob.press(await bob.run("history"), "Review 1")).title == "Review"


async def test_the_hash_shown_before_the_deal_is_the_receipts(quick_lounge):
    ann = quick_lounge.ann
    table = await ann.run("table")
    promised = (await quick_lounge.bob.facts_of_press(table, "Fairness")).facts["hash"]
    assert promised not in text(table)
    ended = await ann.finish(await ann.press(table, "Start"))
    assert promised in text(await ann.press(ended, "Receipt"))


async def test_no_name_lets_a_friends_forget_cancel_a_hand(lounge):
    friend = lounge.member(7005005, "friend")
    await friend.run("daily")
    lounge.ann = ann = lounge.member(lounge.ann.person.user, "x[7005005,")
    dealt = await dealt_for_two(lounge, "T T T 6 7 T")
    await friend.press(await friend.run("forget"), "Confirm")
    assert (await ann.run("deal")).live
    await ann.press(dealt, "Stand")
    await lounge.bob.press(dealt, "Stand")
    assert await ann.balance() == 900


async def test_one_seats_forget_leaves_the_table_to_the_others(lounge):
    ann, bob = lounge.ann, lounge.bob
    dealt = await dealt_for_two(lounge)
    await ann.press(dealt, "Stand")
    ended = await bob.press(dealt, "Stand")
    await bob.press(await bob.run("forget"), "Confirm")
    again = await ann.press(ended, "Deal again")
    assert button(again, "Start") and "bob" not in text(again)


async def test_the_sweep_never_deletes_a_table_that_is_reopened(lounge):
    for number in range(1, 25):
        member = lounge.member(number, "m", channel=number)
        ended = await member.finish(await member.press(await member.run("table"), "Start"))
        await tamper(lounge.url, "UPDATE tables SET closed_at = closed_at - 90000")
        await asyncio.gather(member.press(ended, "Deal again"), lounge.casino.cleanup.work())
    seated = await query(lounge.url, "SELECT table_id FROM accounts WHERE playing = 1")
    assert sorted(seated) == sorted(await query(lounge.url, "SELECT id FROM tables"))


async def test_the_house_sets_the_time_to_play(quick_lounge):
    await quick_lounge.admin.run("house settings", table_seconds="5 minutes")
    await dealt_for_two(quick_lounge)
    ((deadline,),) = await query(quick_lounge.url, "SELECT deadline FROM tables")
    assert deadline == pytest.approx(time.time() + 300, abs=20)


async def test_the_clock_waits_for_a_platform_and_then_gives_the_full_time(lounge, monkeypatch):
    monkeypatch.setitem(table_round.SECONDS, "play", 0.8)
    lounge.outlet.disrupted = time.time
    await dealt_for_two(lounge)
    for _ in range(2):
        assert (await lounge.outlet.next_redraw()).live.running
    over = time.time() + 0.7  # Just before the time runs out again.
    lounge.outlet.disrupted = lambda: over
    await settled_by_the_clock(lounge)
    assert time.time() >= over + 0.3  # A deadline is not put off for the last half second.


async def test_the_clock_does_not_count_an_outage_of_the_database(quick_lounge, monkeypatch):
    lounge, database = quick_lounge, quick_lounge.casino.runner.database
    monkeypatch.setitem(table_round.SECONDS, "play", 1)
    dealt, refused = await dealt_for_two(lounge, "2 T T 3 T T"), []

    async def down(*_):
        refused.append(time.time())
        raise Unavailable("down")

    with monkeypatch.context() as outage:
        outage.setattr(database, "run", down)
        assert "Your chips are safe" in text(await lounge.ann.press(dealt, "Hit"))
        await eventually(lambda: len(refused) > 2)  # The deadline has come and gone.
    again = await lounge.outlet.next_redraw()
    assert again.live.running and "You drew" in (await lounge.ann.press(again, "Hit")).brief[0]


async def test_the_clock_does_not_count_a_stall_that_a_move_outlasts(postgres_url, monkeypatch):
    monkeypatch.setitem(table_round.SECONDS, "play", 1.5)
    async with open_lounge(postgres_url) as lounge:
        dealt = await dealt_for_two(lounge, "2 T T 3 T T")
        stall = asyncio.create_task(tamper(postgres_url, "LOCK tables; SELECT pg_sleep(2.5)"))
        await eventually(
            lambda: query(
                postgres_url,
                "SELECT 1 FROM pg_stat_activity"
                " WHERE wait_event = 'PgSleep' AND datname = current_database()",
            )
        )
        await asyncio.gather(lounge.ann.press(dealt, "Hit"), stall)
        assert (await lounge.outlet.next_redraw()).live.running


async def test_a_deadline_set_by_a_clock_that_was_ahead_is_put_right(quick_lounge, monkeypatch):
    dealt = await dealt_for_two(quick_lounge)
    await tamper(quick_lounge.url, "UPDATE tables SET deadline = deadline + 3600")
    monkeypatch.setitem(table_round.SECONDS, "play", 0.1)
    await quick_lounge.ann.press(dealt, "Stand")
    assert "Time ran out" in text(await settled_by_the_clock(quick_lounge))
    assert (await quick_lounge.bob.account()).decisions == 0  # The clock's move is not graded.

import asyncio
import time

import pytest

from bot.screens import wallet

DAY = 86_400


@pytest.fixture
def claim_on(quick_lounge, shift_clock):
    to_noon = DAY // 2 - time.time() % DAY

    async def claim(day):
        shift_clock(to_noon + day * DAY)
        return await quick_lounge.ann.facts("daily")

    return claim


async def test_daily_chips_come_once_each_utc_day(lounge, shift_clock):
    claims = await asyncio.gather(*(lounge.ann.run("daily") for _ in range(5)))
    assert [claim.private for claim in claims] == [False, True, True, True, True]
    shift_clock(DAY)
    assert "Balance 2,050" in (said := await lounge.ann.says("daily")) and "Streak 2" in said


async def test_the_bonus_grows_for_seven_days_unless_it_is_turned_off(quick_lounge, claim_on):
    amounts = [(await claim_on(day)).amount // 10 for day in range(9)]
    assert amounts == [500, 550, 600, 650, 700, 750, 800, 800, 800]
    await quick_lounge.admin.run("house settings", streak_bonus="false")
    claimed = await claim_on(9)
    assert (claimed.amount, claimed.streak) == (5000, 10)


@pytest.mark.parametrize(
    ("days", "streak"),
    [
        ([0, 2], 2),
        ([0, 3], 1),
        ([0, 2, 4], 1),
        ([0, 2, 3, 4, 5, 6, 8], 1),
        ([0, 2, 3, 4, 5, 6, 7, 9], 8),
    ],
)
async def test_one_missed_day_in_any_seven_is_forgiven(claim_on, days, streak):
    claims = [await claim_on(day) for day in days]
    assert claims[-1].streak == streak


async def test_a_break_freezes_the_streak_everywhere_and_a_season_keeps_it(quick_lounge, claim_on):
    ann, admin = quick_lounge.ann, quick_lounge.admin
    await claim_on(0)
    await claim_on(1)
    await ann.but(chat=600).run("break", time="6 days")
    await admin.press(await admin.run("house reset"), "Confirm")
    assert (await claim_on(8)).streak == 3


async def test_a_break_does_not_revive_a_lost_streak(quick_lounge, claim_on, shift_clock):
    await claim_on(0)
    shift_clock(5 * DAY)
    await quick_lounge.ann.run("break", time="1 minute")
    assert (await claim_on(6)).streak == 1


@pytest.mark.parametrize("ahead", [1, 365])
async def test_a_claim_stored_while_the_clock_was_ahead_blocks_nothing(claim_on, ahead):
    await claim_on(ahead)
    assert isinstance(await claim_on(0), wallet.Claimed)
    assert (await claim_on(0)).message is wallet.ALREADY_CLAIMED

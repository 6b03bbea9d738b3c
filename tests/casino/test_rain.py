"""/house rain."""

import asyncio
from functools import partial

from bot.commands.admin.rain import confirm_rain
from bot.screens.admin.rain import CUT_SHORT
from bot.screens.notice import Refusal
from bot.workers.jobs import take_step
from tests.casino.test_import import ANN, BOB, MANY, WIN, attached, balances, carry_out, table
from tests.support.databases import query
from tests.support.lounge import button, open_lounge, text


async def test_each_confirm_gives_once_to_all_but_the_banned(lounge):
    admin = lounge.admin
    attached(await carry_out(lounge, table(dict.fromkeys([*MANY, BOB], 5))))
    await admin.run("house ban", player=lounge.bob.person)
    dealt = await lounge.ann.deal(WIN, bet="10")
    first, second = [await admin.run("house rain", chips="1k") for _ in range(2)]
    assert (await balances(lounge.url))[MANY[0]] == 5

    answers = await asyncio.gather(*(admin.press(s, "Confirm") for s in (first, first, second)))
    assert all("given 1,000 chips" in text(answer) for answer in answers)
    await lounge.ann.finish(dealt)
    assert await balances(lounge.url) == dict.fromkeys(MANY, 2005) | {ANN: 3010, BOB: 5}
    admins = await query(lounge.url, "SELECT DISTINCT admin FROM ledger WHERE kind = 'rain'")
    assert admins == [(admin.person.user,)]


async def test_it_resumes_and_reaches_those_last_seen_in_an_earlier_season(url):
    async with open_lounge(url) as lounge:
        admin, runner = lounge.admin, lounge.casino.runner
        attached(await carry_out(lounge, table(dict.fromkeys(MANY, 5))))
        await admin.press(await admin.run("house reset", everyone=True), "Confirm")
        asked = await admin.run("house rain", chips="7")
        runner.outlets.clear()  # So that no worker carries it on.
        press = button(asked, "Confirm").press
        await lounge.casino.act(admin.caller(), partial(confirm_rain, press=press))
        (key,) = await query(url, "SELECT community, kind, number FROM jobs WHERE kind = 'rain'")
        await runner.in_community(key[0], partial(take_step, key=key))
        assert set((await balances(url)).values()) == {5, 1007}
    async with open_lounge(url) as lounge:
        await lounge.admin.press(asked, "Confirm")
    assert await balances(url) == dict.fromkeys(MANY, 1007)


async def test_it_says_when_a_new_season_took_the_gift(lounge):
    admin, runner = lounge.admin, lounge.casino.runner
    press = button(await admin.run("house rain", chips="7"), "Confirm").press
    slow = await lounge.casino.act(admin.caller(), partial(confirm_rain, press=press))
    await admin.press(await admin.run("house reset", everyone=True), "Confirm")
    assert (await slow.work(runner)).message is CUT_SHORT


async def test_it_takes_an_admin_and_a_sound_amount(quick_lounge):
    assert isinstance(await quick_lounge.ann.facts("house rain", chips="5"), Refusal)
    for chips in ("0", "-5", "lots", "9" * 20):
        assert isinstance(await quick_lounge.admin.facts("house rain", chips=chips), Refusal)

import asyncio
import time
from datetime import datetime

import pytest

from bot.casino import seasons
from bot.casino.caller import RoleChoice
from bot.screens import refusals
from bot.store.records import DAY_SECONDS
from tests.support.competing import behind_the_scenes, until_stored
from tests.support.databases import query, tamper
from tests.support.lounge import button, open_lounge, text

WIN, LOSS = "T 9 T T", "T T 7 T"


async def reset(admin):
    await admin.press(await admin.run("house reset"), "Confirm")


async def pass_midnight(url):
    """Behind the bot's back, so that the season is closing and its job has not yet begun."""
    await tamper(url, f"UPDATE communities SET season_ends = {int(time.time()) - 30 * DAY_SECONDS}")


async def start_closing(lounge):
    await behind_the_scenes(lounge, lambda ctx: ctx.schedule("season", ctx.now))


@pytest.mark.parametrize(
    ("length", "now", "ends"),
    [
        ("weekly", "2027-01-03T23:59", "2027-01-04"),
        ("weekly", "2027-01-04T00:00", "2027-01-11"),
        ("monthly", "2027-01-31T12:00", "2027-02-01"),
        ("monthly", "2027-12-01T00:00", "2028-01-01"),
    ],
)
def test_when_a_season_ends(length, now, ends):
    now, ends = (datetime.fromisoformat(t).timestamp() for t in (f"{now}Z", f"{ends}T00:00Z"))
    assert seasons.next_end(length, now) == ends


async def test_an_automatic_end_stands_open_hands_into_the_old_season(lounge):
    ann, bob, cat = lounge.ann, lounge.bob, lounge.member(7001004, "cat")
    await lounge.admin.but(channel=9).run("house settings", seasons="weekly")
    dealt = await ann.deal(WIN, bet="100")
    await bob.play(LOSS, bet="50")
    await bob.run("table", bet="10")
    await cat.run("daily")  # The most chips, but no round played.
    await pass_midnight(lounge.url)
    assert (await cat.facts("deal")).message is refusals.SEASON_CLOSING
    changed = await lounge.admin.facts("house settings", seasons="manual")
    assert changed.message is refusals.SEASON_CLOSING
    await start_closing(lounge)

    _, channel, podium = await lounge.outlet.next_post()
    assert channel == 9
    assert text(podium).splitlines()[1:4] == ["1) ann · 1,100 chips", "2) bob · 950 chips", ""]
    assert not (await lounge.outlet.next_redraw()).live.running
    assert [await member.balance() for member in (ann, bob, cat)] == [1000] * 3
    assert "Net +100" in text(await ann.press(await ann.press(dealt, "Stand"), "Receipt"))
    assert "ann" not in await bob.says("leaderboard", by="week")
    ends = seasons.next_end("weekly", time.time())
    assert await query(lounge.url, "SELECT season, season_ends FROM communities") == [(2, ends)]
    await until_stored(lounge.url, f"SELECT count(*) FROM jobs WHERE due >= {ends}", [(1,)])


async def test_a_reset_by_hand_in_mid_close_ends_the_season_once(lounge):
    await lounge.admin.run("house settings", seasons="monthly")
    await lounge.ann.play(WIN)
    await pass_midnight(lounge.url)
    await reset(lounge.admin)
    await start_closing(lounge)
    await until_stored(lounge.url, f"SELECT count(*) FROM jobs WHERE due > {time.time()}", [(1,)])
    assert await query(lounge.url, "SELECT season FROM communities") == [(2,)]
    assert lounge.outlet.posted.qsize() == 1


async def test_a_prize_that_falls_due_in_mid_close_goes_into_the_new_season(lounge):
    await lounge.admin.run("house settings", seasons="weekly")
    await lounge.admin.run("house tournament", time="1 day", prize="100")
    await pass_midnight(lounge.url)
    await lounge.ann.run("tournament", bet="10")
    await lounge.admin.run("house tournament", time="end")
    await until_stored(lounge.url, "SELECT stage FROM tournaments", [("paying",)])
    await start_closing(lounge)
    await lounge.outlet.next_post()
    assert await lounge.ann.balance() == 1050


async def test_two_processes_close_a_crowded_season_once(postgres_url):
    url = postgres_url
    async with open_lounge(url) as first, open_lounge(url) as second:
        await first.admin.run("house settings", seasons="weekly")
        crowd = [first.member(8_000_000 + n, f"p{n}") for n in range(60)]
        await asyncio.gather(*(member.run("deal") for member in crowd))
        await pass_midnight(url)
        await asyncio.gather(start_closing(first), start_closing(second))
        await until_stored(url, f"SELECT count(*) FROM jobs WHERE due > {time.time() + 1}", [(1,)])
        assert await query(url, "SELECT season FROM communities") == [(2,)]
        assert await query(url, "SELECT count(*) FROM ledger WHERE kind = 'round'") == [(60,)]
    assert first.outlet.posted.qsize() + second.outlet.posted.qsize() == 1


async def test_podiums_by_chips_and_accuracy_are_kept_and_paged(lounge):
    ann, bob, admin = lounge.ann, lounge.bob, lounge.admin
    await reset(admin)  # No one has played.
    for _ in range(4):
        await bob.play(WIN)
        await admin.run("house ban", player=bob.person)
        await ann.play(WIN)
        await tamper(lounge.url, "UPDATE accounts SET decisions = 99, best_decisions = 99")
        await ann.play(WIN)
        await reset(admin)
        await admin.run("house ban", player=bob.person, lift=True)
        podium = text((await lounge.outlet.next_post())[2])
        assert "Most accurate play\n1) ann" in podium and "bob" not in podium
    await ann.press(await ann.run("forget"), "Confirm")
    page = await bob.run("seasons")
    assert "Season 5" in text(page) and "ann" not in text(page)
    last = await bob.press(page, "Next")
    assert "Season 2" in text(last) and "A former player" in text(last)
    assert not button(last, "Next") and lounge.outlet.posted.empty()

    await tamper(lounge.url, "UPDATE communities SET season = 104")
    await bob.play(WIN)
    await reset(admin)
    assert await query(lounge.url, "SELECT number FROM podiums ORDER BY number") == [(5,), (104,)]


async def test_the_champions_role_passes_on(lounge):
    ann, bob, admin = (m.but(platform="discord") for m in (lounge.ann, lounge.bob, lounge.admin))
    for role, winner, expected in [
        (40, ann, [(40, None, 7001001)]),
        (40, bob, [(40, 7001001, None), (40, None, 7001002)]),
        (41, bob, [(40, 7001002, None), (41, None, 7001002)]),
        (None, ann, [(41, 7001002, None)]),
    ]:
        await admin.run("house settings", champion=RoleChoice(role))
        await winner.play()
        await reset(admin)
        await lounge.outlet.next_post()
        assert lounge.outlet.roles == expected
        lounge.outlet.roles.clear()

"""Work of many steps is done once, though PostgreSQL's answer to each of its commits is lost."""

import pytest

from bot.store.database import Outage
from bot.store.postgres import statements
from tests.casino.test_import import MANY, attached, balances, carry_out, table
from tests.casino.test_seasons import pass_midnight
from tests.casino.test_tournaments import PRIZES, WIN, cleared_up, deal, open_one, play
from tests.support.competing import behind_the_scenes, until_stored
from tests.support.databases import query, tamper
from tests.support.lounge import open_lounge


@pytest.fixture
async def lounge(postgres_url, monkeypatch):
    """Answers are lost from when a test sets `unheard`."""
    write = statements.write

    async def write_unheard(link, transactions):
        results = await write(link, transactions)
        if opened.unheard:
            raise Outage("the connection was lost")
        return results

    async with open_lounge(postgres_url) as opened:
        opened.unheard = False
        monkeypatch.setattr(statements, "write", write_unheard)
        yield opened


async def wake_the_worker(ctx):
    ctx.changed_jobs = True


async def test_a_tournament_pays_and_posts_once(lounge):
    await open_one(lounge, prize="1000")
    await play(lounge.ann, WIN, 200)
    await deal(lounge.bob, WIN, 100)
    lounge.unheard = True
    await lounge.admin.run("house tournament", time="end")
    await cleared_up(lounge.url)
    await lounge.outlet.next_post()
    assert await query(lounge.url, PRIZES) == [(7001001, 5000), (7001002, 3000)]
    assert lounge.outlet.posted.empty()


async def test_a_season_ends_and_posts_once(lounge):
    await lounge.admin.run("house settings", seasons="weekly")
    await lounge.ann.deal(WIN, bet="100")
    await pass_midnight(lounge.url)
    await tamper(lounge.url, "UPDATE jobs SET due = 0")
    lounge.unheard = True
    await behind_the_scenes(lounge, wake_the_worker)
    await lounge.outlet.next_post()
    await until_stored(lounge.url, "SELECT state FROM jobs", [("",)])
    assert await query(lounge.url, "SELECT season FROM communities") == [(2,)]
    assert await query(lounge.url, "SELECT amount FROM ledger WHERE kind = 'round'") == [(1000,)]
    assert lounge.outlet.posted.empty()


async def test_an_import_and_a_rain_reach_everyone_once(lounge):
    admin, users = lounge.admin, MANY[:150]
    await admin.run("daily")
    lounge.unheard = True
    assert attached(await carry_out(lounge, table(dict.fromkeys(users, 50))))
    await admin.press(await admin.run("house rain", chips="5"), "Confirm")
    assert await balances(lounge.url) == dict.fromkeys(users, 55) | {admin.person.user: 1505}

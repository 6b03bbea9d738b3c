import asyncio
import re

import pytest

from bot.casino import tournaments
from bot.casino.tournament_end import shares
from bot.screens import tournament as words
from bot.screens.admin import tournament as admin_words
from engine.fair import commitment
from tests.support.cards import phrase_for
from tests.support.competing import behind_the_scenes, until_stored
from tests.support.databases import audited, query, tamper
from tests.support.lounge import button, labels, open_lounge, text

WIN, LOSS, PUSH = "T 9 T T", "T T 7 T", "T T T T"
PRIZES = "SELECT user_id, amount FROM ledger WHERE kind = 'prize' ORDER BY user_id"


async def open_one(lounge, **options):
    return await lounge.admin.run("house tournament", **{"time": "1 day", "hands": "5"} | options)


async def secret_of(member):
    await member.run("fair")
    sql = "SELECT next_secret FROM entrants WHERE user_id = $1 ORDER BY tournament DESC"
    return bytes.fromhex((await query(member.lounge.url, sql, member.person.user))[0][0])


async def deal(member, ranks, bet=10):
    await member.run("fair", phrase=phrase_for(await secret_of(member), ranks))
    return await member.run("tournament", bet=str(bet))


async def play(member, ranks, bet=10):
    return await member.finish(await deal(member, ranks, bet))


async def play_any_hand(member):
    return await member.finish(await member.run("tournament", bet="10"))


async def cleared_up(url):
    await until_stored(url, "SELECT count(*) FROM jobs", [(0,)])
    assert await query(url, "SELECT user_id FROM entrants") == []
    assert await query(url, "SELECT id FROM tables WHERE player IS NOT NULL") == []


async def run_out_of_time(ctx):
    tournament = await tournaments.latest(ctx)
    tournament.ends = int(ctx.now)
    await ctx.schedule("tournament", tournament.ends, tournament.id)


@pytest.mark.parametrize(
    ("tied", "expected"),
    [
        ([1, 1, 1], [(1, 5000), (2, 3000), (3, 2000)]),
        ([1], [(1, 5000)]),
        ([2, 1, 1], [(1, 4000), (3, 2000)]),
        ([1, 3, 1], [(1, 5000), (2, 1666)]),
        ([7, 1], [(1, 1428)]),
        ([20_000], [(1, 0)]),
    ],
)
def test_ties_share_the_places_that_they_fill(tied, expected):
    stacks = list(zip((900, 800, 700), tied, strict=False))
    assert list(shares(10_000, stacks).values()) == expected


async def test_a_tournament_from_its_opening_to_its_podium(lounge):
    ann, bob, cat = lounge.ann, lounge.bob, lounge.member(7001004, "cat")
    ordinary = await ann.deal(WIN, bet="100")
    standings = await ann.press(await open_one(lounge, prize="1000"), "Play")
    assert "Stack 1,000 · Hand 1 of 5" in text(standings)

    secret = await secret_of(ann)
    assert commitment(secret) in await ann.says("fair")
    hand = await deal(ann, WIN, 200)
    assert not button(hand, "Hint")
    assert labels(await ann.run("tournament")) == labels(hand)
    result = await ann.finish(hand)
    assert secret.hex() in text(await ann.press(result, "Receipt"))
    assert "Place 2 · Leader's stack 1,200" in text(await play(bob, LOSS))
    left_open = await deal(cat, WIN, 100)
    account = await ann.account()
    assert (account.chips, account.staked, account.rounds) == (10_000, 1000, 0)
    await ann.finish(ordinary)

    await behind_the_scenes(lounge, run_out_of_time)
    _, channel, podium = await lounge.outlet.next_post()
    assert channel == 1
    assert text(podium).splitlines()[:3] == [
        "1) ann · 1,160 chips · Prize 500",
        "2) cat · 1,060 chips · Prize 300",
        "3) bob · 950 chips · Prize 200",
    ]
    assert "ann: On the podium · Champion" in text(podium)
    await cleared_up(lounge.url)
    for member, screen, label in ((cat, left_open, "Hit"), (ann, result, "Deal again")):
        assert (await member.facts_of_press(screen, label)).message is words.OVER
    assert [await member.balance() for member in (ann, bob, cat)] == [1600, 1200, 1300]
    assert "1) ann" in await bob.says("tournament")


async def test_hands_and_stacks_run_out_and_entry_is_once_only(lounge):
    ann, bob = lounge.ann, lounge.bob
    await open_one(lounge)
    await play(ann, LOSS, 500)
    assert not button(await play(ann, LOSS, 495), "Deal again")
    assert (await ann.facts("tournament", bet="10")).message is words.OUT
    await ann.press(await ann.run("forget"), "Confirm")
    assert (await ann.facts("tournament", bet="10")).message is words.ENTERED_BEFORE

    screen = await play_any_hand(bob)
    await lounge.admin.press(await lounge.admin.run("house reset"), "Confirm")
    for _ in range(4):
        screen = await bob.finish(await bob.press(screen, "Deal again"))
    assert "Hand 5 of 5" in text(screen)
    assert (await bob.facts("tournament", bet="10")).message is words.ALL_PLAYED


async def test_old_buttons_stake_nothing_in_a_later_tournament(lounge):
    ann = lounge.ann
    await open_one(lounge, prize="100")
    standings = await ann.run("tournament")
    result = await play(ann, PUSH)
    menu = await ann.press(result, "Other bet")
    hand = await deal(ann, PUSH)
    await lounge.admin.run("house tournament", time="cancel")
    await open_one(lounge)
    old = [(standings, "Bet"), (result, "Deal again"), (result, "Bet"), (result, "Other bet")]
    for entered in (0, 1):
        for screen, label in [*old, (menu, "Bet"), (hand, "Double")]:
            await ann.press(screen, label)
        sql = "SELECT count(*), COALESCE(sum(played + playing), 0) FROM entrants"
        await until_stored(lounge.url, sql, [(entered, entered)])
        await play(ann, PUSH)
    assert lounge.outlet.posted.empty() and await query(lounge.url, PRIZES) == []


async def test_no_move_is_made_between_the_end_and_the_count(lounge):
    await open_one(lounge)
    hand = await deal(lounge.ann, "6 T 5 7 T", 500)
    await tamper(lounge.url, "UPDATE tournaments SET ends = 1")
    assert (await lounge.ann.facts_of_press(hand, "Double")).message is words.OVER
    await behind_the_scenes(lounge, run_out_of_time)
    assert "1) ann · 460 chips" in text((await lounge.outlet.next_post())[2])


async def test_a_bet_on_the_standings_deals_once_and_only_for_its_player(lounge):
    await open_one(lounge)
    standings = await lounge.ann.run("tournament")
    for member in (lounge.bob, lounge.ann, lounge.ann):
        await member.finish(await member.press(standings, "Bet"))
    assert await query(lounge.url, "SELECT user_id, played FROM entrants") == [(7001001, 1)]


async def test_bans_and_breaks_apply(lounge):
    ann, bob = lounge.ann, lounge.bob
    await open_one(lounge, prize="100")
    await play(ann, WIN, 500)
    await lounge.admin.run("house ban", player=ann.person)
    assert "banned" in await ann.says("tournament", bet="10")
    assert "Place 1 " in text(await play(bob, LOSS))
    await bob.run("break", time="1 day")
    assert "break" in await bob.says("tournament", bet="10")
    await lounge.admin.run("house tournament", time="end")
    assert "ann" not in text((await lounge.outlet.next_post())[2])
    assert await query(lounge.url, PRIZES) == [(7001002, 500)]


async def test_what_an_admin_cannot_do(lounge):
    admin = lounge.admin
    for options, message in [
        ({"time": "9 minutes"}, admin_words.BAD_TIME),
        ({"time": "15 days"}, admin_words.BAD_TIME),
        ({"time": "1 day", "hands": "4"}, admin_words.BAD_HANDS),
        ({"time": "1 day", "hands": "many"}, admin_words.BAD_HANDS),
        ({"time": "end"}, admin_words.NONE_ON),
    ]:
        assert (await admin.facts("house tournament", **options)).message is message
    assert (await open_one(lounge, prize="-5")).private
    await open_one(lounge)
    assert (await admin.facts("house tournament", time="2 days")).message is admin_words.ALREADY_ON
    await lounge.ann.run("fair")  # A promised secret is no entry.
    await admin.run("house tournament", time="end")
    await cleared_up(lounge.url)
    assert lounge.outlet.posted.empty()


async def test_a_crowd_is_paid_once_across_a_restart_and_two_processes(url):
    async with open_lounge(url) as first:
        await open_one(first, prize="1000")
        crowd = [first.member(8_000_000 + n, f"p{n}") for n in range(120)]
        await asyncio.gather(*map(play_any_hand, crowd))
        await tamper(url, "UPDATE entrants SET chips = 10000")
        await first.admin.run("house tournament", time="end")
    async with open_lounge(url) as second:
        if url.startswith("postgres"):
            async with open_lounge(url) as third:
                await cleared_up(url)
        else:
            third = first
            await cleared_up(url)
    assert await query(url, PRIZES) == [(member.person.user, 83) for member in crowd]
    posts = [
        text(outlet.posted.get_nowait()[2])
        for outlet in {first.outlet, second.outlet, third.outlet}
        for _ in range(outlet.posted.qsize())
    ]
    assert len(posts) == 1 and len(re.findall(r"^1\) ", posts[0], re.M)) == 5
    assert "Others tied" in posts[0]


async def test_hands_in_flight_at_the_end_count_once_or_not_at_all(lounge):
    await open_one(lounge, hands="100", prize="1000")
    crowd = [lounge.member(8_000_000 + n, f"p{n}") for n in range(12)]
    screens = await asyncio.gather(*(member.run("tournament", bet="10") for member in crowd))

    async def play_on(member, screen):
        while button(screen := await member.finish(screen), "Deal again"):
            screen = await member.press(screen, "Deal again")

    await asyncio.gather(
        *map(play_on, crowd, screens), lounge.admin.run("house tournament", time="end")
    )
    await cleared_up(lounge.url)
    rounds = await query(lounge.url, "SELECT round_id FROM ledger WHERE kind = 'tournament'")
    assert len(set(rounds)) == len(rounds) >= len(crowd)
    assert 9980 < sum(amount for _, amount in await query(lounge.url, PRIZES)) <= 10_000


async def test_check_finds_a_wrong_stack(lounge):
    await open_one(lounge)
    await play(lounge.ann, PUSH)
    await tamper(lounge.url, "UPDATE entrants SET staked = 10")
    assert "does not cover its stake" in (await audited(lounge.url)).examples[0]
    await tamper(lounge.url, "UPDATE entrants SET staked = 0")

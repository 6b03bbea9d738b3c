import asyncio
import csv
import io
from functools import partial

import pytest

from bot.casino.caller import Person, RoleChoice
from bot.commands import COMMANDS
from bot.commands.admin import export
from bot.screens import parsing, refusals
from bot.screens.admin import house, settings
from bot.screens.rules import RULE_FIELDS
from engine.rules import FIELDS
from tests.support.cards import stack_table
from tests.support.databases import query
from tests.support.lounge import button, open_lounge, text


def rows_of(file):
    with file:
        return list(csv.DictReader(io.StringIO(file.read().decode("utf-8-sig"))))


async def test_a_change_of_rules_reaches_new_rounds_only(lounge):
    dealt = await lounge.ann.deal("T T 6 T")
    assert "House edge" in await lounge.admin.says("house preset", name="even-money")
    assert "You lost 5" in text(await lounge.ann.press(dealt, "Surrender"))
    assert not button(await lounge.ann.deal("T T 6 T", decks=1), "Surrender")


async def test_rules_that_favour_the_players_are_called_so(quick_lounge):
    assert "House edge 0.33%" in await quick_lounge.ann.says("rules")
    assert "favour the players" in await quick_lounge.admin.says(
        "house rule", field="decks", value="1"
    )


def test_every_rule_field_is_offered():
    assert tuple(RULE_FIELDS) == FIELDS


async def test_starting_and_daily_chips(lounge):
    await lounge.admin.run("house chips", starting="2k", daily="75")
    assert "Balance 2,075" in await lounge.ann.says("daily")


async def test_a_ban_keeps_a_player_out_and_off_the_boards_until_lifted(lounge):
    ann, admin = lounge.ann, lounge.admin
    await ann.run("daily")
    await admin.run("house ban", player=Person(ann.person.user, ""))
    for command in ("deal", "table", "daily"):
        assert "banned" in await ann.says(command)
    assert "ann" not in await admin.says("leaderboard")
    await admin.run("house ban", player=ann.person, lift=True)
    assert "1) ann" in await admin.says("leaderboard") and not (await ann.run("deal")).private


async def test_no_stake_crosses_into_a_new_season(lounge):
    ann, bob, admin = lounge.ann, lounge.bob, lounge.admin
    await ann.play("T 9 T T")
    winning = await ann.deal("T 9 T T", bet="all")
    table = await bob.run("table", bet="400")
    question = await admin.run("house reset")
    assert await ann.balance() == 0
    confirmations = await asyncio.gather(*(admin.press(question, "Confirm") for _ in range(2)))
    assert [text(done) for done in confirmations] == ["Season 2 has begun."] * 2

    assert "No one is ranked yet" in await admin.says("leaderboard")
    assert "called off" in text(await ann.press(winning, "Stand"))
    assert "closed" in text(await bob.press(table, "Start"))
    assert (await ann.balance(), await bob.balance()) == (1000, 1000)
    assert "Rounds 0" in await ann.says("stats")
    assert "unfinished" not in await ann.says("deal", bet="5")


async def test_a_new_season_closes_open_tables_at_once(lounge):
    await lounge.bob.run("table")
    await lounge.admin.press(await lounge.admin.run("house reset"), "Confirm")
    assert "has closed" in text(await lounge.outlet.next_redraw())


async def test_a_second_press_of_confirm_resets_no_one_again(lounge):
    ann, admin = lounge.ann, lounge.admin
    question = await admin.run("house reset", player=ann.person)
    await admin.press(question, "Confirm")
    await ann.run("daily")
    await admin.press(question, "Confirm")
    assert await ann.balance() == 1500
    await admin.press(await admin.run("house reset", player=ann.person), "Confirm")
    assert await ann.balance() == 1000


async def test_resetting_one_player_voids_their_seat_and_no_other(lounge):
    ann, bob, admin = lounge.ann, lounge.bob, lounge.admin
    table = await ann.run("table", bet="100")
    await bob.press(table, "Join")
    await stack_table(lounge.url, partial(bob.run, "fair"), "T T 9 T T T")
    dealt = await ann.press(table, "Start")
    await admin.press(await admin.run("house reset", player=ann.person), "Confirm")
    assert "no seat" in text(await ann.press(dealt, "Stand"))
    assert "Seat 1 is empty" in text(await bob.press(dealt, "Stand"))
    assert (await ann.balance(), await bob.balance()) == (1000, 1100)


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "＝1", "a;=1", '"=1'])
async def test_no_name_becomes_a_formula(quick_lounge, name):
    await quick_lounge.member(9, name).run("daily")
    for _, file in (await quick_lounge.admin.run("house export")).files[:2]:
        cells = rows_of(file)[0]["name"].split(";")
        assert cells[-1].startswith("'")


async def test_a_large_export_comes_in_parts_that_hold_every_row(lounge, monkeypatch):
    monkeypatch.setattr(export, "PART_BYTES", 10_000)
    for number in range(1, 301):
        await lounge.member(number, f"m{number}").run("daily")
    names, files = zip(*(await lounge.admin.run("house export")).files, strict=True)
    assert names[:3] == ("standings.csv", "history.csv", "history-2.csv")
    standings, *history = map(rows_of, files[:3])
    assert sum(int(row["amount"]) for part in history for row in part) == 300 * 1500
    assert [row["rank"] for row in standings] == [str(rank) for rank in range(1, 301)]


async def test_an_admin_who_keeps_changing_rules_holds_up_no_other_server(sqlite_url):
    async with open_lounge(sqlite_url) as lounge:
        done = []

        async def change(admin, field, value):
            answer = await admin.says("house rule", field=field, value=value)
            done.append((admin.caller().chat, "busy" in answer))

        restless = [change(lounge.admin, "decks", str(decks)) for decks in (1, 2, 3, 4, 5, 7, 8)]
        other = lounge.member(1, "other", chat=600, admin=True)
        await asyncio.gather(*restless, change(other, "surrender", "false"))
        assert done[:4] == [(500, True)] * 4
        assert done.index((600, False)) <= 5


async def test_only_admins_run_the_house_and_moderators_a_part_of_it(quick_lounge):
    admin, moderator = (
        quick_lounge.admin.but(platform="discord"),
        quick_lounge.ann.but(platform="discord", roles=[77]),
    )
    names = [name for name in COMMANDS if name.startswith("house ")]

    async def open_to(member):
        needed = {"player": admin.person}
        answers = {
            name: await member.facts(
                name, **needed if name in ("house ban", "house player") else {}
            )
            for name in names
        }
        return {
            n
            for n, a in answers.items()
            if getattr(a, "message", 0) is not refusals.NEEDS_MANAGE_SERVER
        }

    assert await open_to(moderator) == set()
    shown = await admin.facts("house settings", moderators=RoleChoice(77))
    assert [note.message for note in shown.notes] == [settings.SHOW_HOUSE_TO_ROLE]
    assert await open_to(moderator) == {"house ban", "house player", "house log", "house overview"}
    await admin.run("house settings", moderators=RoleChoice(None))
    assert await open_to(moderator) == set()

    question = await admin.run("house reset")
    assert (await moderator.facts_of_press(question, "Confirm")).message is refusals.NOT_YOURS
    demoted = await admin.but(admin=False).facts_of_press(question, "Confirm")
    assert demoted.message is refusals.NEEDS_MANAGE_SERVER


async def test_bad_settings_are_refused_with_the_cause(quick_lounge):
    ann = quick_lounge.ann.person
    for command, options, why in (
        ("house rule", {"field": "decks", "value": "9"}, house.BAD_VALUE),
        ("house rule", {"field": "@everyone", "value": "1"}, house.UNKNOWN_RULE),
        ("house rule", {"field": "min_bet", "value": "2,000,000"}, house.LIMITS_CROSS),
        ("house preset", {"name": "poker"}, parsing.NOT_A_CHOICE),
        ("house chips", {"starting": "5", "daily": "-1"}, house.OUT_OF_RANGE),
        ("house give", {"player": ann, "chips": "2b"}, house.OUT_OF_RANGE),
        ("house give", {"player": ann, "chips": "-1001"}, house.TOO_FEW_TO_TAKE),
        ("house give", {"player": Person(10, ""), "chips": "500"}, refusals.NEVER_PLAYED),
        ("house give", {"player": Person(10, "Robo", True), "chips": "500"}, refusals.A_BOT),
        ("house reset", {"player": Person(10, "")}, refusals.NEVER_PLAYED),
        ("house gif", {"outcome": "win", "link": "http://a.example/x.gif"}, house.BAD_LINK),
        ("house gif", {"outcome": "win", "link": 'https://a.example/"><b>'}, house.BAD_LINK),
        (
            "house gif",
            {"outcome": "win", "link": "https://tenor.com/view/a-1"},
            house.LINK_TO_A_PAGE,
        ),
        ("house settings", {"style": "line", "table_seconds": "29"}, settings.BAD_SECONDS),
        ("house settings", {"champion": RoleChoice(5)}, settings.ROLES_ON_DISCORD),
    ):
        assert (await quick_lounge.admin.facts(command, **options)).message is why
    assert await query(quick_lounge.url, "SELECT id FROM communities") == []


async def test_a_preset_keeps_the_limits_that_an_admin_set(quick_lounge):
    async def limits_after(preset):
        rules = (await quick_lounge.admin.facts("house preset", name=preset)).rules
        return rules.min_bet, rules.max_bet

    assert await limits_after("charlie") == (10, 1_000_000)
    assert await limits_after("casino") == (1, 1_000_000)
    await quick_lounge.admin.run("house rule", field="max_bet", value="500")
    await quick_lounge.admin.run("house rule", field="min_bet", value="10")
    assert [await limits_after("charlie"), await limits_after("casino")] == [(10, 500)] * 2


async def test_on_telegram_a_new_season_takes_the_word_everyone(quick_lounge):
    admin = quick_lounge.admin.but(platform="telegram")
    assert (await admin.facts("house reset")).message is house.NAME_WHO
    assert isinstance(
        (await admin.facts("house reset", everyone=True)).confirm, house.ConfirmSeason
    )


async def test_outside_the_casinos_channel_nothing_is_public(quick_lounge):
    await quick_lounge.admin.run("house settings", channel="here")
    elsewhere = quick_lounge.ann.but(channel=2)
    for command in ("balance", "leaderboard", "daily", "deal"):
        assert (await elsewhere.run(command)).private
    assert (await elsewhere.press(await elsewhere.run("help"), "Practise")).private
    assert (await elsewhere.facts("table")).message is refusals.ELSEWHERE
    in_a_topic = quick_lounge.bob.but(channel=2, overheard=True)
    assert (await in_a_topic.facts("deal")).facts == {"channel": 1}
    assert button(await in_a_topic.run("forget"), "Confirm")
    assert not (await quick_lounge.bob.run("deal")).private


async def test_the_houses_style_is_for_those_who_have_chosen_none(quick_lounge):
    await quick_lounge.ann.run("style", style="art")
    await quick_lounge.admin.run("house settings", style="faces")
    screens = [await member.run("deal") for member in (quick_lounge.ann, quick_lounge.bob)]
    assert [screen.style for screen in screens] == ["art", "faces"]


async def test_a_reset_of_one_player_and_of_everyone_at_once_is_refused(quick_lounge):
    both = {"player": quick_lounge.ann.person, "everyone": True}
    assert not (await quick_lounge.admin.run("house reset", **both)).buttons

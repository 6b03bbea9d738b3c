"""Admins, and groups that change."""

import pytest

from bot.screens import refusals
from bot.screens import telegram as text
from bot.screens.admin.settings import ROLES_ON_DISCORD
from tests.support.databases import query
from tests.support.loopback_telegram.club import balance, finish, serving
from tests.support.reading import eventually

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_only_admins_run_the_house_and_only_then_are_they_looked_up(club):
    await club.admin.click(await club.deal(club.admin, "T 7 T T"), "Stand")
    assert not club.telegram.called("getChatAdministrators", chat=club.group)
    assert "Only admins" in (await club.ann.send("/house chips 5")).text
    assert "2,000" in (await club.admin.send("/HOUSE Chips 2000 300")).text
    assert "90 seconds" in (await club.admin.send("/house settings table seconds 90")).text
    assert "1,500" in (await club.admin.send("/house rule max bet 1 500")).text
    assert "charlie" in (await club.ann.direct.send("/house preset charlie")).text
    club.telegram.fail_next("getChatAdministrators", 502)
    assert "Nothing has changed" in (await club.admin.send("/house chips 5")).text
    assert await balance(club.bob) == 2000


async def test_a_mistyped_admin_command_is_told_its_real_fault(club):
    admin = club.admin
    for typed in ("/house give 5", "/house ban @stranger"):
        assert (await club.ann.send(typed)).text == refusals.ADMINS_ONLY()
    assert "/house settings [language]" in (await admin.send("/house settings foo")).text
    assert (await admin.send("/house settings moderators x")).text == ROLES_ON_DISCORD()
    assert (await admin.send("/house unban 123")).text.startswith("There is no such admin command.")
    assert "no such" not in (await admin.send("/house")).text
    usage = (await admin.send("/house tournament")).text
    assert "2 hours" in usage and "One of" not in usage


async def test_a_tournament_is_opened_played_in_private_and_ended(club):
    admin, ann = club.admin, club.ann
    opened = await admin.send("/house tournament 2 days 5 5000")
    assert "5,000" in opened.text
    await ann.click(await ann.send("/train"), "Play in private")
    standings = await ann.direct.send("/tournament")
    await finish(ann.direct, await ann.direct.forge(standings, standings.buttons[0].data))
    await admin.send("/house tournament end")
    await eventually(lambda: any("Ann" in one.text and "2,500" in one.text for one in ann.inbox))
    assert await balance(ann) == 1000 + 2500


async def test_private_answers_name_their_group_also_after_a_press(club):
    admin, private = club.admin, club.admin.direct
    club.group.title = "Card room"
    await private.send("/start")
    for _ in range(11):
        await admin.send(f"/house give {admin.id} 1")
    for typed in ("overview", f"player {admin.id}", "export", "log"):
        seen = len(private.inbox)
        await admin.send(f"/house {typed}")
        assert club.group.title in private.inbox[seen].text, typed
    assert club.group.title in (await private.click(private.inbox[-1], "Next")).text
    await admin.send("/house import", file=("old.csv", f"id,chips\n{admin.id},77".encode()))
    preview = private.inbox[-1]
    assert club.group.title in preview.text
    assert club.group.title in (await private.click(preview, "Confirm")).text


async def test_each_way_to_name_a_player(club):
    admin, ann, zoe = club.admin, club.ann, club.member("🂡 Zoe 5")
    await admin.send("/house give 1 000", reply_to=ann)
    await admin.send(f"/house give {ann.id} -1")
    await admin.send("/house give @ann_1 20", reply_to=ann)
    await admin.send("/house give 🂡 Zoe 5 30", mention=zoe)
    assert [await balance(ann), await balance(zoe)] == [2019, 1030]
    assert "Admin" in (await ann.send("/stats @Boss")).text
    assert (await admin.send("/house ban @stranger")).text == text.UNKNOWN_USERNAME()
    robot = club.member("Robot")
    robot.wire["is_bot"] = True
    assert "bots do not play" in (await admin.send("/house give 5", reply_to=robot)).text
    await admin.send("/house ban @ann_1")
    assert "banned" in (await ann.send("/deal")).text
    await admin.slash("house ban", player=ann, lift=True)
    assert "Balance" in (await ann.send("/daily")).text


async def test_in_a_basic_group_a_reply_to_the_bot_names_its_player_and_no_one_is_not_all(club):
    club = club.another("group")
    admin, ann, bob = club.admin, club.ann, club.bob
    dealt, answer = await club.deal(ann, "T 7 T T", "50"), await bob.send("/daily")
    await admin.send("/house give 7", reply_to=dealt)
    await admin.send("/house give 8", reply_to=answer)
    await admin.send("/house give 10", reply_to=await admin.send(f"/stats {bob.id}"))
    assert [await balance(ann), await balance(bob)] == [957, 1518]
    for reply_to in (None, ann, await bob.send("/table")):
        usage = await admin.send("/house reset", reply_to=reply_to)
        assert "/house reset everyone" in usage.text and not usage.buttons
    await club.bot.restart()
    assert "Ann starts over" in (await admin.send("/house reset", reply_to=dealt)).text


async def test_the_game_can_be_kept_to_one_topic(club):
    await club.admin.at(club.group, topic=7).send("/house settings channel here")
    (link,) = [e for e in (await club.ann.send("/deal")).content.entities if e.type == "text_link"]
    assert link.attributes == f'href="https://t.me/c/{str(club.group.id)[4:].lstrip("0")}/7"'
    assert "Stake" in (await club.ann.at(club.group, topic=7).send("/deal")).text


@pytest.mark.parametrize("whom", ["everyone", "ann"])
async def test_a_reset_needs_confirming_by_one_who_is_still_an_admin(club, whom):
    admin, ann = club.admin, club.ann
    await ann.send("/daily")
    question = await admin.send(f"/house reset {ann.id if whom == 'ann' else whom}")
    assert (await ann.click(question, "Confirm")).pop_up
    club.group.admins.clear()
    assert "Only admins" in (await admin.click(question, "Confirm")).text
    assert await balance(ann) == 1500
    club.group.admins.append(admin.wire)
    assert (await admin.click(question, "Confirm")).message is question.message
    assert await balance(ann) == 1000


async def test_an_export_goes_to_the_admin_and_never_to_the_group(club):
    admin = club.admin
    await club.ann.send("/daily")
    assert "press Start" in (await admin.send("/house export")).text
    await admin.direct.send("/start")
    assert "is in your private chat" in (await admin.send("/house export")).text
    files = dict(reply.content.file for reply in admin.direct.inbox if reply.content.file)
    assert {"standings.csv", "history.csv"} <= set(files)
    assert f"{club.ann.id},Ann,1500".encode() in files["standings.csv"]
    assert not club.telegram.called("sendDocument", chat=club.group)


@pytest.mark.parametrize(("host", "shown"), [("example.com", True), ("gifs.invalid", False)])
async def test_a_gif_comes_with_the_result_and_a_bad_one_does_not_cost_it(club, host, shown):
    link = f"https://{host}/Win.gif"
    await club.admin.send(f"/house gif win {link}")
    result = await club.ann.click(await club.deal(club.ann, "T 7 T T"), "Stand")
    assert "You won" in result.text and result.content.image == (link if shown else None)


async def test_removal_from_a_group_is_recorded_and_blocking_is_not(club):
    async def removed(chat):
        sql = "SELECT erase_at FROM communities WHERE chat = $1"
        return await query(club.url, sql, chat.id) != [(None,)]

    direct = club.ann.direct
    await club.ann.send("/daily")
    await direct.send("/daily")
    club.telegram.set_member(direct.chat, False)
    club.telegram.set_member(club.group, False)
    await eventually(lambda: removed(club.group))
    assert not await removed(direct.chat)
    club.telegram.set_member(club.group, True)
    await balance(club.bob.direct)
    assert not await removed(club.group)


async def test_a_group_keeps_its_chips_and_rounds_as_a_supergroup(url):
    async with serving(url) as first:
        club = first.another("group")
        await club.deal(club.bob, "T 7 T T", "50")
        club.ann.post("/daily")  # All of these arrive together.
        supergroup = club.telegram.upgrade(club.group)
        ann, bob = club.ann.at(supergroup), club.bob.at(supergroup)
        assert await balance(ann) == 1500
        await eventually(lambda: any("claims 500" in reply.text for reply in ann.inbox))
        club.telegram.announce_upgrade(club.group)
        assert "Balance 1,050" in (await bob.click(await bob.send("/deal"), "Stand")).text


async def test_an_admins_button_from_before_an_upgrade_says_what_to_do(club):
    old = club.another("group")
    question = await old.admin.send("/house rain 5")
    club.telegram.upgrade(old.group)
    assert "become a supergroup" in (await old.admin.tap(question, "Confirm"))["text"]


async def test_a_command_that_beats_the_news_of_an_upgrade_loses_no_old_chips(club):
    old = club.another("group")
    await old.admin.send("/house give Ann 7", mention=old.ann)
    ann = old.ann.at(club.telegram.upgrade(old.group, announce=False))
    await ann.send("/daily")
    club.telegram.announce_upgrade(old.group)
    assert await balance(ann) == 1007


async def test_an_upgrade_is_learnt_from_an_error_and_a_late_press_does_not_undo_it(club):
    old = club.another("group")
    await old.ann.send("/daily")
    choice = await old.ann.send("/style")
    ann = old.ann.at(club.telegram.upgrade(old.group, announce=False))
    for answers in (1, 3):
        await old.ann.tap(choice, "Plain words")
        await eventually(lambda answers=answers: len(ann.inbox) == answers)
        assert await balance(ann) == 1500

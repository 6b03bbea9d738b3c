"""Commands and presses, in groups and private chats."""

import asyncio
import time

import pytest

from bot.casino.catalogue import COMMANDS
from bot.casino.service import BUSY
from bot.casino.upkeep import EVENT_MEMORY_SECONDS
from bot.frontends.telegram.answers import MOST_BEFORE_A_COMMAND, MOST_BEFORE_A_PRESS
from tests.support.databases import query
from tests.support.loopback_telegram import BOT_USERNAME
from tests.support.loopback_telegram.club import balance, finish
from tests.support.reading import eventually, number_after, replayed

pytestmark = pytest.mark.asyncio(loop_scope="module")
WIN = "T 7 T T"  # If the player stands.


async def test_the_menu_lists_every_command_and_house_only_for_admins(club):
    menus = club.telegram.world.menus
    await eventually(lambda: len(menus) == 3)
    names = {name.split()[0] for name in COMMANDS}
    assert set(menus["all_chat_administrators"]) == set(menus["all_private_chats"]) == names
    assert set(menus["default"]) == names - {"house"}


@pytest.mark.parametrize("where", ["group", "private"])
async def test_a_round_is_played_in_one_message(club, where):
    ann = club.ann if where == "group" else club.ann.direct
    dealt = await club.deal(ann, WIN, "50")
    assert len(dealt.marked("pre")) == 2 and "Balance 950" in dealt.text
    hint = await ann.click(dealt, "Hint")
    assert hint.pop_up and "Best move: Stand" in hint.text
    result = await ann.click(dealt, "Stand")
    assert result.message is dealt.message and "Balance 1,050" in result.text
    assert (await ann.click(result, "Review")).pop_up
    receipt = await ann.click(result, "Receipt")
    assert receipt.message is not dealt.message and replayed(receipt.text)["net"] == 50
    assert ("For Ann" in receipt.text) == (where == "group")
    assert await balance(ann.direct if where == "group" else club.ann) == 1000


async def test_commands_are_taken_as_people_type_them(club):
    for text, answer in {
        "/start from-a-link": "How to play",
        f"/BALANCE@{BOT_USERNAME.upper()}": "Balance 1,000",
        "/daily": "Balance 1,500",
        "/leaderboard Win Rate": "Best win percentage",
        "/rules": "House edge",
        "/balance now": "Usage: /balance",
        "/break": "Usage: /break time",
        "/house": "/house ban player [lift]",
        "/house <b>": "/house export",
        f"/poker@{BOT_USERNAME}": "/help",
        "/deal <b>&": "not a number",
        "/deal Charlie": "practice: charlie",
        "/break 3 days": "on a break until",
    }.items():
        assert answer in (await club.ann.send(text)).text, text
    assert "Stake 1,000" in (await club.deal(club.bob, WIN, "all in")).text
    assert "/help" in (await club.bob.direct.send("hello")).text


async def test_what_is_not_a_fresh_command_for_this_bot_is_ignored(club):
    ann, world = club.ann, club.telegram.world
    world.push("edited_message", ann.compose("/deal 50", edit_date=int(time.time())))
    ann.post("/deal 50", date=int(time.time()) - EVENT_MEMORY_SECONDS + 60)
    ann.post("/deal 50", forward_origin={"type": "user", "date": 1, "sender_user": ann.wire})
    for text in ("/deal@another_bot 50", "/poker", "try /deal 50"):
        ann.post(text)
    assert await balance(ann) == 1000
    assert len(ann.inbox) == 1


async def test_an_update_that_cannot_be_read_holds_up_no_other(club):
    world = club.telegram.world
    world.updates.append({"update_id": next(world.numbers), "message": {"text": "/deal"}})
    assert await balance(club.ann) == 1000


async def test_a_redelivered_update_does_nothing_twice(club):
    ann = club.ann
    dealt = await club.deal(ann, WIN, "50")
    stood = await ann.click(dealt, "Stand")
    club.telegram.redeliver(dealt.update)
    club.telegram.redeliver(stood.update)
    await ann.answer_to(stood.update)
    assert await balance(ann) == 1050
    assert len(ann.inbox) == 4  # Two from /fair, the round, and the balance.


async def test_a_double_press_counts_once_and_its_identical_edit_is_no_fault(club):
    dealt = await club.deal(club.ann, WIN, "50")
    await club.ann.click(dealt, "Stand")
    assert await club.ann.tap(dealt, "Stand") == {"text": "", "alert": False}
    assert await balance(club.ann) == 1050
    assert len(club.telegram.called("editMessageText", chat=club.group)) == 2
    assert "not modified" not in club.bot.log


async def test_forged_data_changes_nothing(club):
    ann, bob = club.ann, club.bob
    dealt = await club.deal(ann, WIN, "50")
    hit, now = dealt.button("Hit").data, int(time.time())
    for data in (hit, "", "💥", f"cancel:{bob.id}", f"history:{bob.id}:0", f"cancel:{ann.id}"):
        assert (await bob.forge(dealt, data)).pop_up, data
    for data in (f"hit:{ann.id}:1:0", f"{hit}:1", f"season:{ann.id}:{now}:1"):
        assert (await ann.forge(dealt, data)).pop_up, data
    assert await balance(ann) == 950
    assert len(dealt.message.versions) == 1


async def test_a_late_answer_costs_no_move_and_logs_nothing(club):
    dealt = await club.deal(club.ann, WIN)
    club.telegram.fail_next("answerCallbackQuery", 400, "Bad Request: query is too old")
    club.ann.push(dealt, dealt.button("Stand").data)
    await dealt.until(lambda now: "You won" in now.text)
    await club.ann.tap(dealt, "Stand")
    assert "too old" not in club.bot.log


async def test_names_stay_text(club):
    eve = club.member("</b>@boss /forget t.me/x &lt;")
    for reply in (await eve.send("/daily"), await eve.send("/leaderboard")):
        assert eve.wire["first_name"] in reply.text.replace("\u200b", "")
        assert not reply.marked("mention", "bot_command", "url")


@pytest.mark.parametrize("shared_id", [1087968824, 136817688, 777000])
async def test_no_wallet_for_one_who_writes_as_a_chat(club, shared_id):
    masked = club.member("Group", id=shared_id)
    masked.wire["is_bot"] = shared_id != 777000
    assert "as yourself" in (await masked.send("/daily", sender_chat=club.group.wire)).text
    earlier = masked.compose("Hello", sender_chat=club.group.wire)
    assert "Usage" in (await club.admin.send("/house give lots", reply_to_message=earlier)).text
    assert await query(club.url, "SELECT 1 FROM accounts WHERE user_id = $1", shared_id) == []


async def test_an_answer_goes_to_a_topic_but_a_reply_is_no_topic(club):
    assert (await club.ann.send("/balance", reply_to=club.bob)).message.topic is None
    opener = club.bob.compose("", forum_topic_created={"name": "Cards", "icon_color": 1})
    reply = await club.ann.at(club.group, topic=9).send("/stats", reply_to_message=opener)
    assert reply.message.topic == 9 and "Ann" in reply.text


async def test_private_screens_with_buttons_edit_their_own_message(club):
    ann = club.ann
    choice = await ann.send("/style")
    assert (await club.bob.click(choice, "Plain words")).pop_up
    assert (await ann.click(choice, "Plain words")).message is choice.message
    played = await finish(ann, await ann.send("/deal"))
    for _ in range(5):
        played = await finish(ann, await ann.click(played, "Deal again"))
    first = await ann.send("/history")
    second = await ann.click(first, "Next")
    assert second.message is first.message and second.button("Receipt 6")
    assert number_after("Rounds", (await ann.send("/stats")).text) == 6


async def test_forget_leaves_no_id_behind(club):
    ann = club.ann.direct
    await finish(ann, await ann.send("/deal"))
    assert "erased" in (await ann.click(await ann.send("/forget"), "Confirm")).text
    events = await query(club.url, "SELECT id FROM events")
    assert events and all(event.startswith("telegram:") for (event,) in events)
    for table in ("events", "communities", "accounts", "tables", "ledger", "remnants"):
        assert str(ann.id) not in str(await query(club.url, f"SELECT * FROM {table}"))


async def test_flood_control_is_waited_out_and_holds_up_no_other_chat(club):
    ann, telegram = club.ann, club.telegram
    dealt = await club.deal(ann, WIN)
    telegram.fail_next("editMessageText", 429, "Too Many Requests", retry_after=1)
    await ann.tap(dealt, "Stand")
    await dealt.until(lambda now: "You won" in now.text)
    refused, retried = telegram.called("editMessageText", chat=club.group)
    assert retried.at - refused.at >= 0.99
    elsewhere = club.another()
    stuck = await elsewhere.deal(elsewhere.ann, WIN)
    telegram.fail_next("editMessageText", 429, "Too Many Requests", retry_after=3600)

    async def told_to_wait():
        return "in a moment" in (await elsewhere.ann.tap(stuck, "Stand"))["text"]

    await eventually(told_to_wait)
    assert await balance(ann) == 1010


async def test_a_flood_is_told_that_the_dealer_is_busy(club):
    ann, bob = club.ann, club.bob
    dealt = await club.deal(bob, WIN)
    with club.telegram.stalled("sendMessage"):
        for _ in range(100):
            ann.post("/balance")
        ann.post("/daily")
        assert not (await bob.tap(dealt, "Stand"))["alert"]
    await dealt.until(lambda now: "You won" in now.text)
    await eventually(lambda: len(ann.inbox) > 3 + MOST_BEFORE_A_COMMAND)
    assert await balance(ann) == 1000
    assert BUSY in [reply.text for reply in ann.inbox]
    assert len(ann.inbox) <= 3 + MOST_BEFORE_A_COMMAND + 4
    answers = await asyncio.gather(*(bob.tap(dealt.latest(), "Review") for _ in range(60)))
    assert 0 < sum(answer["text"] == BUSY for answer in answers) <= 60 - MOST_BEFORE_A_PRESS


async def test_waiting_edits_are_merged_and_a_table_goes_ahead_of_them(club):
    ann, bob, telegram = club.ann, club.bob, club.telegram
    dealt, table = await club.deal(ann, "2 7 2 T"), await bob.send("/table")
    with telegram.stalled("sendMessage"):
        earlier = len(telegram.called("sendMessage"))
        ann.post("/balance")
        await eventually(lambda: len(telegram.called("sendMessage")) > earlier)
        await ann.tap(dealt, "Hit")
        await ann.answer_to(ann.push(dealt, dealt.button("Stand").data[:-1] + "1"))
        await bob.tap(table, "Leave")
    await dealt.until(lambda now: now.button("Deal again"))
    edits = telegram.called("editMessageText", chat=club.group)
    assert [call.fields["message_id"] for call in edits] == [table.message.id, dealt.message.id]

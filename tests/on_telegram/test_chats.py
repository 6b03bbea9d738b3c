"""Commands and presses, in groups and private chats."""

import re
import time

import pytest

from bot.commands import COMMANDS
from bot.frontends.telegram.outbox import COMMANDS_A_MEMBER, PRESSES_A_MEMBER
from bot.frontends.telegram.render import DISABLED_MARK
from bot.screens import language
from bot.screens.refusals import BUSY
from bot.screens.telegram import NOT_A_COMMAND
from bot.store.records.player import EVENT_MEMORY_SECONDS
from tests.support.databases import query
from tests.support.loopback_telegram import BOT_USERNAME
from tests.support.loopback_telegram.club import balance, finish
from tests.support.reading import eventually, number_after, replayed

pytestmark = pytest.mark.asyncio(loop_scope="module")
WIN = "T 7 T T"  # If the player stands.
DAILY_CLAIMS = "SELECT 1 FROM ledger WHERE kind = 'daily' AND user_id = $1"


async def test_the_menu_lists_every_command_and_house_only_for_admins(club):
    menus = club.telegram.world.menus
    await eventually(lambda: len(menus) == 3 * len(language.codes()))
    names = {name.split()[0] for name in COMMANDS}
    for (scope, _), menu in menus.items():
        assert set(menu) == (names - {"house"} if scope == "default" else names)


@pytest.mark.parametrize("where", ["group", "private"])
async def test_a_round_is_played_in_one_message(club, where):
    ann = club.ann if where == "group" else club.ann.direct
    dealt = await club.deal(ann, WIN, "50")
    assert len(dealt.marked("pre")) == 2 and "Balance 950" in dealt.text
    hint = await ann.click(dealt, "Hint")
    assert hint.pop_up and "Best move: Stand" in hint.text
    toast = await ann.tap(dealt, "Stand")
    assert "You won 50" in toast["text"] and not toast["alert"]
    result = await dealt.until(lambda now: "Balance 1,050" in now.text)
    assert "Best move: Stand" in (await ann.click(result, "Review")).text
    receipt = await ann.click(result, "Receipt")
    assert receipt.message is not dealt.message and replayed(receipt.text)["net"] == 50
    assert ("For Ann" in receipt.text) == (where == "group")
    assert await balance(ann.direct if where == "group" else club.ann) == 1000


async def test_commands_are_taken_as_people_type_them(club):
    for text, answer in {
        "/start from-a-link": "How to play",
        f"/BALANCE@{BOT_USERNAME.upper()}": "Balance 1,000",
        "/daily": "Balance 1,500",
        "/help me": "How to play",
        "/leaderboard Win Rate": "win",
        "/rules": "House edge",
        "/balance now": "Usage: /balance",
        "/break": "Usage: /break time",
        "/house": "/house ban player [lift]",
        "/house <b>": "/house export",
        f"/poker@{BOT_USERNAME}": "/help",
        "/deal <b>&": "not a bet",
        "/deal Charlie": "charlie",
    }.items():
        assert answer in (await club.ann.send(text)).text, text
    assert "Stake 1,000" in (await club.deal(club.bob, WIN, "all in")).text
    assert "Stake 25" in (await club.admin.send("/bj 25")).text
    advice = await club.bob.direct.send("hit")
    assert advice.text == NOT_A_COMMAND()
    assert (await club.bob.direct.click(advice, "Deal")).buttons


async def test_what_is_not_a_fresh_command_for_this_bot_is_ignored(club):
    ann, world = club.ann, club.telegram.world
    world.push("edited_message", ann.compose("/deal 50", edit_date=int(time.time())))
    ann.post("/deal 50", date=int(time.time()) - EVENT_MEMORY_SECONDS + 60)
    ann.post("/deal 50", forward_origin={"type": "user", "date": 1, "sender_user": ann.wire})
    for text in ("/deal@another_bot 50", "/poker", "try /deal 50"):
        ann.post(text)
    ann.at(club.telegram.new_group(direct_messages=True)).post("/deal 50")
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
    assert not (await club.ann.tap(dealt, "Stand"))["alert"]
    assert await balance(club.ann) == 1050
    assert len(club.telegram.called("editMessageText", chat=club.group)) == 2
    assert "not modified" not in club.bot.log


async def test_forged_data_changes_nothing(club):
    ann, bob = club.ann, club.bob
    dealt = await club.deal(ann, WIN, "50")
    hit, now = dealt.button("Hit").data, int(time.time())
    for data in (hit, "", "💥", "practise", f"cancel:{bob.id}", f"cancel:{ann.id}"):
        assert (await bob.forge(dealt, data)).pop_up, data
    for data in (f"hit:{ann.id}:1:0", f"{hit}:1", f"season:{ann.id}:{now}:1"):
        assert (await ann.forge(dealt, data)).pop_up, data
    assert await balance(ann) == 950
    assert len(dealt.message.versions) == 1


async def test_a_late_answer_costs_no_move_and_logs_nothing(club):
    dealt = await club.deal(club.ann, WIN)
    late = club.ann.push(dealt, dealt.button("Stand").data)["callback_query"]["id"]
    club.telegram.world.pressed_at[late] -= 60
    await dealt.until(lambda now: "You won" in now.text)
    await club.ann.tap(dealt, "Stand")
    assert club.telegram.world.answers[late] is None and "too old" not in club.bot.log


async def test_a_move_that_cannot_be_afforded_is_marked_and_its_press_says_why(club):
    dealt = await club.deal(club.ann, "6 7 5 T", "all")
    assert dealt.button("Double").label.startswith(DISABLED_MARK)
    refusal = await club.ann.click(dealt, "Double")
    assert refusal.pop_up and "1,000" in refusal.text and len(dealt.message.versions) == 1


async def test_only_the_player_learns_of_their_break(club):
    ann, bob = club.ann, club.bob
    table = await club.admin.send("/table")
    await ann.direct.send("/break 3 days")
    await bob.direct.send("/break 3 days")
    club.telegram.set_member(bob.direct.chat, False)
    for text in ("/deal", "/table", "/daily"):
        bob.post(text)
        ann.post(text)
    await eventually(lambda: len(ann.direct.inbox) == 4)
    assert all("break" in reply.text for reply in ann.direct.inbox)
    refusal = await bob.click(table, "Join")
    assert refusal.pop_up and "break" in refusal.text
    assert [reply.message for reply in ann.inbox] == [table.message]


async def test_a_break_asked_for_in_a_group_tells_of_no_earlier_one(club):
    async def answers(user):
        question = await user.send("/break 2 weeks")
        replies = [question, await user.click(question, "Confirm"), await user.send("/break 1 day")]
        return [re.sub(r"\d", "", reply.text) for reply in replies]  # A minute may have passed.

    ann, private = club.ann, club.ann.direct
    await private.click(await private.send("/break 1 year"), "Confirm")
    assert await answers(ann) == await answers(club.bob)
    assert "cannot be shortened" in (await private.send("/break 1 month")).text


async def test_a_refused_press_in_a_group_gets_a_pop_up_and_no_message(club):
    dealt = await club.deal(club.ann, WIN)
    assert (await club.bob.click(dealt, "Hit")).pop_up
    await balance(club.bob)  # Anything that the press posted would have come before this.
    assert dealt.message is club.bob.inbox[-2].message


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
    events = await query(club.url, "SELECT id FROM handled_events")
    assert events and all(event.startswith("telegram:") for (event,) in events)
    for (table,) in await query(club.url, "SELECT name FROM sqlite_master WHERE type = 'table'"):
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
    assert "You won" in (await elsewhere.ann.tap(stuck, "Stand"))["text"]
    await eventually(lambda: telegram.called("editMessageText", chat=elsewhere.group))
    assert await balance(ann) == 1010


async def test_a_flood_of_commands_shuts_out_no_one_else_and_the_others_go_first(club):
    ann, bob = club.ann, club.bob
    dealt = await club.deal(ann, WIN)
    with club.telegram.stalled("sendMessage"):
        for _ in range(50):
            ann.post("/balance")
        ann.post("/daily")
        asked = bob.post("/daily")["message"]["message_id"]
        await eventually(lambda: query(club.url, DAILY_CLAIMS, bob.id))
        assert "You won" in (await ann.tap(dealt, "Stand"))["text"]
    await eventually(lambda: any(reply.text == BUSY() for reply in ann.inbox))
    await eventually(lambda: len(ann.inbox) >= 3 + COMMANDS_A_MEMBER + 2)
    assert asked in [reply.message.reply_to for reply in ann.inbox[3:5]]
    assert await balance(ann) == 1010
    assert len(ann.inbox) <= 3 + COMMANDS_A_MEMBER + 5


async def test_a_flood_of_presses_costs_no_one_a_move_at_a_table(club):
    ann, bob = club.ann, club.bob
    old = [await bob.send("/style") for _ in range(PRESSES_A_MEMBER + 6)]
    table = await ann.send("/table")
    with club.telegram.stalled("editMessageText"):
        answers = [await bob.tap(choice, "Plain words") for choice in old]
        assert [answer["text"] for answer in answers[-5:]] == [BUSY()] * 5
        for member in (bob, club.admin):
            assert not (await member.tap(table, "Join"))["alert"]
    await table.until(lambda now: "Seat 3" in now.text)
    edits = club.telegram.called("editMessageText", chat=club.group)
    assert edits[1].fields["message_id"] == table.message.id


async def test_waiting_edits_are_merged_and_a_table_goes_ahead_of_them(club):
    ann, bob, telegram = club.ann, club.bob, club.telegram
    dealt, table = await club.deal(ann, "2 7 2 T"), await bob.send("/table")
    place = ":".join(dealt.button("Stand").data.split(":")[1:3])
    with telegram.stalled("sendMessage"):
        earlier = len(telegram.called("sendMessage"))
        ann.post("/balance")
        await eventually(lambda: len(telegram.called("sendMessage")) > earlier)
        await ann.tap(dealt, "Hit")
        await ann.answer_to(ann.push(dealt, f"stand:{place}:1:0"))
        await bob.tap(table, "Leave")
    await dealt.until(lambda now: now.button("Deal again"))
    edits = telegram.called("editMessageText", chat=club.group)
    assert [call.fields["message_id"] for call in edits] == [table.message.id, dealt.message.id]

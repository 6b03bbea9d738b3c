"""Pictures that the bot sends, and files that an admin sends it."""

import pytest

from tests.support.loopback_telegram.club import balance, finish
from tests.support.reading import eventually

pytestmark = pytest.mark.asyncio(loop_scope="module")


def balances(player):
    return "chips.csv", f"id,chips\n{player.id},77".encode()


async def test_a_picture_is_a_message_of_its_own_and_never_holds_buttons(club):
    async def chart():
        return (reply := await ann.send("/chart")).content.photo and reply

    ann = club.ann.direct
    picture = await eventually(chart, seconds=60)
    await eventually(lambda: ann.inbox[-1].button("Train"))
    assert not picture.buttons and not ann.inbox[-1].content.photo

    await finish(ann, await ann.send("/deal"))
    graph = await ann.click(await ann.send("/stats"), "Luck graph")
    assert graph.content.photo and graph.text.startswith("Luck graph")


async def test_a_file_comes_with_a_caption_or_a_reply_and_is_fetched_only_if_wanted(club):
    admin, telegram, file = club.admin, club.telegram, balances(club.ann)
    await admin.direct.send("/start")
    assert "Only admins" in (await club.ann.send("/house import", file=file)).text
    document = {"file_id": "huge", "file_unique_id": "huge", "file_size": 10**9}
    await admin.send("/house import", reply_to=admin.compose("", document=document))
    assert not telegram.called("getFile")
    for how in ({"file": file}, {"reply_to": admin.compose("", file=file)}):
        assert "in your private chat" in (await admin.send("/house import", **how)).text
        preview = admin.direct.inbox[-1]
        assert f"Group: {club.group.title}" in preview.text and "77" in preview.text
    telegram.fail_next("getFile", 400, "Bad Request: file is too big")
    assert "send it again" in (await admin.send("/house import", file=file)).text


async def test_a_button_in_private_acts_on_a_group_only_for_its_admins(club):
    admin, other = club.admin.direct, club.another()
    await admin.send("/start")
    await club.bob.direct.send("/daily")
    await club.admin.send("/house import", file=balances(club.ann))
    preview = admin.inbox[-1]
    for chat in (other.group.id, club.bob.id, -1):
        forged = preview.button("Confirm").data.replace(str(club.group.id), str(chat))
        assert (await admin.forge(preview, forged)).pop_up
    club.group.admins.clear()
    assert "Only admins" in (await admin.click(preview, "Confirm")).text
    assert await balance(club.ann) == 1000
    club.group.admins.append(admin.wire)
    await admin.tap(preview, "Confirm")
    assert admin.inbox[-1].content.file[0] == "replaced-balances.csv"
    assert await balance(club.ann) == 77

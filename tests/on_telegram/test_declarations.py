"""A command or language that the front end has never heard of works from its declaration."""

from pathlib import Path

import pytest

from tests.support.reading import eventually

pytestmark = pytest.mark.asyncio(loop_scope="module")
SERVING = {
    "module": "tests.support.loopback_telegram.with_extras",
    "LOCALES": str(Path(__file__).with_name("locales")),
}
FILE = ("chips.csv", b"id,chips")


async def test_the_menu_usage_and_refusals_are_in_the_readers_language(club):
    menus = club.telegram.world.menus
    await eventually(lambda: len(menus) == 6)
    assert menus["default", "pt"]["picture"] == "Um extra"
    assert menus["default", ""]["picture"] == "An extra"
    ana, bob = club.member("Ana", language="pt-br"), club.bob
    assert (await ana.send("/break")).text.startswith("Uso:")
    assert (await bob.send("/break")).text.startswith("Usage:")
    await bob.send("/language pt-BR")
    assert "Esse botão" in (await bob.forge(await bob.send("/break"), "cancel:1")).text
    await club.admin.send("/house settings language pt")
    assert (await club.ann.send("/break")).text.startswith("Uso:")


async def test_a_picture_is_a_message_of_its_own_and_never_holds_buttons(club):
    ann = club.ann
    alone = await ann.send("/picture short")
    assert alone.content.photo and alone.text == "Picture\nshort"
    for count, words in ((3, "long " * 300), (5, "buttons")):
        assert (await ann.send(f"/picture {words}")).content.photo
        await eventually(lambda count=count: len(ann.inbox) == count)
        assert words.strip() in ann.inbox[-1].text and not ann.inbox[-1].content.photo
    redrawn = await ann.click(ann.inbox[-1], "Redraw")
    assert redrawn.content.photo and len(ann.inbox) == 6


async def test_a_file_comes_with_a_caption_or_a_reply_and_is_fetched_only_if_wanted(club):
    admin, telegram = club.admin, club.telegram
    await admin.direct.send("/start")
    assert "caption" in (await admin.send("/house upload")).text
    assert "Only admins" in (await club.ann.send("/house upload", file=FILE)).text
    await admin.send("/house upload", file=("large.csv", b"1" * 100))
    assert not telegram.called("getFile")
    for how in ({"file": FILE}, {"reply_to": admin.compose("", file=FILE)}):
        assert "in your private chat" in (await admin.send("/house upload", **how)).text
        assert admin.direct.inbox[-1].text == f"chips.csv\nGroup: {club.group.title}\nid,chips"
    telegram.fail_next("getFile", 400, "Bad Request: file is too big")
    assert "send it again" in (await admin.send("/house upload", file=FILE)).text


async def test_a_button_in_private_acts_on_a_group_only_for_its_admins(club):
    admin, other = club.admin.direct, club.another()
    await admin.send("/start")
    await club.bob.direct.send("/daily")
    await club.admin.send("/house upload", file=FILE)
    preview = admin.inbox[-1]
    for chat in (other.group.id, club.bob.id, -1):
        assert (await admin.forge(preview, f"adopt:{admin.id}:{chat}")).pop_up
    club.group.admins.clear()
    assert "Only admins" in (await admin.click(preview, "Adopt")).text
    club.group.admins.append(admin.wire)
    await admin.tap(preview, "Adopt")
    assert preview.latest().text.endswith(f"Adopted in {club.group.id}")
    assert admin.inbox[-1].content.file == ("undo.csv", b"1,2")

"""Playing for a Telegram group's chips from a private chat."""

import pytest

from bot.screens import private_chat, refusals
from tests.support.lounge import button, text


@pytest.fixture
async def link(lounge):
    """Ann is an admin of a busy group, and has pressed Play in private in the middle of a round."""
    in_group = lounge.ann.but(overheard=True, crowded=True, chat_name="Friends", admin=True)
    dealt = await in_group.deal("T 9 T T", bet="300")
    return (await in_group.press(dealt, "Play in private")).start_link


def in_private(member):
    return member.but(chat=member.person.user)


async def follow(member, payload):
    return await member.lounge.casino.start(member.caller(), payload)


async def test_a_round_goes_on_in_private_for_the_groups_chips_until_one_press_goes_back(
    lounge, link
):
    ann = in_private(lounge.ann)
    assert await ann.balance() == 1000  # The link has not been followed yet.
    ended = await ann.finish(await follow(ann, link))
    for screen in (ended, await ann.run("balance"), await ann.run("daily")):
        assert "Playing for the chips of Friends" in text(screen) and button(screen, "My own chips")
    assert await lounge.ann.balance() == 1800

    left = await ann.press(ended, "My own chips")
    for label in ("Deal again", "Bet 150"):
        refusal = await ann.press(ended, label)
        assert refusal.private and private_chat.OWN_CHIPS() in text(refusal)
    assert (await ann.balance(), await lounge.ann.balance()) == (1000, 1800)

    await follow(ann, (await ann.press(left, "The group's chips")).start_link)
    assert await ann.balance() == 1800


async def test_an_admin_who_types_on_in_private_is_told_whose_game_that_is(quick_lounge):
    admin = quick_lounge.admin.but(platform="telegram")
    assert private_chat.OWN_HOUSE() not in await admin.says("house log")
    assert private_chat.OWN_HOUSE() in await in_private(admin).says("house log")
    assert "👤" not in await in_private(admin).says("balance")


async def test_the_link_serves_no_one_else_and_gives_no_rights(lounge, link):
    bob, ann = in_private(lounge.bob), in_private(lounge.ann)
    assert text(await follow(bob, link)) == private_chat.NO_SUCH_LINK()
    assert text(await bob.send("private:deal")) == private_chat.ONLY_FROM_A_GROUP()
    await follow(ann, link)
    refusal = await ann.but(admin=True).facts("house give", player=ann.person, chips="5")
    assert refusal.message is refusals.NO_ADMIN_BY_LINK


async def test_after_a_day_the_first_action_only_says_that_the_link_has_lapsed(
    lounge, link, shift_clock
):
    ann = in_private(lounge.ann)
    await ann.finish(await follow(ann, link))
    shift_clock(86_401)
    assert button(await ann.run("break", time="1 year"), "Confirm")
    assert "is over, so that did nothing" in await ann.says("deal", bet="all")
    assert await ann.balance() == 1000
    assert private_chat.NO_SUCH_LINK() in text(await follow(ann, link))


async def test_a_quiet_group_is_not_offered_the_private_chat(quick_lounge):
    assert not button(await quick_lounge.ann.but(overheard=True).run("deal"), "Play in private")

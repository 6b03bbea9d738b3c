"""A busy group, and playing for its chips from a private chat."""

from functools import partial

import pytest

from tests.support.cards import stack
from tests.support.databases import tamper
from tests.support.loopback_telegram.club import balance
from tests.support.reading import eventually

pytestmark = pytest.mark.asyncio(loop_scope="module")
OFFER = "Play in private"


async def test_a_member_plays_for_the_group_in_private_and_no_one_else_can_use_the_link(club):
    admin, bob = club.admin, club.bob
    assert not (await bob.send("/deal 50")).button(OFFER)
    await stack(club.url, admin.id, partial(admin.slash, "fair"), "T 7 T T")
    club.telegram.fail_next("sendMessage", 429, "Too Many Requests", retry_after=2)
    bob.post("/help")
    await eventually(lambda: "slow down" in club.bot.log)
    link = (await admin.tap(await admin.send("/deal 50"), OFFER))["url"]
    assert "someone else" in (await bob.follow(link)).text
    assert "How to play" in (await admin.send(f"/start {link.partition('=')[2]}")).text

    private = await admin.follow(link)
    assert "Card club" in private.text and "Stake 50" in private.text
    assert (await admin.direct.click(private, "Hint")).pop_up
    result = await admin.direct.click(private, "Stand")
    assert await balance(admin) == 1050
    assert "in the group itself" in (await admin.direct.send("/house chips 5")).text

    await admin.direct.click(result, "My own chips")
    assert await balance(admin.direct) == 1000
    await admin.follow(link)
    await tamper(club.url, "UPDATE private_links SET ends = 1")
    assert "your own chips" in (await admin.direct.send("/deal 500")).text
    assert [await balance(admin), await balance(admin.direct)] == [1050, 1000]

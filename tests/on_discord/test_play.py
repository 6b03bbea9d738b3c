import hashlib
import re

from tests.support.reading import number_after, replayed
from tests.support.server import balance, finish, labels, serving


async def test_a_round_from_deal_to_deal_again(sqlite_url):
    async with serving(sqlite_url) as server:
        ann = server.ann
        dealt = await server.deal(ann, "A 9 6 T", bet=25)
        assert "**Dealer** · **9**" in dealt.text and "**ann** · **soft 17**" in dealt.text
        assert "│?  │" in dealt.text and "Stake 25 · Balance 975" in dealt.text
        assert labels(dealt) == ["Hit", "Stand", "Double", "Surrender", "Hint"]

        ended = await ann.click(dealt, "Stand")
        assert "The dealer's 19 beats 17." in ended.text and "You lost 25" in ended.text
        assert "Balance 975" in ended.text and "Win percentage 0%" in ended.text
        assert "?" not in ended.text

        again = await ann.click(ended, "Deal again")
        assert dealt.frame.message is ended.frame.message is again.frame.message
        assert "Stake 25" in again.text
        assert [len(reply.rest_calls) for reply in (dealt, ended, again)] == [1, 1, 1]


async def test_a_split_shows_the_hand_in_play_and_a_blackjack_its_exact_net(sqlite_url):
    async with serving(sqlite_url) as server:
        ann = server.ann
        natural = await server.deal(ann, "A 9 T", bet=25)
        assert "🎉" in natural.text and "You won 37.5" in natural.text
        assert "Balance 1,037.5" in natural.text

        split = await ann.click(await server.deal(ann, "8 T 8 T"), "Split")
        assert re.search(r"hand 1 · .* · in play", split.text) and "Stake 50" in split.text
        assert re.search(r"hand 2 · .* · in play", (await ann.click(split, "Stand")).text)


async def test_buttons_keep_their_rows_and_one_that_cannot_be_afforded_is_disabled(sqlite_url):
    def layout(reply):
        return [[b.label if b.enabled else f"({b.label})" for b in row] for row in reply.rows]

    async with serving(sqlite_url) as server:
        dealt = await server.deal(server.ann, "T T T T", bet=600)
        assert layout(dealt) == [["Hit", "Stand"], ["(Double)", "Surrender", "(Split)"], ["Hint"]]
        ended = await server.ann.click(dealt, "Stand")
        assert layout(ended)[2] == ["Deal again 600", "Bet 300"]


async def test_every_server_and_direct_message_has_its_own_chips(sqlite_url):
    async with serving(sqlite_url, guilds=2) as server:
        elsewhere, alone = server.discord.user("ann", guild=1), server.discord.direct(server.ann)
        await server.ann.slash("daily")
        dealt = await alone.slash("deal", bet=100)
        ended = await finish(alone, dealt)
        assert await balance(alone) == number_after("Balance", ended.text)
        assert (await balance(server.ann), await balance(elsewhere)) == (1500, 1000)
        assert "No one is ranked yet" in (await elsewhere.slash("leaderboard")).text


async def test_the_coach_and_the_receipt(sqlite_url):
    async with serving(sqlite_url) as server:
        ann = server.ann
        promised = re.search(r"[0-9a-f]{64}", (await ann.slash("fair")).text)[0]
        dealt = await server.deal(ann, "T T 6 T", bet=100)
        hint = await ann.click(dealt, "Hint")
        assert hint.ephemeral and "Best move: **Surrender**" in hint.text

        ended = await ann.click(dealt, "Stand")
        review = await ann.click(ended, "Review")
        assert review.ephemeral and "Surrender" in review.text

        history = await ann.slash("history")
        for receipt in (await ann.slash("fair"), await ann.click(history, "Receipt 1")):
            secret = re.search(r"--secret (\w+)", receipt.text)[1]
            assert hashlib.sha256(bytes.fromhex(secret)).hexdigest() == promised
            assert replayed(receipt.text)["net"] == -100


async def test_admin_commands(sqlite_url):
    async with serving(sqlite_url) as server:
        admin, ann = server.admin, server.ann
        ann.strict = False  # As if the server had shown /house to everyone.
        refused = await ann.slash("house give", player=ann, chips=500)
        assert refused.ephemeral and "Manage Server" in refused.text

        assert await admin.suggestions("house rule", "field", field="soft") == ["hit_soft_17"]
        values = await admin.suggestions("house rule", "value", field="charlie", value="")
        assert values == ["0", "5", "6", "7"]

        await admin.slash("house give", player=ann, chips=500)
        await admin.slash("house gif", outcome="push", link="https://gifs.example/tie.gif")
        ended = await finish(ann, await server.deal(ann, "T T T T"))
        assert ended.frame.payload["embeds"][0]["image"] == {"url": "https://gifs.example/tie.gif"}

        export = await admin.slash("house export")
        standings, history, *_ = (file.decode() for file in export.files.values())
        assert export.ephemeral and f"1,{ann.id},ann,1500," in standings
        assert f"admin,500,1500,{admin.id}" in history
        assert len(export.rest_calls) == 2  # The deferral comes before the upload.

        await admin.click(await admin.slash("house reset"), "Confirm")
        assert await balance(ann) == 1000


async def test_commands_are_synced_once_for_servers_only_and_without_privileged_intents(sqlite_url):
    async with serving(sqlite_url) as server:
        server.discord.reconnect()
        await server.ann.slash("help")
        assert server.discord.calls["PUT /applications/{app}/commands"] == 1
        synced = server.discord.world.commands[None]
        assert {tuple(command["integration_types"]) for command in synced} == {(0,)}
        assert server.discord.world.gateway.intents == {1}

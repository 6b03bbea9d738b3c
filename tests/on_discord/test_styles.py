import re

from tests.support.reading import eventually
from tests.support.server import finish, serving

UPLOAD = "POST /applications/{app}/emojis"


async def test_faces_are_uploaded_once_and_are_text_until_then(sqlite_url):
    async def pictured():
        return (reply := await player.slash("deal")).text.count("<:") == 4 and reply

    async with serving(sqlite_url) as server:
        discord, player = server.discord, server.discord.user("K♠️ 🎴")
        await server.deal(player, "2 9 3 Q")
        assert not discord.calls["GET /applications/{app}/emojis"]

        discord.slow_next(0.3, 0.3)
        await player.slash("style", style="faces")
        assert re.search(r"9[♠♥♦♣]\ufe0f 🎴", (await player.slash("deal")).text)
        await eventually(lambda: len(discord.world.emoji) == 53, seconds=30)
        text = (await eventually(pictured)).text
        assert "**K♠️ 🎴**" in text and re.search(r"<:9_\w+:\d+> <:card_back:\d+>", text)
        for name, key in re.findall(r"<:(\w+):(\d+)>", text):
            assert discord.world.emoji[name]["id"] == key

        del discord.world.emoji["card_back"]
        await server.bot.restart()
        await eventually(pictured)
        assert discord.calls[UPLOAD] == 53 + 1

        await server.bot.restart()
        discord.fail_next(100, 403)
        await server.unanswered(player.slash("deal"))
        await eventually(lambda: "cards to Discord was refused" in server.bot.log)
        assert "Still trying" not in server.bot.log


async def test_words_are_message_text_and_an_edit_switches_either_way(sqlite_url):
    async with serving(sqlite_url) as server:
        ann = server.discord.user("שלום")
        dealt = await server.deal(ann, "2 T 3 T 2")
        assert "**\u2068שלום\u2069**" in dealt.text

        await ann.slash("style", style="words")
        hit = await ann.click(dealt, "Hit")
        assert hit.frame.payload["content"].startswith("You drew the 2 of") and not hit.embeds

        await ann.slash("style", style="line")
        ended = await finish(ann, hit)
        assert ended.embeds and not ended.frame.payload["content"]


async def test_play_away_from_the_casinos_channel_is_private(sqlite_url):
    async with serving(sqlite_url) as server:
        ann, home = server.ann, server.discord.guild().channel["id"]
        await server.admin.slash("house settings", channel="here")
        ann.channel = 1
        dealt = await server.deal(ann, "T T T T")
        assert dealt.ephemeral and f"<#{home}>" in dealt.text
        assert (await finish(ann, dealt)).frame.message is dealt.frame.message

"""Whatever a command declares and its screen holds reaches Discord with no code of its own."""

import asyncio

import pytest

from tests.support.loopback_discord import EVERYONE, MANAGE_GUILD, MANAGE_ROLES, File, wire
from tests.support.reading import eventually
from tests.support.server import serving

EXTRAS = "tests.on_discord.bot_with_extras"
GIVE_ROLE = "PUT /guilds/{guild}/members/{user}/roles/{role}"
POST = "POST /channels/{channel}/messages"


@pytest.fixture
async def server(sqlite_url):
    async with serving(sqlite_url, module=EXTRAS) as server:
        yield server


async def test_descriptions_are_translated_and_no_language_stays_loaded(server):
    deal = next(c for c in server.discord.world.commands[None] if c["name"] == "deal")
    assert deal["description_localizations"].keys() == {"es-ES", "es-419"}
    assert deal["description_localizations"]["es-419"] == ("Reparte " * 20)[:100]
    assert not deal["name_localizations"]
    casino = deal["options"][1]["choices"][0]
    assert casino["value"] == "casino"
    assert casino["name_localizations"]["es-ES"] == "casino: seis barajas"

    assert (await server.ann.slash("languages")).text == "1"
    await server.discord.user("eva", locale="es-419").slash("balance")
    assert (await server.ann.slash("languages")).text == "2"


async def test_each_kind_of_option(server):
    discord, admin = server.discord, server.admin
    robot, role = discord.user("robot", bot=True), discord.role("Winners")
    echo = await admin.slash("house echo", text="a", player=robot, flag=True, switch=False)
    assert echo.text.splitlines() == [
        f"{{'text': 'a', 'player': Person(user={robot.id}, name='robot', is_bot=True), "
        "'flag': True, 'switch': 'false'}",
        "en-US",
    ]
    assert f"id={role.id}" in (await admin.slash("house echo", role=role)).text
    assert "id=None" in (await admin.slash("house echo", role=discord.guild().everyone)).text
    assert len(await admin.suggestions("house echo", "many", many="")) == 25
    assert await admin.suggestions("house echo", "many", many="29") == ["n29"]
    assert await admin.suggestions("language", "language", language="e") == ["en", "es"]

    huge = await admin.slash("read", file=File("huge.csv", b"", size=10**9))
    assert "too large" in huge.text and not discord.calls["GET /cdn/attachments/{id}"]
    assert (await admin.slash("read", file=File("a.csv", b"1,2"))).text == "a.csv\nb'1,2'"

    discord.world.commands[None].append({"id": "1", "type": 1, "name": "retired"})
    retired = await admin.slash("retired")
    assert retired.ephemeral and "has changed" in retired.text


async def test_pictures_files_and_text_that_is_too_long(server):
    ann = server.ann
    shown = await ann.slash("picture")
    assert shown.files == {"picture.png": b"a picture"} and len(shown.rest_calls) == 2
    assert shown.embeds[0]["image"] == {"url": "attachment://picture.png"}
    bare = await ann.click(shown, "Flip")
    assert not bare.files and "image" not in bare.embeds[0] and len(bare.rest_calls) == 1
    assert (await ann.click(bare, "Flip")).files == shown.files

    first = await ann.slash("files")
    rest = await first.until(lambda reply: "2.csv" in reply.files)
    assert [*first.files, *rest.files] == ["0.csv", "1.csv", "2.csv"]
    assert first.ephemeral and rest.ephemeral

    await ann.slash("style", style="faces")
    await eventually(lambda: len(server.discord.world.emoji) == 53, seconds=30)
    assert (await ann.slash("long")).text.count("K♠️") == 600
    await ann.slash("style", style="words")
    spoken = await ann.slash("long")
    assert len(spoken.frame.payload["content"]) > 1900 and spoken.text.count("K♠️") == 600


async def test_a_slow_answer_is_deferred_and_keeps_its_audience(server):
    ann, bob = server.ann, server.bob
    shown = await ann.slash("wait", seconds=0)
    public, placeholder, replaced, private = await asyncio.gather(
        ann.slash("wait"),
        ann.slash("wait", private=True),
        ann.click(shown, "In place"),
        bob.click(shown, "Privately"),
    )
    assert public.text == "Waited" and not public.ephemeral and len(public.rest_calls) == 2
    assert replaced.frame.message is shown.frame.message and len(replaced.rest_calls) == 2

    for first in (placeholder, private):
        answer = await first.until(lambda reply: reply.ephemeral)
        assert answer.text == "Waited" and not answer.frame.message.deleted
    await eventually(lambda: placeholder.frame.message.deleted)
    assert "Waited" not in placeholder.text and not server.discord.rejected


async def test_posts_and_the_champions_role(server):
    discord, ann, bob = server.discord, server.ann, server.bob
    ann.channel = 1
    discord.reset_next(2)  # The answer's first try, and the post's.
    await ann.slash("post")
    (post,) = await eventually(discord.posts)
    assert post.text == "News" and post.frame.payload["channel_id"] == ann.guild.channels[1]["id"]
    assert [[button.enabled for button in row] for row in post.rows] == [[True], [False]]
    assert (await bob.click(post, "On")).text == "Look"

    posts_tried = discord.calls[POST]
    discord.permit_bot(EVERYONE & ~wire.SEND_MESSAGES)
    role, high = discord.role("Champion"), discord.role("Owner", position=20)
    await ann.slash("post")
    assert (await ann.slash("crown", role=role, old=ann, new=ann)).text == "no-permission"
    await eventually(lambda: server.bot.log.count("was refused") == 2)

    discord.permit_bot(EVERYONE | MANAGE_ROLES)
    assert (await ann.slash("crown", role=high, old=ann, new=ann)).text == "too-high"
    for old, new in ((bob, ann), (ann, bob)):
        assert (await ann.slash("crown", role=role, old=old, new=new)).text == "no obstacle"
        await eventually(lambda new=new: ann.guild.holders(role) == [new.id])
    assert (discord.calls[GIVE_ROLE], discord.calls[POST]) == (4, posts_tried + 1)


async def test_moderators_are_known_by_role_even_where_only_the_commands_are_installed(sqlite_url):
    async with serving(sqlite_url, start=False, guilds=2, module=EXTRAS) as server:
        discord = server.discord
        discord.guild(1).has_bot = False
        async with server.process():
            for guild, obstacle in enumerate(("no-permission", "not-a-member")):
                role, other = (discord.role(name, guild=guild) for name in ("Mods", "Others"))
                admin = discord.user("admin", guild=guild, permissions=MANAGE_GUILD)
                await admin.slash("house settings", moderators=role)
                assert obstacle in (await admin.slash("house echo", role=role)).text

                mod = discord.user("mod", guild=guild, roles=[other, role])
                member = discord.user("member", guild=guild, roles=[other])
                mod.strict = member.strict = False  # As if the server had shown /house to them.
                assert (await mod.slash("house echo")).text.startswith("{}")
                assert "Only admins" in (await member.slash("house echo")).text
                assert "Only admins" in (await mod.slash("house export")).text

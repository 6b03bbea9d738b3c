"""Options, pictures, posts and roles, each through a command that uses it."""

from tests.support.loopback_discord import EVERYONE, MANAGE_GUILD, MANAGE_ROLES, File, wire
from tests.support.reading import eventually
from tests.support.server import finish, serving

GIVE_ROLE = "PUT /guilds/{guild}/members/{user}/roles/{role}"
POST = "POST /channels/{channel}/messages"


async def test_each_kind_of_option_and_a_picture(sqlite_url):
    async def chart():
        return (reply := await ann.slash("chart")).files and reply

    async with serving(sqlite_url) as server:
        discord, admin, ann = server.discord, server.admin, server.ann
        robot = discord.user("robot", bot=True)
        assert "bot" in (await admin.slash("house give", player=robot, chips=5)).text.lower()
        assert "robot" not in (await ann.slash("leaderboard")).text
        on, off = [await admin.slash("house settings", streak_bonus=b) for b in (True, False)]
        assert on.text != off.text
        assert await admin.suggestions("language", "language", language="e") == ["en", "es"]

        huge = await admin.slash("house import", file=File("huge.csv", b"", size=10**9))
        assert "MB" in huge.text and not discord.calls["GET /cdn/attachments/{id}"]

        discord.world.commands[None].append({"id": "1", "type": 1, "name": "retired"})
        retired = await admin.slash("retired")
        assert retired.ephemeral and "has changed" in retired.text

        shown = await eventually(chart, seconds=60)
        assert shown.files["picture.png"].startswith(b"\x89PNG") and len(shown.rest_calls) == 2
        assert shown.embeds[0]["image"] == {"url": "attachment://picture.png"}


async def test_a_podium_is_posted_and_the_champions_role_passes_on(sqlite_url):
    async def season_won_by(winner):
        await finish(winner, await server.deal(winner, "T 9 T T", bet=100))
        await admin.click(await admin.slash("house reset"), "Confirm")

    async with serving(sqlite_url) as server:
        discord, admin, ann, bob = server.discord, server.admin, server.ann, server.bob
        role, high = discord.role("Champion"), discord.role("Owner", position=20)
        admin.channel = 1
        assert "Manage Roles" in (await admin.slash("house settings", champion=role)).text
        discord.permit_bot(EVERYONE & ~wire.SEND_MESSAGES)
        await season_won_by(ann)
        await eventually(lambda: server.bot.log.count("was refused") == 2)

        discord.permit_bot(EVERYONE | MANAGE_ROLES)
        assert "above it" in (await admin.slash("house settings", champion=high)).text
        assert "cannot give" not in (await admin.slash("house settings", champion=role)).text
        for winner in (bob, ann):
            await season_won_by(winner)
            await eventually(lambda winner=winner: ann.guild.holders(role) == [winner.id])
        await eventually(lambda: len(discord.posts()) == 2)
        assert (discord.calls[GIVE_ROLE], discord.calls[POST]) == (3, 3), "no refusal is repeated"
        post = discord.posts()[0]
        assert "Season 2 is over" in post.text and "bob" in post.text and "1,100" in post.text
        assert post.frame.payload["channel_id"] == ann.guild.channels[1]["id"]
        assert "Season 3" in (await bob.click(post, "Past podiums")).text

        await admin.slash("house tournament", time="1 hour", prize=1000)
        await finish(bob, await bob.slash("tournament", bet=10))
        await admin.slash("house tournament", time="end")
        *_, post = await eventually(lambda: discord.posts()[2:])
        assert "tournament is over" in post.text and "bob" in post.text and "Prize 500" in post.text


async def test_moderators_are_known_by_role_even_where_only_the_commands_are_installed(sqlite_url):
    async with serving(sqlite_url, start=False, guilds=2) as server:
        discord = server.discord
        discord.guild(1).has_bot = False
        async with server.process():
            for guild, obstacle in enumerate(("In Server Settings", "Invite the bot itself")):
                role, other = (discord.role(name, guild=guild) for name in ("Mods", "Others"))
                admin = discord.user("admin", guild=guild, permissions=MANAGE_GUILD)
                chosen = await admin.slash("house settings", moderators=role, champion=other)
                assert obstacle in chosen.text

                mod = discord.user("mod", guild=guild, roles=[other, role])
                member = discord.user("member", guild=guild, roles=[other])
                mod.strict = member.strict = False  # As if the server had shown /house to them.
                assert "Only admins" not in (await mod.slash("house log")).text
                assert "Only admins" in (await member.slash("house log")).text
                assert "Only admins" in (await mod.slash("house export")).text

                await admin.slash("house settings", moderators=discord.guild(guild).everyone)
                assert "Only admins" in (await mod.slash("house log")).text

"""An import through the real process, from the attached file to the one that undoes it."""

from tests.support import server
from tests.support.loopback_discord import File
from tests.support.loopback_telegram import club
from tests.support.reading import eventually


async def test_on_discord(sqlite_url):
    async with server.serving(sqlite_url) as guild:
        file = File("balances.csv", f"id,chips\n'{guild.ann.id},77".encode())
        shown = await guild.admin.slash("house import", file=file)
        done = await guild.admin.click(shown, "Confirm")
        assert shown.ephemeral and done.ephemeral
        assert f"'{guild.ann.id},1000".encode() in done.files["replaced-balances.csv"]
        assert "Balance 77" in (await guild.ann.slash("balance")).text


async def test_on_telegram_it_goes_on_in_the_admins_private_chat():
    async with club.serving() as group:
        admin, private = group.admin, group.admin.direct
        await private.send("/start")
        file = ("balances.csv", f"id,chips\n{group.ann.id},77".encode())
        assert "77" not in (await admin.send("/house import", file=file)).text
        await private.click(private.inbox[-1], "Confirm")
        await eventually(lambda: private.inbox[-1].content.file)
        assert f"'{group.ann.id},1000".encode() in private.inbox[-1].content.file[1]
        assert await club.balance(group.ann) == 77

        await club.finish(group.ann, await group.ann.send("/deal 1"))
        await admin.send(f"/house player {group.ann.id}")
        await private.click(private.inbox[-1], "Receipt 1")
        await eventually(lambda: "Secret" in private.inbox[-1].text)

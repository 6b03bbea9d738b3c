import asyncio
import signal
import socket
import stat
import sys
from contextlib import suppress
from pathlib import Path

import pexpect
import pytest

from bot import frontends, running
from tests.support.command_line import bare_environment
from tests.support.databases import query, tamper
from tests.support.loopback_discord import launcher, wire
from tests.support.loopback_telegram import TOKEN, Telegram
from tests.support.ports import free_port, health
from tests.support.reading import eventually
from tests.support.server import balance, serving

REDIRECT = str(Path(launcher.__file__).with_name("redirect.py"))


@pytest.mark.parametrize(
    ("env", "cause"),
    [
        ({"DISCORD_TOKEN": ""}, "DISCORD_TOKEN"),
        ({"DYNO": "worker.1"}, "DATABASE_URL"),
        ({"DATABASE_URL": "sqlite:///no/such.db"}, "does not exist"),
        ({"DATABASE_URL": "postgres://me:hunter2@127.0.0.1:{port}/x"}, "cannot be used"),
    ],
)
async def test_a_mistake_is_one_message_and_status_2_before_any_login(sqlite_url, env, cause):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        env = {name: value.format(port=deaf.getsockname()[1]) for name, value in env.items()}
        async with serving(sqlite_url, start=False) as server:
            status, log = await server.run_to_end(**env)
    assert status == 2 and cause in log and log.count("\n") == 1 and "hunter2" not in log
    assert not server.discord.calls


async def test_a_rejected_token_is_one_message_and_status_2(sqlite_url):
    async with serving(sqlite_url, start=False) as server:
        status, log = await server.run_to_end(DISCORD_TOKEN="made-up")
        assert status == 2 and "rejected DISCORD_TOKEN" in log
        assert "made-up" not in log and "Traceback" not in log and "ERROR" not in log


async def test_a_revoked_token_stops_only_its_platform_unless_the_bot_is_starting(sqlite_url):
    port = free_port()

    async def healthy():
        return await health(port) == (200, {"ok": True, "discord": True, "telegram": True})

    async with Telegram() as telegram, serving(sqlite_url, start=False) as server:
        env = {"TELEGRAM_TOKEN": TOKEN, "TELEGRAM_API_URL": telegram.url, "PORT": str(port)}
        async with server.process(ports=[telegram.port], **env) as bot:
            await eventually(healthy)
            await telegram.user("Ann").direct.send("/daily")
            telegram.token = "another"
            telegram.interrupt_poll()
            await eventually(lambda: "ERROR bot.running: Telegram is stopped" in bot.log)
            report = {"ok": False, "discord": True, "telegram": False, "stopped": ["telegram"]}
            assert await health(port) == (503, report)
            assert await balance(server.ann) == 1000
            assert await bot.kill(signal.SIGTERM) == 0 and TOKEN not in bot.log

            with suppress(launcher.LaunchError):  # Discord may be ready first.
                await bot.start()
            await eventually(lambda: not bot.running)
            assert await bot.kill() == 2 and "twentyone: Telegram rejected" in bot.log


@pytest.mark.parametrize("hang", ["task", "loop", "thread"])
async def test_sigterm_ends_a_bot_that_hangs_in_closing(tmp_path, hang):
    assert frontends.DRAIN_SECONDS < running.STOP_SECONDS < 10
    bot = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "tests.hosting.hanging_bot", hang),
        cwd=tmp_path,
        env=bare_environment(DISCORD_TOKEN="made-up"),
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )
    try:
        assert await bot.stdout.readline() == b"serving\n"
        bot.terminate()
        _, log = await asyncio.wait_for(bot.communicate(), 10)
    finally:
        with suppress(ProcessLookupError):
            bot.kill()
    assert bot.returncode == 0 and b"has not closed" in log


async def test_sigterm_finishes_what_is_in_flight(url):
    async with serving(url) as server:
        server.discord.slow_next(0.7)
        claim = asyncio.create_task(server.ann.slash("daily"))
        await eventually(lambda: not server.discord.rest.holds)
        stops = [server.bot.kill(signal.SIGTERM), server.bot.kill(signal.SIGTERM)]
        assert await asyncio.wait_for(asyncio.gather(*stops), 10) == [0, 0]
        assert "Balance 1,500" in (await claim).text and "ERROR" not in server.bot.log


async def test_a_second_writer_on_an_sqlite_file_is_refused(sqlite_url):
    async with serving(sqlite_url) as server:
        status, log = await server.run_to_end()
        assert status == 2 and "Another twentyone is using" in log
        assert server.discord.world.gateway.identifies == 1


async def test_an_outage_at_start_is_waited_out_and_health_tells_of_it(sqlite_url):
    port = free_port()

    async def healthy():
        return await health(port) == (200, {"ok": True, "discord": True})

    async with serving(sqlite_url, start=False) as server:
        server.discord.fail_next(3, 503)
        process = server.process(PORT=str(port))
        starting = asyncio.create_task(process.start())
        try:
            assert await eventually(lambda: health(port)) == (503, {"ok": False, "discord": False})
            await starting
            await eventually(healthy)
            assert process.log.count("Still trying") == 1 and "Traceback" not in process.log
        finally:
            await process.kill()


async def test_a_bot_that_has_spent_most_of_its_logins_waits_before_the_next(sqlite_url):
    async with serving(sqlite_url, start=False) as server:
        server.discord.rest.logins_left = 10
        process = server.process()
        starting = asyncio.create_task(process.start())
        try:
            await eventually(lambda: "Waiting 360 s" in process.log)
            assert await process.kill(signal.SIGTERM) == 0
            assert server.discord.world.gateway.identifies == 0
        finally:
            await process.kill()
            await asyncio.gather(starting, return_exceptions=True)


async def test_removal_starts_the_countdown_and_an_outage_does_not(sqlite_url):
    async def removed():
        rows = await query(sqlite_url, "SELECT chat FROM communities WHERE erase_at > 0")
        return {str(chat) for (chat,) in rows}

    async with serving(sqlite_url, guilds=3) as server:
        members = [server.discord.user("ann", guild=guild) for guild in range(3)]
        for member in (*members, server.discord.direct(members[0])):
            await member.slash("daily")
        unavailable, kicked, kicked_while_down = (member.guild for member in members)
        server.discord.lose_guild(unavailable, outage=True)
        server.discord.lose_guild(kicked)
        assert await eventually(removed) == {kicked.id}

        await server.bot.kill()
        server.discord.lose_guild(kicked_while_down)
        await server.bot.start()
        await eventually(lambda: "No longer in" in server.bot.log)
        assert await removed() == {kicked.id, kicked_while_down.id}


async def test_check_prints_the_invite_and_finds_chips_that_do_not_add_up(url):
    async with serving(url) as server:
        await server.ann.slash("daily")
        await server.deal(server.ann, "T T T T")
        status, log = await server.run_to_end("check")
        assert status == 0 and "1 account, 1 in unfinished rounds. Every balance adds up" in log
        assert f"client_id={wire.APP_ID}&scope=bot+applications.commands&permissions=19456" in log
        assert "WARNING" not in log

        for table, column in (("accounts", "chips"), ("accounts", "staked"), ("ledger", "amount")):
            await tamper(url, f"UPDATE {table} SET {column} = {column} + 1")
            status, log = await server.run_to_end("check")
            assert status == 1 and "DO NOT add up" in log
            await tamper(url, f"UPDATE {table} SET {column} = {column} - 1")


async def test_the_guided_first_run(sqlite_url, tmp_path):
    saved = tmp_path / ".env"
    saved.write_bytes(b"\xef\xbb\xbf# mine\r\nDISCORD_TOKEN=\r\n")
    async with serving(sqlite_url, start=False) as server:
        arguments = [REDIRECT, str(server.discord.port), "-m", "bot"]
        terminal = pexpect.spawn(
            sys.executable, arguments, cwd=tmp_path, env=bare_environment(), encoding="utf-8"
        )
        try:
            await asyncio.to_thread(terminal.expect, "Paste the token")
            terminal.sendline(f" {wire.TOKEN} ")
            await asyncio.to_thread(terminal.expect, "Logged in")
            assert wire.TOKEN not in terminal.before and "oauth2/authorize" in terminal.before
            world = server.discord.world
            await eventually(lambda: world.gateway.connected and any(world.commands.values()))
            assert await balance(server.ann) == 1000
            terminal.sendintr()
            await asyncio.to_thread(terminal.expect, pexpect.EOF)
        finally:
            terminal.close(force=True)
        assert terminal.exitstatus == 0
    assert saved.read_text() == f"# mine\nDISCORD_TOKEN={wire.TOKEN}\n"
    assert stat.S_IMODE(saved.stat().st_mode) == 0o600

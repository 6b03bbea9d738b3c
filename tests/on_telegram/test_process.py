"""Starting, stopping and outages."""

import signal

import pytest

from tests.support import server as on_discord
from tests.support.loopback_telegram import BOT_USERNAME, TOKEN, Bot, LaunchError, Telegram
from tests.support.loopback_telegram.club import balance, serving
from tests.support.ports import free_port, health
from tests.support.reading import eventually


async def test_check_prints_the_links_or_the_cause(tmp_path):
    async def check():
        bot = Bot(telegram, ["-m", "bot", "check"], cwd=tmp_path, paced=True)
        await bot.start(ready="getMe")
        status, log = await bot.exited(), bot.log
        await bot.close()
        return status, log

    async with Telegram() as telegram:
        status, log = await check()
        assert status == 0 and f"https://t.me/{BOT_USERNAME}?startgroup" in log
        with telegram.outage():
            status, log = await check()
        assert status == 2 and "out of reach" in log and TOKEN not in log


async def test_a_rejected_or_revoked_token_is_named_but_not_shown():
    async with serving() as club:
        club.telegram.revoke_token()
        assert await club.bot.exited() == 2
        with pytest.raises(LaunchError):
            await club.bot.start()
        assert await club.bot.exited() == 2
        assert club.bot.log.count("Telegram rejected TELEGRAM_TOKEN") == 2
        assert "TELEGRAM_TOKEN was read from the environment" in club.bot.log


async def test_outages_and_a_second_poller_stop_neither_platform(sqlite_url):
    async def telegram_is(connected):
        _, report = await health(port)
        return report == {"ok": connected, "discord": True, "telegram": connected}

    port = free_port()
    async with Telegram() as telegram, on_discord.serving(sqlite_url, start=False) as server:
        telegram.methods.webhook = True
        env = {"TELEGRAM_TOKEN": TOKEN, "TELEGRAM_API_URL": telegram.url, "PORT": str(port)}
        bot = server.process(ports=[telegram.port], **env)
        with telegram.outage():
            await bot.start()
        try:
            # The same numbers on both platforms are different people in different chats.
            ann = telegram.user("Ann", id=int(server.ann.id)).direct
            await ann.send("/daily")
            await eventually(lambda: telegram_is(True))
            earlier = len(telegram.calls)
            with telegram.outage(404):
                await eventually(lambda: telegram_is(False))
                assert await on_discord.balance(server.discord.direct(server.ann)) == 1000
                await eventually(lambda: len(telegram.calls) >= earlier + 2)
            await eventually(lambda: telegram_is(True))
            telegram.fail_next("getUpdates", 409, "Conflict: terminated", times=2)
            await eventually(lambda: "Another process" in bot.log)
            assert await telegram_is(True)
            assert await balance(ann) == 1500
            assert bot.log.count("out of reach") <= 2 and bot.log.count("Another process") == 1
            telegram.revoke_token()
            await eventually(lambda: "Telegram rejected TELEGRAM_TOKEN" in bot.log)
            assert await on_discord.balance(server.discord.direct(server.ann)) == 1000
            assert "Traceback" not in bot.log and TOKEN not in bot.log
        finally:
            await bot.kill()


async def test_stopping_finishes_what_is_in_flight_and_a_round_outlives_it():
    async with serving() as club:
        ann, bot, telegram = club.ann, club.bot, club.telegram
        dealt = await club.deal(ann, "T 7 T T")
        await bot.restart()
        telegram.redeliver(dealt.update)  # Its answer may have been lost with the old process.
        await eventually(lambda: len(ann.inbox) == 4)
        assert ann.inbox[-1].text == dealt.text
        telegram.fail_next("editMessageText", 429, "Too Many Requests", retry_after=1)
        await ann.tap(dealt, "Stand")
        assert await bot.kill(signal.SIGTERM) == 0
        assert "You won" in dealt.latest().text


async def test_stopping_does_not_wait_for_a_telegram_that_hangs():
    async with serving() as club:
        with club.telegram.stalled("sendMessage"):
            club.ann.post("/daily")
            await eventually(lambda: club.telegram.called("sendMessage"))
            assert await club.bot.kill(signal.SIGTERM) == 0

"""The real catalogues, through one process that serves both platforms."""

import signal
import time
from functools import partial

from bot.commands import COMMANDS
from bot.screens import language
from bot.screens.buttons import LABELS
from bot.screens.language import Message, speaking
from engine import Move
from tests.support import cards
from tests.support.databases import query, tamper
from tests.support.loopback_telegram import TOKEN, Telegram
from tests.support.reading import eventually
from tests.support.server import serving

TRANSLATED = language.codes()[1:]
SPOKEN = ("en", "pt-BR", "es", "de")
BETS = {"tudo": 5000, "2к": 2000, "tất cả": 5000, "1,5k": 1500}


def said_in(code, message):
    with speaking(language.load(code)):
        return message()


def spoken(reply, label):
    """The languages in which the reply has a button with this label."""
    shown = [button.label for button in reply.buttons]
    return [code for code in SPOKEN if any(one.startswith(said_in(code, label)) for one in shown)]


async def language_of(url, user):
    await cards.stack(url, user.id, partial(user.slash, "fair"), "T 9 T T")
    dealt = await user.slash("deal")
    (code,) = spoken(dealt, LABELS[Move.STAND])
    await user.click(dealt, said_in(code, LABELS[Move.STAND]))
    return code


def check_discords_commands(discord):
    """The stand-in has held them to Discord's limits, and `serving` holds them to its spec."""
    assert discord.calls["PUT /applications/{app}/commands"] == 1 and not discord.rejected
    deal = next(command for command in discord.world.commands[None] if command["name"] == "deal")
    described = deal["description_localizations"]
    assert {*map(language.find, described)} == {*TRANSLATED} and "es-419" in described
    for locale, description in described.items():
        assert description == said_in(language.find(locale), COMMANDS["deal"].summary)
    assert not deal["name_localizations"]
    casino = deal["options"][1]["choices"][0]
    assert casino["name_localizations"]["de"].startswith("casino: ")


async def check_telegrams_menus(telegram):
    menus = telegram.world.menus
    await eventually(lambda: len(menus) == 3 * len(language.codes()))
    for code in TRANSLATED:
        menu = menus["default", code[:2]]
        assert menu.keys() == menus["default", ""].keys()
        assert menu["deal"] == said_in(code, COMMANDS["deal"].summary)


async def check_whose_language_is_spoken(url, admin, ana, other, others_code):
    assert await language_of(url, ana) == "pt-BR"
    assert await language_of(url, other) == others_code
    await other.slash("language", language="en")
    assert await language_of(url, other) == "en"

    join = Message("Join")
    table = await ana.slash("table")
    assert spoken(table, join) == ["pt-BR"]
    assert spoken(await other.click(table, said_in("pt-BR", join)), join) == ["pt-BR"]
    await admin.slash("house settings", language="de")
    table = await other.click(table.latest(), said_in("pt-BR", Message("Leave")))
    assert spoken(table, join) == ["de"]
    await ana.click(table, said_in("de", Message("Leave")))

    assert [await language_of(url, user) for user in (ana, other)] == ["de", "en"]
    await other.slash("language", language="auto")
    assert await language_of(url, other) == "de"
    await admin.slash("house settings", language="auto")
    assert await language_of(url, ana) == "pt-BR"


async def check_what_is_typed(url, admin, new_member):
    for number, (typed, chips) in enumerate(BETS.items()):
        user = new_member(f"bettor {number}")
        await cards.stack(url, user.id, partial(user.slash, "fair"), "T 9 T T")
        await admin.slash("house give", player=user, chips=4000)
        assert "1.500.000" in (await user.slash("deal", bet="1,500k")).text, "it asks which"
        await user.slash("deal", bet=typed)
        staked = await query(url, "SELECT staked FROM accounts WHERE user_id = $1", int(user.id))
        assert staked == [(10 * chips,)], typed
    await tamper(url, "DELETE FROM breaks")  # The other platform's.
    await user.slash("break", time="3 dias")
    ((ends,),) = await query(url, "SELECT ends FROM breaks")
    assert round((ends - time.time()) / 3600) == 72


async def test_each_player_is_understood_and_answered_in_their_language(sqlite_url):
    module, run = "tests.support.loopback_telegram.unpaced", "tests.support.counting_languages"
    async with Telegram() as telegram, serving(sqlite_url, start=False, module=module) as server:
        env = {"TELEGRAM_TOKEN": TOKEN, "TELEGRAM_API_URL": telegram.url}
        async with server.process(run, ports=[telegram.port], **env) as bot:
            discord, group = server.discord, telegram.new_group("supergroup")
            check_discords_commands(discord)
            await check_telegrams_menus(telegram)

            brazilian = partial(discord.user, locale="pt-BR")
            eva = discord.user("eva", locale="es-419")
            await check_whose_language_is_spoken(
                sqlite_url, server.admin, brazilian("Ana"), eva, "es"
            )
            await check_what_is_typed(sqlite_url, server.admin, brazilian)

            member = partial(telegram.user, chat=group)
            admin, jan = member("Admin", admin=True), member("Jan", language="de")
            brazilian = partial(member, language="pt-br")
            await check_whose_language_is_spoken(sqlite_url, admin, brazilian("Ana"), jan, "de")
            await check_what_is_typed(sqlite_url, admin, brazilian)

            assert await bot.kill(signal.SIGTERM) == 0
            assert f"Languages in memory: {len(SPOKEN)}" in bot.log
            assert "Traceback" not in bot.log and not telegram.malformed

"""In no language does anything pass a platform's limit, or get cut short to keep within it."""

import discord
import pytest

from bot.frontends.discord import render as on_discord
from bot.frontends.discord.cog import Blackjack
from bot.frontends.discord.translator import Translator
from bot.frontends.telegram import render as on_telegram
from bot.screens import coach, confirm, language, play, refusals, table
from bot.screens.language import Message, speaking
from bot.screens.model import Audience, Screen
from tests.locales import tour
from tests.support.loopback_discord import limits
from tests.support.loopback_discord.wire import ApiError

in_each_language = pytest.mark.parametrize("code", language.codes())
GROUP = -1001234567890


def discord_problems(screen):
    message = on_discord.payload(screen, faces={})
    try:
        limits.check_message(message | {"flags": 0})
    except ApiError as error:
        yield f"Discord refuses it: {error}"
    if screen.style == "words" and message["embeds"]:
        yield "it passes the 2,000 characters of Discord's plain text"
    if any(len(embed["description"]) >= 4096 for embed in message["embeds"]):
        yield "it is cut short at the 4,096 characters of Discord's embed"


def telegram_problems(screen, pressed):
    if "\n…\n" in on_telegram.message(screen, GROUP)["text"]:
        yield "it is cut short at Telegram's 4,096 characters"
    if screen.draw and not screen.buttons and not on_telegram.fits_a_caption(screen):
        yield "it passes the 1,024 characters of Telegram's caption"
    pops_up = screen.brief and (pressed or screen.audience is Audience.SECRET)
    if pops_up and not on_telegram.pop_up(screen, screen.brief):
        yield f"its pop-up passes Telegram's 200 characters: {screen.brief}"
    if any(len(button.press.data.encode()) > 64 for row in screen.buttons for button in row):
        yield "a button's data passes Telegram's 64 bytes"


@in_each_language
def test_every_screen_fits(code):
    problems = {}
    for stop in tour.chat_stops():
        screen = stop.screen(code)
        for problem in (*discord_problems(screen), *telegram_problems(screen, stop.pressed)):
            problems[f"{stop.cause}: {problem}"] = tour.printed(screen)[:300]
    assert problems == {}


@in_each_language
def test_whatever_can_refuse_a_press_fits_a_pop_up(code):
    modules = (refusals, play, table, coach, confirm)
    messages = [m for module in modules for m in vars(module).values() if type(m) is Message]
    with speaking(language.load(code)):
        lines = [tour.with_samples([message.english]) for message in messages]
    assert [line for line in lines if not on_telegram.pop_up(Screen("", []), [line])] == []


@in_each_language
def test_every_description_and_choice_fits(code):
    """Discord takes 100 characters, and so Telegram's menu, which takes 256, is safe too."""
    lines = [f"{value}: {line}" if value else line for _, value, line in tour.descriptions(code)]
    assert [line for line in lines if not 0 < len(line) <= 100] == []


async def test_discord_takes_the_commands_with_every_translation():
    tree = discord.app_commands.CommandTree(discord.Client(intents=discord.Intents.none()))
    await Blackjack(tree, answers=None).cog_load()
    translator = Translator()
    commands = [await one.get_translated_payload(tree, translator) for one in tree.get_commands()]
    limits.check_commands(commands)
    described = commands[0].get("description_localizations", {})
    assert {language.find(locale) for locale in described} <= set(language.codes())
    assert bool(described) == (len(language.codes()) > 1)

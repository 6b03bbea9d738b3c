"""Choosing a language, and which one an answer is in."""

import pytest

from bot.commands.preferences import suggest_languages
from bot.frontends.telegram import render
from tests.support.lounge import text


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("English", "en"),
        ("Bahasa Indonesia", "id"),
        ("espanol", "es"),
        ("РУССКИЙ", "ru"),
        ("Português", "pt-BR"),
    ],
)
async def test_a_language_is_found_by_its_own_name(quick_lounge, typed, code):
    await quick_lounge.ann.run("language", language=typed)
    assert (await quick_lounge.ann.account()).language == code
    assert code in suggest_languages(typed.split()[-1][:3], {})


async def test_what_many_read_is_all_in_the_communitys_language(quick_lounge):
    ann, bob, admin = quick_lounge.ann, quick_lounge.bob, quick_lounge.admin
    await admin.run("house settings", language="en")
    await admin.run("house tournament", time="1 day")
    await bob.run("language", language="ru")
    assert "Entry is free" in text(await bob.run("tournament"))
    joined = await bob.press(await ann.run("table"), "Join")
    assert "within" in render.message(joined, -1)["text"] and not joined.brief[0].isascii()

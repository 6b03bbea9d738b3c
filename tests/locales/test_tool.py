"""`make locales`, and how the game reads what it writes."""

import gettext

import pytest
from babel.messages import Catalog

from bot.screens import language
from bot.screens.language import Language, _, plural, speaking
from tools import locales


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(language, "LOCALES", tmp_path)
    return tmp_path


def template(*messages):
    made = Catalog()
    for message in messages:
        made.add(message, locations=[("bot/screens/play.py", 7)])
    return made


def written(folder, code, text):
    (path := folder / f"{code}.po").write_text(text, encoding="utf-8")
    return locales.read(path)


def test_refreshing_keeps_translations_and_guesses_none(folder):
    text = locales.refreshed("es", template("Hit", "You won.", "Gone"))
    assert locales.MODEL_MADE in text and "#: bot/screens/play.py\n" in text
    assert "Date" not in text and "Translator" not in text
    old = written(folder, "es", text.replace('msgstr ""\n', 'msgstr "Sí"\n').replace("Sí", "", 1))
    text = locales.refreshed("es", new := template("Hit", "You won!"), old)
    assert "Gone" not in text and "fuzzy" not in text
    refreshed = written(folder, "es", text)
    assert refreshed["Hit"].string == "Sí" and locales.untranslated(refreshed) == ["You won!"]
    assert locales.refreshed("es", new, refreshed) == text


@pytest.mark.parametrize(
    ("code", "expected"),
    [("es", "10111"), ("pt-BR", "00111"), ("ru", "20120"), ("pl", "20122"), ("vi", "00000")],
)
def test_a_new_catalogue_has_the_plurals_of_its_language(folder, code, expected):
    text = locales.refreshed(code, template("Hit"))
    form_for = gettext.c2py(written(folder, code, text).plural_expr)
    assert "".join(str(form_for(count)) for count in (0, 1, 2, 5, 21)) == expected
    assert (locales.MODEL_MADE in text) == (code != "pl")


def test_a_fuzzy_or_empty_entry_is_shown_in_english(folder):
    text = locales.refreshed("de", template("Stand", ("{count} chip", "{count} chips")))
    text += '\nmsgid "Hit"\nmsgstr "Karte"\n\n#, fuzzy\nmsgid "Split"\nmsgstr "Teilen"\n'
    written(folder, "de", text)
    with speaking(Language("de")):
        assert [_("Hit"), _("Split"), _("Stand")] == ["Karte", "Split", "Stand"]
        assert plural("{count} chip", "{count} chips", 1000) == "1.000 chips"

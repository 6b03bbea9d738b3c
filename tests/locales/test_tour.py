"""The tour is whole, and shows no English in a made-up language."""

import re

import pytest
from babel.messages import pofile

from bot.casino.registry import BUTTONS
from bot.commands import COMMANDS
from bot.screens import language, markup, refusals
from bot.screens.model import Block
from bot.screens.rules import RULE_FIELDS
from engine import PRESETS, Hand
from tests.locales import tour
from tools import locales

# It passes for Greek, so that dates and the names of languages have no Latin letters either.
PSEUDO = "el"
_TO_GREEK = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "αβψδεφγηιξκλμνοπϙρστθωςχυζΑΒΨΔΕΦΓΗΙΞΚΛΜΝΟΠϘΡΣΤΘΩΣΧΥΖ",
)
_KEPT_BY_TRANSLATORS = re.compile(r"({[^}]*}|`[^`]*`|/[a-z]+)")
# Links, commands, ranks, the letters in the chart's picture, and names. The lounge's is Test.
_NOT_WORDS = re.compile(r"https://\S+|/[a-z]+|\b([AJQK]|[HSDPR][hsp]?|UTC|Discord|Telegram|Test)\b")


def in_pseudo(english):
    pieces = _KEPT_BY_TRANSLATORS.split(english)
    return "".join(p if n % 2 else p.translate(_TO_GREEK) for n, p in enumerate(pieces))


@pytest.fixture
def pseudo(tmp_path, monkeypatch):
    tour.recorded()  # With the real languages.
    catalogue = locales.extract()
    for entry in filter(lambda entry: entry.id, catalogue):
        forms = tuple(map(in_pseudo, locales.forms(entry.id)))
        entry.string = forms if entry.pluralizable else forms[0]
    with (tmp_path / f"{PSEUDO}.po").open("wb") as file:
        pofile.write_po(file, catalogue)
    real_codes = language.codes()
    monkeypatch.setattr(language, "LOCALES", tmp_path)
    monkeypatch.setattr(language, "codes", lambda: (*real_codes, PSEUDO))
    language.find.cache_clear()
    yield
    language.find.cache_clear()


def typed_words():
    """Names that people type, which are English in every language."""
    options = [option for command in COMMANDS.values() for option in command.options]
    choices = [choice for option in options for choice in option.choices]
    return {*PRESETS, *RULE_FIELDS, *language.codes(), "auto", *choices, *(o.name for o in options)}


def english_in(text):
    shown = " ".join(piece for kind, piece in markup.spans(text) if kind in ("plain", "bold"))
    return set(re.findall(r"[A-Za-z][A-Za-z_-]*", _NOT_WORDS.sub("", shown)))


def test_the_tour_plays_every_command_and_button():
    played = tour.recorded()
    assert set(COMMANDS) - played.commands == set(), "add these to tests/locales/route.py"
    assert set(BUTTONS) - played.verbs == set(), "add these to tests/locales/route.py"
    faults = [s.cause for s in played.stops if getattr(s.facts, "message", 0) is refusals.FAULT]
    assert faults == []


def test_no_english_is_left_in_a_made_up_language(pseudo):
    shown = [(where, line) for where, _, line in tour.descriptions(PSEUDO)]
    for stop in tour.chat_stops() + tour.terminal_stops():
        screen = stop.screen(PSEUDO)
        parts = [part for part in screen.parts if not isinstance(part, Block | Hand)]
        labels = [button.label for row in screen.buttons for button in row]
        shown += [(stop.cause, text) for text in (screen.title, *parts, *labels, *screen.brief)]
    own_names = " ".join(map(language.own_name, language.codes()))  # These are never translated.
    allowed = typed_words() | english_in(own_names)
    found = {word: (where, text) for where, text in shown for word in english_in(text) - allowed}
    assert found == {}
    assert english_in("**Hit** `hit` /deal K♤ 5 chips") == {"Hit", "chips"}


def test_the_tour_can_be_printed(monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["tour", "en"])
    tour.main()
    screens, _, others = capsys.readouterr().out.partition("=== other messages")
    assert "[ Hit ] [ Stand ]" in screens and refusals.BUSY.english in others
    assert "{" not in screens + others

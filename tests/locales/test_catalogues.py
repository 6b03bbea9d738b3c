"""Each catalogue in bot/locales against the messages in the code."""

import re
from collections import Counter
from functools import cache
from string import Formatter

import pytest

from bot.casino.parsing import means
from bot.frontends.console import answers
from bot.screens import language, terminal
from bot.screens.language import speaking
from bot.screens.parsing import NO, YES
from engine import Move
from tools import locales
from tools.locales import forms

template = cache(locales.extract)
in_each_language = pytest.mark.parametrize("code", language.codes()[1:])


@cache
def catalogue(code):
    return locales.read(language.LOCALES / f"{code}.po")


def placeholders(text):
    return {field[1:] for field in Formatter().parse(text) if field[1] is not None}


def marks(text):
    """What must come through a translation unchanged."""
    typed = re.findall(r"`[^`]*`|(?<![\w/}])/[a-z]+", text, re.ASCII)
    return Counter(typed) + Counter({"**": text.count("**"), "`": text.count("`")})


def differences(entry, singular):
    """`singular` is the index of the form that is used for 1 alone, which may spell it out."""
    english = forms(entry.id)[-1]
    for index, form in enumerate(forms(entry.string)):
        spared = placeholders("{count}") if entry.pluralizable and index == singular else set()
        if form and placeholders(form) | spared != placeholders(english) | spared:
            yield f"placeholders differ: {english!r} became {form!r}"
        if form and marks(form) != marks(english):
            yield f"marks or commands differ: {english!r} became {form!r}"


def test_the_nine_languages_are_shipped():
    assert set(locales.SHIPPED) <= set(language.codes())


@in_each_language
def test_no_message_is_missing_or_stale(code):
    wanted, held = ({e.id for e in each if e.id} for each in (template(), catalogue(code)))
    assert wanted - held == set(), "missing: run make locales, and translate these"
    assert held - wanted == set() and not catalogue(code).obsolete, "stale: run make locales"


@in_each_language
def test_no_message_is_empty_or_fuzzy(code):
    assert locales.untranslated(catalogue(code)) == []


@in_each_language
def test_placeholders_marks_and_commands_are_those_of_the_english(code):
    form_for = language.load(code).catalogue.plural
    # Russian says 21 with the form for 1, so there it must show the number.
    singular = form_for(1) if all(form_for(n) != form_for(1) for n in range(2, 200)) else None
    entries = [entry for entry in catalogue(code) if entry.id]
    assert [found for entry in entries for found in differences(entry, singular)] == []


@in_each_language
def test_the_words_that_the_terminal_asks_for_mean_what_it_says(code):
    offered = [
        *((words, answers.MOVES, move) for move, words in terminal.MOVES.items()),
        *((YES, answers.MOVES, Move.HIT), (NO, answers.MOVES, Move.STAND)),
        *((YES, answers.INSURANCE, Move.INSURE), (NO, answers.INSURANCE, Move.DECLINE)),
        *((words, answers.BETWEEN_ROUNDS, m) for words, m in answers.BETWEEN_ROUNDS.items()),
        (terminal.QUIT, answers.MOVES, "quit"),
    ]
    with speaking(reader := language.load(code)):
        for words, known, meant in offered:
            first = words().partition(",")[0]
            assert answers.meaning(first, known) == meant, f"{first!r} has another meaning"
        assert not any(means(word, NO, reader) for word in YES().split(","))


def test_the_check_notices_each_kind_of_difference():
    entry = template().get("You have an unfinished round here. /deal brings it back.").clone()
    for wrong in ("/dar", "/deal {bet}", "**/deal**", "`/deal`"):
        entry.string = wrong
        assert list(differences(entry, singular=0))
    entry.string = "Usa /deal, y/o espera."
    assert not list(differences(entry, singular=0))

"""Typed words, matched whatever their case, accents or script of digits."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from functools import cache, lru_cache
from typing import TypeVar

from bot.screens import parsing as say
from bot.screens.language import Language, Message
from bot.screens.notice import Refusal

Meaning = TypeVar("Meaning")

_LOOKALIKES = str.maketrans("ıđ−–‐’‘ʼ٬٫。،、٪", "id---''''..,,%")
# Understood in every language, since a chat's members do not all share one.
_EVERYWHERE = {
    say.ALL: "todo, tudo, tout, alles, все, hepsi, semua, tất cả",
    say.THOUSAND: "к",
}


def plain(text: str) -> str:
    """Lower case, with 0 to 9 for digits, single spaces, and no accents or invisible marks."""
    if not text.isascii():
        text = "".join(map(_plain_character, text))
    return " ".join(text.lower().split())


@lru_cache(maxsize=1024)
def _plain_character(character: str) -> str:
    kind = unicodedata.category(character)
    if kind == "Nd":
        return str(unicodedata.decimal(character))
    if kind == "No":  # Normalising would turn 10³ into 103.
        return character
    parts = unicodedata.normalize("NFKD", character).casefold().translate(_LOOKALIKES)
    return "".join(part for part in parts if unicodedata.category(part) not in ("Mn", "Cf"))


def squeezed(text: str) -> str:
    """The same for "all in", "all-in" and "allin"."""
    return re.sub("[ _-]", "", text)


@cache
def listed(words: Message, language: Language) -> frozenset[str]:
    """The plain words of a list, in English and in the language."""
    lists = words.english, language.catalogue.gettext(words.english), _EVERYWHERE.get(words, "")
    return frozenset(word.strip(" .") for word in plain(",".join(lists)).split(",")) - {""}


def meanings(lists: Mapping[Message, Meaning], language: Language) -> dict[str, set[Meaning]]:
    """What each word can mean. A Turkish "b" is a thousand, and an English one a billion."""
    found: dict[str, set[Meaning]] = {}
    for words, meaning in lists.items():
        for word in listed(words, language):
            found.setdefault(word, set()).add(meaning)
    return found


def means(text: str, words: Message, language: Language) -> bool:
    """Whether the text is in a list of words, such as YES."""
    return squeezed(plain(text)).rstrip(".!") in map(squeezed, listed(words, language))


def switch(text: str, language: Language) -> bool:
    on = means(text, say.YES, language) or means(text, say.ON, language)
    off = means(text, say.NO, language) or means(text, say.OFF, language)
    if on == off:
        raise Refusal(say.NOT_A_SWITCH)
    return on


def one_of(text: str, choices: Collection[str]) -> str:
    """A choice however it is spaced, as in winrate, or with other words, as in card art."""
    typed = re.split("[ _,-]", plain(text))
    for spellings in (["".join(typed)], typed):
        named = [choice for choice in choices if squeezed(plain(choice)) in spellings]
        if len(named) == 1:
            return named[0]
    if near := get_close_matches("".join(typed), choices, n=1, cutoff=0.8):  # As in "practise".
        return near[0]
    raise Refusal(say.NOT_A_CHOICE, choices=", ".join(choices))

"""The words after a command, as people type them, sorted into the command's options."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from bot.casino import Person
from bot.casino.catalogue import COMMANDS, Option
from bot.frontends.telegram.menu import choices

_LONGEST_CHOICE = 3  # In words.
_GOES_WITH_AN_AMOUNT = ("k", "m", "b", "chip", "chips", "in")
_USER_ID = re.compile(r"[1-9][0-9]{0,15}")
_USERNAME = re.compile(r"@\w+")


def read(
    name: str, text: str, mentioned: Person | None = None, replied_to: Person | None = None
) -> dict[str, object] | None:
    """None if words are missing or left over. A player is a Person, or an @username to look up."""
    options = COMMANDS[name].options
    texts = [option for option in options if option.kind == "text"]
    words, found = _words(text, texts), dict[str, object]()
    for option in options:
        if option.kind == "flag":
            found[option.name] = _take_choice(words, [option.name]) and True
        elif option.kind == "player":
            may_be_amount = bool(texts and replied_to)
            found[option.name] = mentioned or _take_player(words, may_be_amount) or replied_to
            mentioned = None
    if len(texts) == 1:
        label = len(words) > 1 and words[0].lower() == texts[0].name
        found[texts[0].name], words = " ".join(words[label:]), []
    else:
        words = _sort_out(words, texts, found)
    if words or mentioned or any(one.required and not found.get(one.name) for one in options):
        return None
    return {option: value for option, value in found.items() if value}


def _words(text: str, options: Sequence[Option]) -> list[str]:
    """Discord's bet:50 and the command line's decks=2 are each two words."""
    labels = {label for option in options for label in (option.name, *choices(option))}
    words: list[str] = []
    for word in text.split():
        label, *value = re.split("[:=]", word, maxsplit=1)
        words += filter(None, [label, *value]) if label.lower() in labels else [word]
    return words


def _take_player(words: list[str], may_be_amount: bool) -> Person | str | None:
    for place, word in enumerate(words):
        if _USERNAME.fullmatch(word):
            return words.pop(place)
    if not (words and _USER_ID.fullmatch(words[0])):
        return None
    # In a reply, 500 and 1 000 are amounts, but 123456789 500 names someone else.
    if may_be_amount and (len(words[0]) <= 3 or not re.search(r"\d", "".join(words[1:]))):
        return None
    return Person(int(words.pop(0)), "")


def _take_choice(words: list[str], offered: Sequence[str]) -> str | None:
    wanted = {_letters(choice): choice for choice in offered}
    for length in range(_LONGEST_CHOICE, 0, -1):
        for start in range(len(words) - length + 1):
            if choice := wanted.get(_letters("".join(words[start : start + length]))):
                del words[start : start + length]
                return choice
    return None


def _take_misspelt(words: list[str], offered: Sequence[str]) -> str | None:
    """As typed, so that its refusal lists the choices and does not call it a bad number."""
    for place, word in enumerate(words):
        if get_close_matches(word.lower(), offered, cutoff=0.7):
            return words.pop(place)
    return None


def _letters(text: str) -> str:
    return re.sub("[-_]", "", text.lower())


def _sort_out(words: list[str], options: Sequence[Option], found: dict[str, object]) -> list[str]:
    """Fill options by choice, then by label, then in order. Returns what is left over."""
    for option in options:
        offered = list(choices(option))
        if choice := _take_choice(words, offered) or _take_misspelt(words, offered):
            found[option.name] = choice
            words = [word for word in words if word.lower() != option.name]
    unfilled = [option for option in options if option.name not in found]
    names = [option.name for option in unfilled]
    labelled = any(word.lower() in names for word in words)
    one_amount = labelled or sum(not choices(option) for option in unfilled) == 1
    values, unlabelled = _values(words, one_amount), []
    while values:
        value = values.pop(0)
        if value.lower() not in names:
            unlabelled.append(value)
        elif not values:
            return [value]
        else:
            names.remove(value.lower())
            found[value.lower()] = values.pop(0)
    found.update(zip(names, unlabelled, strict=False))
    return unlabelled[len(names) :]


def _values(words: list[str], one_amount: bool) -> list[str]:
    """Join the words of each amount. Where two could be meant, 500 300 is two and 2 000 is one."""
    thousands = r"\d{3}" if one_amount else r"0\d\d"
    values: list[str] = []
    for word in words:
        if (
            values
            and re.fullmatch(thousands, word)
            and re.fullmatch(r"\d{1,3}(,\d{3})*", values[-1])
        ):
            values[-1] += f",{word}"
        elif values and word.lower() in _GOES_WITH_AN_AMOUNT:
            values[-1] += f" {word}"
        else:
            values.append(word)
    return values

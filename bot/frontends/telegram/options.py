"""The words after a command, as people type them, sorted into the command's options."""

import re
from collections.abc import Collection, Sequence
from difflib import get_close_matches

from bot.casino.caller import Person
from bot.casino.registry import Option

_LONGEST_NAME = 3  # Of a choice or an option, in words.
_MOST_IN_ORDER = 3  # With more options than this, no one could know their order.
_USER_ID = re.compile(r"[1-9][0-9]{0,15}")
_USERNAME = re.compile(r"@\w+")
_COUNT_AND_UNIT = re.compile(r"[\d.,]+ ?[^\W\d]")


def choices(option: Option) -> Collection[str]:
    """The names that an option takes. A suggestion such as 1 day is only an example."""
    if not option.suggest:
        return option.choices
    return [value for value in option.suggest("", {}) if not value[0].isdigit()]


def read(
    options: Sequence[Option],
    text: str,
    mentioned: Person | None = None,
    replied_to: Person | None = None,
) -> dict[str, object] | None:
    """None if words are missing or left over.

    A player is a Person, or an @username to look up. A file is not among the words.
    """
    typed = [option for option in options if option.kind in ("text", "switch", "role")]
    words, found = _words(text, options), dict[str, object]()
    if "everyone" in map(str.lower, words):  # Then a reply is not meant to name anyone.
        replied_to = None
    for option in options:
        if option.kind == "flag":
            found[option.name] = _take_flag(words, option.name)
        elif option.kind == "player":
            _take_flag(words, option.name)
            may_be_amount = bool(typed and replied_to)
            found[option.name] = mentioned or _take_player(words, may_be_amount) or replied_to
            mentioned = None
    if len(typed) == 1:
        labelled = len(words) > 1 and words[0].lower() == typed[0].name
        found[typed[0].name] = " ".join(words[labelled:])
    elif (values := _sort_out(words, typed)) is not None:
        found |= values
    else:
        return None
    missing = (one.required and one.kind != "file" and not found.get(one.name) for one in options)
    if mentioned or any(missing):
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


def _take_flag(words: list[str], name: str) -> bool:
    count = len(words)
    words[:] = [word for word in words if word.lower() != name]
    return len(words) < count


def _take_player(words: list[str], may_be_amount: bool) -> Person | str | None:
    for place, word in enumerate(words):
        if _USERNAME.fullmatch(word):
            return words.pop(place)
    if not (words and _USER_ID.fullmatch(words[0])):
        return None
    # In a reply, 500 and 1 000 are amounts, but 123456789 500 names someone else.
    if may_be_amount and (len(words[0]) <= 3 or not re.search(r"\d", "".join(words[1:]))):
        return None
    return Person(user=int(words.pop(0)), name="")


def _sort_out(words: list[str], options: Sequence[Option]) -> dict[str, str] | None:
    """A value goes to the option named before it, else to one that offers it, else to the next."""
    found: dict[str, str] = {}
    by_name = {option.name: option for option in options}
    while words:
        unfilled = [option for option in options if option.name not in found]
        label = _take_name(words, by_name)
        in_order = _next_in_order(unfilled) if len(options) <= _MOST_IN_ORDER else None
        option = by_name[label] if label else _offering(words, unfilled) or in_order
        if option is None or option.name in found or not words:
            return None
        others = [other for other in unfilled if other is not option]
        if choice := _take_name(words, choices(option)):
            found[option.name] = choice
        elif _offering(words, [option]):
            found[option.name] = words.pop(0)  # Misspelt, so its refusal will list the choices.
        else:
            alone = bool(label) or all(map(choices, others))
            found[option.name] = _take_value(words, option, others, by_name, alone)
    return found


def _next_in_order(unfilled: Sequence[Option]) -> Option | None:
    in_order = (option for option in unfilled if option.kind == "text")
    return min(in_order, key=lambda one: not one.required and bool(choices(one)), default=None)


def _offering(words: list[str], options: Sequence[Option]) -> Option | None:
    """The option with a choice that these words begin with, if only nearly."""
    exactly = (one for one in options if _take_name(list(words), choices(one)))
    nearly = (one for one in options if get_close_matches(words[0].lower(), choices(one), 1, 0.7))
    return next(exactly, None) or next(nearly, None)


def _take_name(words: list[str], names: Collection[str]) -> str | None:
    """Take one of these names from the front, however it is spaced."""
    wanted = {_letters(name): name for name in names}
    for length in range(_LONGEST_NAME, 0, -1):
        if name := wanted.get(_letters("".join(words[:length]))):
            del words[:length]
            return name
    return None


def _letters(text: str) -> str:
    return re.sub("[-_ ]", "", text.lower())


def _take_value(
    words: list[str], option: Option, others: Sequence[Option], labels: Collection[str], alone: bool
) -> str:
    """Take the words of one value, such as 2 000 chips, all in, or 1 day 12 hours."""
    # Where two amounts could be meant, 500 300 is two and 2 000 is one.
    thousands = r"\d{3}" if alone else r"0\d\d"
    value = words.pop(0)
    while words and not _take_name(list(words), labels) and not _offering(words, others):
        is_word = not re.search(r"\d", words[0])
        is_group = re.fullmatch(thousands, words[0]) and re.fullmatch(r"\d{1,3}( \d{3})*", value)
        is_more_time = option.name == "time" and _COUNT_AND_UNIT.match(" ".join(words[:2]))
        if not (is_word or is_group or (is_more_time and not _take_name(words[1:], labels))):
            break
        value += f" {words.pop(0)}"
    return value

"""The reader's language, and the gettext calls that every sentence goes through.

A message is a whole sentence with named placeholders. It may use the marks listed in markup.py.
"""

import gettext
import io
import re
from contextvars import ContextVar
from decimal import Decimal
from functools import cache, cached_property, lru_cache
from pathlib import Path

from babel import Locale, localedata
from babel.numbers import format_decimal

from engine.people import TENTHS

LOCALES = Path(__file__).parents[1] / "locales"
_UNUSED_LOCALE_DATA = {
    *("unit_patterns", "unit_display_names", "compound_unit_patterns", "date_fields"),
    *("currency_names", "currency_names_plural", "currency_symbols", "time_zones", "meta_zones"),
    *("interval_formats", "datetime_skeletons", "compact_currency_formats"),
}


class Language:
    """One language's catalogue and its way with numbers. `load` makes each one once."""

    def __init__(self, code: str) -> None:
        self.code = code
        self.catalogue = gettext.NullTranslations() if code == "en" else _read_catalogue(code)

    @cached_property
    def locale(self) -> Locale:
        """Babel keeps all that it loads. Most of it is units and the like that no screen shows."""
        locale = Locale.parse(self.code, sep="-")
        for name in (str(locale), locale.language, "root"):
            data = localedata.load(name)
            for part in data.keys() & _UNUSED_LOCALE_DATA:
                data[part] = {k: v for k, v in data[part].items() if "duration-" in str(k)}
        return locale


def _read_catalogue(code: str) -> gettext.NullTranslations:
    """Compiled in memory, so that there is no build step to forget."""
    from babel.messages import mofile, pofile

    with (LOCALES / f"{code}.po").open("rb") as file:
        catalogue = pofile.read_po(file)
    for entry in catalogue:
        if entry.pluralizable and not all(entry.string or [""]):
            entry.flags.add("fuzzy")  # Left out whole, so that English supplies every form.
    mofile.write_mo(compiled := io.BytesIO(), catalogue)
    return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))


load = cache(Language)
ENGLISH = load("en")
_current = ContextVar("language", default=ENGLISH)
current = _current.get


@cache
def codes() -> tuple[str, ...]:
    return ("en", *sorted(file.stem for file in LOCALES.glob("*.po")))


@lru_cache(maxsize=256)
def find(code: str) -> str:
    """The code of the language that serves one such as es-419, pt or de_AT.UTF-8, or else ""."""
    parts = re.split(r"[-_.@ ]", code.strip().lower())
    exact = (known for known in codes() if known.lower().split("-") == parts[:2])
    related = (known for known in codes() if known.partition("-")[0] == parts[0])
    return next(exact, "") or next(related, "")


@cache
def own_name(code: str) -> str:
    """From the head of its catalogue, so that listing the languages loads none of them."""
    if code == ENGLISH.code:
        return "English"
    with (LOCALES / f"{code}.po").open(encoding="utf-8") as file:
        header = re.search(r'"Language-Team: ([^<\\]+)', file.read(2000))
    return header[1].strip() if header else code


def serving(code: str) -> Language:
    return load(find(code) or "en")


class speaking:
    """`with speaking(language):` makes it the language of every message inside."""

    __slots__ = ("_language", "_token")

    def __init__(self, language: Language) -> None:
        self._language = language

    def __enter__(self) -> None:
        self._token = _current.set(self._language)

    def __exit__(self, *_: object) -> None:
        _current.reset(self._token)


class Chips(int):
    """An amount in tenths of a chip, which a message shows as 37.5."""

    __slots__ = ()

    def __format__(self, _: str) -> str:
        return _decimal(int(self), TENTHS, current())


def number(whole: int) -> str:
    return _decimal(whole, 1, current())


@lru_cache(maxsize=2048)
def _decimal(units: int, in_one: int, language: Language) -> str:
    return format_decimal(Decimal(units) / in_one, locale=language.locale)


def _(message: str, /, **facts: object) -> str:
    translated = current().catalogue.gettext(message)
    return _filled(translated, facts) if facts else translated


def plural(one: str, many: str, /, count: int, **facts: object) -> str:
    """The form that suits `count`, which the message shows as {count}."""
    whole, tenths = divmod(abs(count), TENTHS if isinstance(count, Chips) else 1)
    # gettext counts only in whole numbers. A fraction takes the form that 2 does.
    form = current().catalogue.ngettext(one, many, 2 if tenths else whole)
    return _filled(form, facts | {"count": count})


def _filled(message: str, facts: dict[str, object]) -> str:
    for name, fact in facts.items():
        if type(fact) is int:
            facts[name] = number(fact)
    return message.format_map(facts)


class Message:
    """A sentence that is declared now, and translated when it is shown."""

    def __init__(self, english: str) -> None:
        self.english = english

    def __call__(self, **facts: object) -> str:
        return _(self.english, **facts)

    def __format__(self, _: str) -> str:
        return self()

    def __repr__(self) -> str:
        return f"Message({self.english!r})"


class Plural(Message):
    """A Message whose form depends on the fact named `count`."""

    def __init__(self, one: str, many: str) -> None:
        super().__init__(one)
        self._many = many

    def __call__(self, **facts: object) -> str:
        count = facts.pop("count")
        assert isinstance(count, int)
        return plural(self.english, self._many, count, **facts)

import pytest
from babel.messages import Catalog, pofile

from bot.screens import language
from bot.screens import parsing as say

WORDS = {
    "tr": {
        say.HALF: "yarım, yarısı",
        say.YES: "evet, e",
        say.NO: "hayır, h",
        say.OFF: "kapalı",
        say.THOUSAND: "bin, b",
        say.CHIPS: "çip",
        say.MINUTES: "dakika, dk, d",
        say.DAYS: "gün",
        say.MONTHS: "ay",
        say.YEARS: "yıl",
        say.ONE: "bir",
        say.AND: "ve",
    },
    "ru": {
        say.HALF: "половина",
        say.THOUSAND: "тыс., тысяч",
        say.CHIPS: "фишек",
        say.MINUTES: "м, мин, минут",
        say.HOURS: "ч, часа",
        say.DAYS: "дн., дня, дней",
        say.WEEKS: "неделя, неделю",
        say.AND: "и",
    },
    "id": {say.BILLION: "miliar, m", say.DAYS: "hari, h", say.HOURS: "jam", say.ONE: "satu, se"},
    "es": {say.AND: "y", say.DAYS: "día, días", say.YEARS: "año, años", say.ONE: "un, una"},
}


@pytest.fixture(scope="session")
def languages(tmp_path_factory):
    """English, and a few words of four more, so that no test depends on a translator's choices."""
    folder = tmp_path_factory.mktemp("locales")
    for code, lists in WORDS.items():
        catalogue = Catalog(locale=code, fuzzy=False)
        for message, words in lists.items():
            catalogue.add(message.english, words)
        with (folder / f"{code}.po").open("wb") as file:
            pofile.write_po(file, catalogue)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(language, "LOCALES", folder)
        return {code: language.Language(code) for code in ("en", *WORDS)}

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.casino import parsing
from bot.screens import parsing as say
from bot.screens.language import ENGLISH, load
from bot.screens.notice import Refusal

MINUTE, HOUR, DAY = 60, 3600, 86400
LIMITS = {"least": 5, "most": 3000}


def refusal(read, *args, **options):
    with pytest.raises(Refusal) as raised:
        read(*args, **options)
    return raised.value


def said(refused):
    return refused.message(**refused.facts)


AMOUNTS = {
    50: ["50", " 50 ", "50.0", "50,00", "５０", "٥٠", "५०", "50 chips", "$50", "50 €", "+50"],
    1000: [
        "1,000",
        "1.000",
        "1 000",
        "1\u202f000",
        "1\xa0000",
        "1’000",
        "1_000",
        "١٬٠٠٠",
        "1，000",
    ],
    1500: ["1.5K", "1,5k", "1,5 к", "١٫٥k", "1.5k chips", "\u200f1500\u200e", "1.500,00", ".0015m"],
    100_000: ["1,00,000", "0.100m"],
    1_500_000: ["1.500.000", "1,500,000.0", "1 500k", "1.5 million"],
    -2000: ["-2k", "−2,000", "- $2000"],
}


@pytest.mark.parametrize(("amount", "texts"), AMOUNTS.items())
def test_an_amount_as_people_type_it(amount, texts):
    assert [parsing.whole_chips(text, ENGLISH) for text in texts] == [amount] * len(texts)


@pytest.mark.parametrize(
    ("why", "texts"),
    [
        (say.NOT_AN_AMOUNT, ["", "10³", "1₀", "1½", "①", "1e3", "1,2,3", "5 0", "10,0000", "50-"]),
        (say.NOT_AN_AMOUNT, ["k", "2kk", "1.000.00", "nan", "9" * 5000]),
        (say.NOT_WHOLE, ["1,5", "0.500", "0.0001k"]),
        (say.TWO_AMOUNTS, ["1,500k", "1.500m", "1234.567"]),
        (say.TOO_LARGE, ["9" * 30, "9" * 40 + ",500k"]),
    ],
)
def test_a_doubtful_amount_is_refused(why, texts):
    assert {refusal(parsing.whole_chips, text, ENGLISH).message for text in texts} == {why}


def test_tenths():
    assert [parsing.tenths(text, ENGLISH) for text in ("37,5", "-0.1", "12")] == [375, -1, 120]
    assert refusal(parsing.tenths, "37.55", ENGLISH).message is say.TOO_FINE


def test_two_readings_are_both_shown(languages):
    for text, code, both in [
        ("1,500k", "en", "1,500 or 1,500,000"),
        ("2b", "tr", "2,000 or 2,000,000,000"),
        ("2m", "id", "2,000,000 or 2,000,000,000"),
    ]:
        assert both in said(refusal(parsing.whole_chips, text, languages[code]))
        assert both in said(refusal(parsing.bet, text, languages[code], affordable=9, **LIMITS))


@pytest.mark.parametrize(
    ("code", "texts", "affordable", "bet"),
    [
        ("en", ["50", "$50"], 0, 50),
        ("en", ["min"], 987, 5),
        ("en", ["ALL", "all in", "All-In", "allin", "max", "100%"], 987, 987),
        ("en", ["todo", "tudo", "tout", "alles", "все", "Всё", "HEPSİ", "semua"], 987, 987),
        ("en", ["tất cả", "tat ca"], 987, 987),
        ("en", ["10%", "10 %", "%10", "١٠٪", "10,0%"], 987, 98),
        ("en", ["all", "half", "50%"], 9000, 3000),
        ("tr", ["half", "YARIM", "yarim", "yarısı"], 987, 493),
        ("tr", ["2 BİN", "2bin cip", "2k"], 987, 2000),
        ("ru", ["2к", "2 тыс. фишек"], 987, 2000),
    ],
)
def test_a_bet_as_people_type_it(languages, code, texts, affordable, bet):
    bets = {parsing.bet(text, languages[code], affordable=affordable, **LIMITS) for text in texts}
    assert bets == {bet}


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("lots", say.NOT_A_BET),
        ("10³", say.NOT_A_BET),
        ("7.5", say.BET_NOT_WHOLE),
        ("4", say.BET_TOO_SMALL),
        ("-50", say.BET_TOO_SMALL),
        ("4k", say.BET_TOO_LARGE),
        ("1%", say.SHARE_TOO_SMALL),
        ("150%", say.NOT_A_SHARE),
        ("1,500k", say.TWO_BETS),
    ],
)
def test_a_refused_bet_quotes_the_limits(text, why):
    refused = refusal(parsing.bet, text, ENGLISH, affordable=100, least=6, most=3000)
    assert refused.message is why
    assert " 6" in said(refused) and "3,000" in said(refused)


@pytest.mark.parametrize(
    ("code", "texts", "length"),
    [
        ("en", ["30m", "30 MINUTES", "0.5h", "0,5 h", "1800 seconds"], 30 * MINUTE),
        ("en", ["1h30m", "1H30M", "an hour and 30 mins", "1h, 30m", "90m"], 90 * MINUTE),
        ("en", ["1d 5m"], DAY + 5 * MINUTE),
        ("en", ["1y6mo", "a year, and 6 months"], 545 * DAY),
        ("en", ["1,000 days"], 1000 * DAY),
        ("tr", ["bir yıl ve 6 ay", "1 YIL 6 AY"], 545 * DAY),
        ("ru", ["неделю", "7 дн.", "6 дней и 24 часа", "1 week"], 7 * DAY),
        ("ru", ["1ч30м", "90м"], 90 * MINUTE),
        ("id", ["sehari", "satu hari", "24 jam"], DAY),
        ("es", ["un año y 3 dias", "1y 3d"], 368 * DAY),
    ],
)
def test_a_length_of_time(languages, code, texts, length):
    assert {parsing.seconds(text, languages[code]) for text in texts} == {length}


@pytest.mark.parametrize(
    ("code", "text", "both"),
    [
        ("en", "18M", "18 minutes or 18 months"),
        ("en", "30M", "30 minutes or 30 months"),
        ("en", "24m", "24 minutes or 24 months"),
        ("en", "1y6M", "6 minutes or 6 months"),
        ("en", "1y 15m", "15 minutes or 15 months"),
        ("en", "15m 2d", "15 minutes or 15 months"),
        ("ru", "6м", "6 minutes or 6 months"),
        ("tr", "3d", "3 minutes or 3 days"),
        ("id", "1h", "1 hour or 1 day"),
    ],
)
def test_a_length_with_two_readings_is_refused_with_both(languages, code, text, both):
    assert both in said(refusal(parsing.seconds, text, languages[code]))


@pytest.mark.parametrize("text", ["", "3", "days", "any", "-1d", "2² days", "1h3", "1d" * 99])
def test_what_is_no_length_is_refused(text):
    assert refusal(parsing.seconds, text, ENGLISH).message is say.NOT_A_LENGTH


def test_a_choice_as_people_type_it():
    choices = ["wins", "win-rate", "art", "pt-BR"]
    typed = ["Win Rate", "winrate", "most wins", "card art", "pt_br"]
    chosen = ["win-rate", "win-rate", "wins", "art", "pt-BR"]
    assert [parsing.one_of(text, choices) for text in typed] == chosen
    assert "wins, win-rate, art" in said(refusal(parsing.one_of, "wins art", choices))


def test_yes_and_no(languages):
    turkish = languages["tr"]
    assert all(parsing.switch(text, turkish) for text in ("True", "on", "yes", "EVET"))
    assert not any(parsing.switch(text, turkish) for text in ("false", "off", "HAYIR", "kapali"))
    assert refusal(parsing.switch, "maybe", turkish).message is say.NOT_A_SWITCH
    assert parsing.means(" E ", say.YES, turkish) and not parsing.means("", say.YES, turkish)


def test_words_that_continue_an_amount(languages):
    words = parsing.amount_words(languages["ru"])
    assert all(word in words for word in ("K", "chips", "in", "cả", "%", "Тыс.", "фишек"))
    assert not any(word in words for word in ("all", "half", "500"))


@settings(derandomize=True, deadline=None)
@given(st.text("0159.,' -%kmMy³٥\u200f", max_size=40))
def test_any_text_is_a_bet_within_the_limits_or_is_refused_in_words(text):
    try:
        assert 5 <= parsing.bet(text, ENGLISH, affordable=500, **LIMITS) <= 3000
    except Refusal as refused:
        assert "3,000" in said(refused)


@pytest.mark.parametrize(
    ("code", "text", "minutes"),
    [("fr", "1h30", 90), ("en", "for 2 hours", 120), ("ru", "на неделю", 7 * 24 * 60)],
)
def test_a_length_as_people_say_it(code, text, minutes):
    assert parsing.seconds(text, load(code)) == 60 * minutes


@pytest.mark.parametrize(("code", "text"), [("es", "mil"), ("fr", "mille"), ("tr", "bin")])
def test_a_thousand_in_one_word(code, text):
    assert parsing.tenths(text, load(code)) == 10_000

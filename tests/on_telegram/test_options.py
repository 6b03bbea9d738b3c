import pytest

from bot.casino.caller import Person
from bot.commands import COMMANDS
from bot.frontends.telegram import options

BOB = Person(77, "Bob")
BY_ID = Person(123456789, "")
GIF = "https://example.com/A.gif?link=B:c"
TOURNAMENT = COMMANDS["house tournament"].options


def read(name, text, **players):
    return options.read(COMMANDS[name].options, text, **players)


@pytest.mark.parametrize(
    ("name", "text", "found"),
    [
        ("deal", "", {}),
        ("deal", " 50 ", {"bet": "50"}),
        ("deal", "Charlie", {"game": "charlie"}),
        ("deal", "50 charlie", {"bet": "50", "game": "charlie"}),
        ("deal", "twenty one 2 k", {"bet": "2 k", "game": "twenty-one"}),
        ("deal", "1 000", {"bet": "1 000"}),
        ("deal", "1 250 500 chips", {"bet": "1 250 500 chips"}),
        ("deal", "ALL IN", {"bet": "ALL IN"}),
        ("deal", "game:even_money bet: 5", {"bet": "5", "game": "even-money"}),
        ("deal", "50 charly", {"bet": "50", "game": "charly"}),
        ("deal", "charly", {"game": "charly"}),
        ("table", "1 000", {"bet": "1 000"}),
        ("break", "3\ndays", {"time": "3 days"}),
        ("leaderboard", "by win rate", {"by": "win rate"}),
        ("fair", "MixedCase", {"phrase": "MixedCase"}),
        ("fair", "phrase", {"phrase": "phrase"}),
        ("stats", "@bob", {"player": "@bob"}),
        ("house chips", "2000 300", {"starting": "2000", "daily": "300"}),
        ("house chips", "500 300", {"starting": "500", "daily": "300"}),
        ("house chips", "2 000 300", {"starting": "2 000", "daily": "300"}),
        ("house chips", "Daily 1 300", {"daily": "1 300"}),
        ("house chips", "daily=3 starting=4", {"starting": "4", "daily": "3"}),
        ("house ban", "123456789 LIFT", {"player": BY_ID, "lift": True}),
        ("house give", "123456789 -50", {"player": BY_ID, "chips": "-50"}),
        ("house give", "50 @bob", {"player": "@bob", "chips": "50"}),
        ("house rule", "max bet 1 500", {"field": "max_bet", "value": "1 500"}),
        ("house rule", "dealer charlie on", {"field": "dealer_charlie", "value": "on"}),
        ("house rule", "hit soft 17 yes", {"field": "hit_soft_17", "value": "yes"}),
        ("house rule", "blackjack_pays=6:5", {"field": "blackjack_pays", "value": "6:5"}),
        ("house rule", "surrender off", {"field": "surrender", "value": "off"}),
        ("house reset", "Everyone", {"everyone": True}),
        ("house settings", "language xx", {"language": "xx"}),
        ("house settings", "words weekly", {"style": "words", "seasons": "weekly"}),
        ("house settings", "streak bonus off here", {"streak_bonus": "off", "channel": "here"}),
        ("house settings", "table_seconds 2 minutes", {"table_seconds": "2 minutes"}),
        ("house settings", "moderators x", {"moderators": "x"}),
        ("house rule", "nonsense 2", {"field": "nonsense", "value": "2"}),
        ("deal", "tất cả", {"bet": "tất cả"}),
        ("house gif", f"Win {GIF}", {"outcome": "win", "link": GIF}),
    ],
)
def test_words_become_options(name, text, found):
    assert read(name, text) == found


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("end", ["end"]),
        ("2 days", ["2 days"]),
        ("10 minutes", ["10 minutes"]),
        ("2d", ["2d"]),
        ("2 hours 30 minutes 10", ["2 hours 30 minutes", "10"]),
        ("2 days 30 5000", ["2 days", "30", "5000"]),
        ("2d 30 5 000", ["2d", "30", "5 000"]),
        ("1 day and 12 hours 30 5k", ["1 day and 12 hours", "30", "5k"]),
        ("2 Tage 30 500", ["2 Tage", "30", "500"]),
        ("prize 5 000 time: 2 days hands=30", ["2 days", "30", "5 000"]),
        ("2 days prize 500", ["2 days", None, "500"]),
        ("2 days 30 hands 50", None),
    ],
)
def test_a_length_of_time_is_told_from_the_amounts_after_it(text, values):
    named = values and {o.name: v for o, v in zip(TOURNAMENT, values, strict=False) if v}
    assert options.read(TOURNAMENT, text) == named


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("balance", "bob"),
        ("deal", "50 charlie now"),
        ("break", ""),
        ("stats", "bob"),
        ("stats", "9" * 30),
        ("house give", "500"),
        ("house ban", "lift"),
        ("house reset", "1 2"),
        ("house chips", "daily"),
        ("house chips", "1 2 3"),
        ("house rule", "decks"),
        ("house settings", "language"),
        ("house settings", "foo"),
    ],
)
def test_missing_or_surplus_words_are_not_guessed_at(name, text):
    assert read(name, text) is None


@pytest.mark.parametrize(
    ("text", "player", "chips"),
    [
        ("1 000", BOB, "1 000"),
        ("50000 chips", BOB, "50000 chips"),
        ("123456789 500", BY_ID, "500"),
    ],
)
def test_in_a_reply_an_amount_is_not_taken_for_an_id(text, player, chips):
    assert read("house give", text, replied_to=BOB) == {"player": player, "chips": chips}


def test_everyone_in_a_reply_is_not_the_one_replied_to():
    assert read("house reset", "everyone", replied_to=BOB) == {"everyone": True}

import pytest

from engine import PRESETS, RuleError, Rules
from engine.rules import FIELDS, nearest_preset, preset_named, spelled

# Receipts name the presets, so these values must never change. "-" has no meaning there.
TABLE = """
field               casino   twenty-one  charlie  even-money  friendly
decks               6        1           1        1           1
dealer_stands_on    17       17          16       17          17
hit_soft_17         false    false       false    false       false
blackjack_pays      3:2      none        none     1:1         1:1
twenty_one_wins     false    true        false    false       false
charlie             0        0           5        0           0
dealer_charlie      false    false       true     false       false
both_bust_push      false    false       false    false       true
double_on           any      none        none     none        none
double_after_split  true     false       false    false       false
max_hands           4        1           1        1           1
surrender           true     false       false    false       false
insurance           true     false       false    false       false
betting             true     false       true     true        false
min_bet             1        -           10       1           -
max_bet             1000000  -           1000000  1000000     -
"""


def test_the_presets():
    (_, *names), *rows = map(str.split, TABLE.strip().splitlines())
    assert names == list(PRESETS)
    assert tuple(row[0] for row in rows) == FIELDS, "stored rounds rely on this order"
    for field, *values in rows:
        for name, value in zip(names, values, strict=True):
            assert value in ("-", spelled(getattr(PRESETS[name], field))), (name, field)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ({"decks": " 2 "}, Rules(decks=2)),
        ({"Hit soft-17": "YES"}, Rules(hit_soft_17=True)),
        ({"surrender": "off", "double_on": "off"}, Rules(surrender=False, double_on="none")),
        ({"blackjack_pays": "6:5", "charlie": "7"}, Rules(blackjack_pays="6:5", charlie=7)),
        (
            {"min_bet": "2000000", "max_bet": "1,000,000,000"},
            Rules(min_bet=2_000_000, max_bet=10**9),
        ),
    ],
)
def test_rules_are_read_as_people_type_them(typed, expected):
    assert Rules().changed(typed) == expected
    assert Rules().changed(expected.differences(Rules())) == expected


@pytest.mark.parametrize(
    "rule",
    [
        *("decks=0", "decks=9", "decks=true", "decks=", "dealer_stands_on=18", "charlie=4"),
        *("blackjack_pays=2:1", "double_on=9", "max_hands=5", "betting=maybe", "jokers=2"),
        *("min_bet=0", "min_bet=-1", "min_bet=1.5", "min_bet=1000001", "max_bet=1000000001"),
    ],
)
def test_a_bad_rule_is_refused_by_name(rule):
    field, value = rule.split("=")
    with pytest.raises(RuleError, match=field):
        Rules().changed({field: value})


def test_the_constructor_checks_too():
    with pytest.raises(RuleError, match="decks"):
        Rules(decks=9)


def test_presets_are_found_by_name_and_by_likeness():
    assert preset_named(" Even Money") == preset_named("even_money") == "even-money"
    assert nearest_preset(PRESETS["charlie"].changed({"decks": "2"})) == "charlie"
    with pytest.raises(RuleError, match="casino, twenty-one, charlie, even-money, friendly"):
        preset_named("poker")

import pytest

from bot.casino import typed
from bot.errors import Refusal
from engine import RuleError, Rules
from tests.support.lounge import button, text
from tests.support.reading import replayed

LIMITS = Rules(min_bet=5, max_bet=3000)


@pytest.mark.parametrize(
    ("words", "balance", "bet"),
    [
        ("50", 1000, 50),
        (" 1,000 ", 1000, 1000),
        ("1 000", 1000, 1000),
        ("2k", 2000, 2000),
        ("1.5K", 2000, 1500),
        ("50.0", 1000, 50),
        ("５０", 1000, 50),
        ("50 chips", 1000, 50),
        ("half", 987.5, 493),
        ("ALL", 987.5, 987),
        ("all in", 9000, 3000),
        ("half", 9000, 3000),
        (None, 1000, 10),
    ],
)
def test_a_bet_as_people_type_it(words, balance, bet):
    assert typed.bet(words, LIMITS, int(balance * 10), last_bet=0) == bet


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("1.000", "fraction or thousands"),
        ("1,5", "not a number"),
        ("1e3", "not a number"),
        ("0.0001k", "whole number"),
        ("4", "minimum bet is 5"),
        ("4k", "maximum bet is 3,000"),
    ],
)
def test_a_doubtful_bet_is_refused(words, why):
    with pytest.raises((Refusal, RuleError), match=why):
        typed.bet(words, LIMITS, 90_000, last_bet=0)


def test_a_bet_left_out_is_the_last_within_the_limits():
    assert typed.bet(None, LIMITS, 90_000, last_bet=70) == 70
    assert typed.bet(None, LIMITS, 90_000, last_bet=5000) == 3000
    assert typed.bet(None, Rules(min_bet=25), 90_000, last_bet=0) == 25


async def test_moves_that_cannot_be_afforded_are_neither_offered_nor_advised(lounge):
    ann = lounge.ann
    dealt = await ann.deal("8 A 8 9", bet="all")
    assert [b.label for b in dealt.buttons[0]] == ["Hit", "Stand", "Surrender"]
    assert "Split" not in text(await ann.press(dealt, "Hint"))

    await ann.run("daily")
    await lounge.admin.run("house give", player=ann.person, chips="500")
    richer = await ann.run("deal")
    assert button(richer, "Split")
    await lounge.admin.run("house give", player=ann.person, chips="-1000")
    assert "do not have the chips for Split" in text(await ann.press(richer, "Split"))

    ended = await ann.press(dealt, "Stand")
    assert "/daily" in text(ended) and "/daily" in text(await ann.press(ended, "Deal again"))
    receipt = await ann.says("fair")
    assert '--moves "decline stand"' in receipt and replayed(receipt)["net"] == -1000


async def test_any_other_game_is_practice(lounge):
    ann = lounge.ann
    ended = await ann.finish(await ann.deal("T 9 T T", decks=1, game="charlie", bet="50"))
    assert "practice" in ended.title and "Practice win percentage 100% (1 of 1)" in text(ended)
    again = await ann.press(ended, "Deal again")
    assert "practice: charlie" in again.title
    await ann.finish(again)
    assert await ann.balance() == 1000 and "Rounds 0" in await ann.says("stats")
    assert "No one is here yet" in await ann.says("leaderboard")

    assert "You won 10" in text(await ann.play("T 9 T T", game="casino"))


async def test_a_house_game_without_betting_counts_but_moves_no_chips(lounge):
    await lounge.admin.run("house preset", name="friendly")
    await lounge.ann.finish(await lounge.ann.deal("T 9 T T", decks=1, bet="500"))
    assert await lounge.ann.balance() == 1000 and "Wins 1" in await lounge.ann.says("stats")


async def test_deal_again_counts_only_on_the_latest_round(lounge):
    ann = lounge.ann
    first = await ann.play()
    await ann.play()
    latest = await ann.play()
    assert text(await ann.press(first, "Deal again")) == text(latest)

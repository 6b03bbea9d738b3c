from functools import partial

import pytest

from bot.casino import sitting, typed
from bot.errors import Refusal
from engine import RuleError, Rules
from tests.support.cards import stack_table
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
        ("$50", 1000, 50),
        ("min", 1000, 5),
        ("half", 987.5, 493),
        ("ALL", 987.5, 987),
        ("all in", 9000, 3000),
        ("half", 9000, 3000),
        (None, 1000, 10),
    ],
)
def test_a_bet_as_people_type_it(words, balance, bet):
    assert typed.bet(words, LIMITS, int(balance * 10), last_bet=0, daily="off") == bet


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
        typed.bet(words, LIMITS, 90_000, last_bet=0, daily="off")


def test_a_bet_left_out_is_the_last_within_the_limits():
    assert typed.bet(None, LIMITS, 90_000, last_bet=70, daily="off") == 70
    assert typed.bet(None, LIMITS, 90_000, last_bet=5000, daily="off") == 3000
    assert typed.bet(None, Rules(min_bet=25), 90_000, last_bet=0, daily="off") == 25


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


@pytest.mark.parametrize(
    ("words", "choice"),
    [("Win Rate", "win-rate"), ("winrate", "win-rate"), ("most wins", "wins"), ("card art", "art")],
)
def test_a_choice_as_people_type_it(words, choice):
    assert typed.one_of(words, ["wins", "win-rate", "art"], "one") == choice
    with pytest.raises(Refusal, match="wins, art"):
        typed.one_of("wins art", ["wins", "art"], "one")


async def test_deal_again_stakes_that_rounds_bet_or_nothing(lounge):
    ann, admin = lounge.ann, lounge.admin
    ended = await ann.play("T T T T", bet="20")
    await ann.press(await ann.run("table", bet="900"), "Leave")
    await admin.run("house rule", field="min_bet", value="0.5k")
    assert "minimum bet is 500" in text(await ann.press(ended, "Deal again"))
    await admin.run("house rule", field="min_bet", value="1")
    assert (await ann.press(ended, "Deal again")).round.seats[0].bet == 20


async def test_a_bet_that_was_never_dealt_is_not_the_last_bet(lounge):
    await lounge.ann.press(await lounge.ann.run("table", bet="900"), "Leave")
    assert (await lounge.ann.run("deal")).round.seats[0].bet == 10


async def test_deal_again_never_turns_a_free_round_into_one_for_chips(lounge):
    ann, bob, admin = lounge.ann, lounge.bob, lounge.admin
    await admin.run("house preset", name="friendly")
    practice, free = await ann.play(game="charlie"), await bob.play()
    await admin.run("house preset", name="charlie")
    assert "practice" in (await ann.press(practice, "Deal again")).title
    assert "now plays for chips" in text(await bob.press(free, "Deal again"))
    assert (await ann.balance(), await bob.balance()) == (1000, 1000)


async def test_at_a_table_deal_again_repeats_each_players_own_bet(lounge):
    ann, bob, admin = lounge.ann, lounge.bob, lounge.admin
    table = await ann.run("table", bet="300")
    await lounge.casino.pin(table.live, 1, 1)
    await bob.run("table", bet="5")
    await stack_table(lounge.url, partial(bob.run, "fair"), "T T T T T T")
    dealt = await ann.press(table, "Start")
    await ann.press(dealt, "Stand")
    ended = await bob.press(dealt, "Stand")
    assert "your own bet again, or else 300" in text(ended)
    await bob.play("T T T T", bet="700")
    for member in (ann, bob, admin):
        seated = await member.press(ended, "Deal again")
    assert [seat.bet for seat in seated.round.seats] == [300, 5, 300]


@pytest.mark.parametrize(
    ("daily", "claim", "advice"),
    [("500", False, "are waiting"), ("500", True, "after midnight"), ("0", False, "an admin")],
)
async def test_a_broke_player_is_told_where_chips_can_be_had(lounge, daily, claim, advice):
    ann = lounge.ann
    await lounge.admin.run("house chips", daily=daily)
    if claim:
        await ann.run("daily")
    assert advice in text(await ann.play("T T 7 T", bet="all"))
    for command in ("deal", "table", "balance"):
        assert advice in await ann.says(command)


async def test_a_round_that_timed_out_is_not_praised(lounge, monkeypatch):
    monkeypatch.setitem(sitting.SECONDS, "play", 0)
    ann, redrawn = lounge.ann, await lounge.redraws()
    table = await ann.run("table")
    await stack_table(lounge.url, partial(ann.run, "fair"), "T T T T")
    await ann.press(table, "Start")
    assert "You chose no move" in text(await ann.press(await redrawn(), "Review"))

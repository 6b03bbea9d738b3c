import pytest

from bot.casino import awards, bank
from bot.screens import awards as named
from bot.store.records import Community
from engine import Game, Player, StackedDeck
from tests.support.databases import tamper
from tests.support.lounge import open_lounge, text
from tests.support.reading import eventually


@pytest.mark.parametrize(
    ("cards", "moves", "earned"),
    [
        ("AS 9D KS 9H", "", {named.SUITED_BLACKJACK}),
        ("AS 9D KH 9H", "", set()),
        ("6S KD 5H QH KS", "double", {named.DOUBLED_TO_21, named.BEAT_TWENTY}),
        ("6S 9D 7H QH 8S", "hit", {named.SIX_SEVEN_EIGHT}),
        ("7S 9D 7H QH 7C", "hit", {named.THREE_SEVENS}),
        ("2S 9D 3H QH 2C 3S 4H 7D", "hit hit hit hit", {named.SIX_CARD_21, named.FIVE_CARD_WIN}),
        ("2S 9D 3H QH 2C 3S 4H KD", "hit hit hit hit", set()),
        ("9S 7D 9H QH KS 7S", "split stand stand", set()),
        (
            "9S 7D 9H QH 9C 9D KS KH KC KD",
            "split split split stand stand stand stand",
            {named.BOTH_SPLIT_HANDS, named.FOUR_SPLIT_HANDS},
        ),
    ],
)
def test_what_a_round_earns_whatever_its_bet(cards, moves, earned):
    account = bank.new_account(Community(id=1, platform="test", chat=1, direct=False), 1, "ann")
    game = Game(player := Player(bet=1), deck=StackedDeck(cards))
    for move in moves.split():
        game.apply(move)
    assert set(awards.named(awards.grant_for_round(account, player, game))) == earned
    assert awards.grant_for_round(account, player, game) == 0


def test_each_award_has_a_bit_of_its_own():
    assert sorted(award.bit for award in awards.AWARDS) == list(range(15))


async def test_an_award_is_a_line_of_its_result_and_outlasts_the_season(lounge):
    ann, admin = lounge.ann, lounge.admin
    await ann.run("daily")
    await tamper(lounge.url, "UPDATE accounts SET best_moves_in_a_row = 8")
    assert "New award" not in text(await ann.play("T T T T"))
    assert (await ann.facts("awards")).nearest[0].progress == (9, 10)
    assert "New award: By the book" in text(await ann.play("T T T T"))
    assert "New award" not in text(await ann.play("T T T T"))
    await admin.press(await admin.run("house reset"), "Confirm")
    assert named.TEN_BEST_MOVES in (await admin.facts("awards", player=ann.person)).won


async def test_a_run_counts_even_if_its_round_then_ends_it(quick_lounge):
    await quick_lounge.ann.run("daily")
    await tamper(quick_lounge.url, "UPDATE accounts SET best_moves_in_a_row = 9")
    low = await quick_lounge.ann.press(await quick_lounge.ann.deal("2 T 3 T 2"), "Hit")
    assert "By the book" in text(await quick_lounge.ann.press(low, "Stand"))


async def test_a_run_counts_when_its_round_is_graded_afterwards(sqlite_url):
    async def won():
        return named.TEN_BEST_MOVES in (await lounge.ann.facts("awards")).won

    async with open_lounge(sqlite_url, solved_already=False) as lounge:
        await lounge.ann.run("daily")
        await tamper(sqlite_url, "UPDATE accounts SET best_moves_in_a_row = 9")
        await lounge.ann.play("T T T T")
        await eventually(won)

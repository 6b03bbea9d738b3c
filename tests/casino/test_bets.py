import asyncio
import random
from functools import partial

import pytest

from bot.screens import buttons, parsing, play
from bot.screens.bets import BetMenu
from bot.screens.table import Join
from engine import Move
from tests.support.cards import stack_table
from tests.support.lounge import button, labels, text
from tests.support.reading import number_after, replayed

WIN, PUSH, LOSS, NATURAL = "T 9 T T", "T T T T", "T T 7 T", "A 9 T"


def stake(screen):
    return number_after("Stake", text(screen))


async def test_a_bet_left_out_is_the_last(quick_lounge):
    ann = quick_lounge.ann
    assert stake(await ann.play(PUSH)) == 10
    await ann.play(PUSH, bet="70")
    await ann.press(await ann.run("table", bet="900"), "Leave")  # Never dealt, so not the last.
    assert stake(await ann.play(PUSH)) == 70


async def test_a_refusal_quotes_the_real_limits(quick_lounge):
    await quick_lounge.admin.run("house rule", field="min_bet", value="25")
    await quick_lounge.admin.run("house rule", field="max_bet", value="500")
    for typed in ("2.5", "x", "5", "2k", "10³"):
        facts = (await quick_lounge.ann.facts("deal", bet=typed)).facts
        assert (facts["least"], facts["most"]) == (25, 500)


async def test_a_move_that_cannot_be_afforded_keeps_its_place_and_says_why(quick_lounge):
    ann = quick_lounge.ann
    dealt = await ann.deal("8 A 8 9", bet="all")
    assert labels(dealt)[1] == ["Double", "Surrender", "Split"]
    assert [b.disabled for b in dealt.buttons[1]] == [True, False, True]
    assert "Double takes 1,000 more" in text(await ann.send(dealt.buttons[1][0].press.data))

    await quick_lounge.admin.run("house give", player=ann.person, chips="1000")
    richer = await ann.run("deal")
    await quick_lounge.admin.run("house give", player=ann.person, chips="-1000")
    assert (await ann.facts_of_press(richer, "Split")).message is play.CANNOT_AFFORD

    await ann.press(dealt, "Stand")
    receipt = await ann.says("fair")
    assert '--moves "decline stand"' in receipt and replayed(receipt)["net"] == -1000


async def test_a_finished_round_offers_the_same_bet_half_and_twice(quick_lounge):
    ann = quick_lounge.ann
    ended = await ann.play(WIN, bet="50")
    assert text(ended).startswith("🏆 You won 50\n")
    assert labels(ended)[-1] == ["Deal again 50", "Bet 25", "Bet 100"]
    await ann.stack(PUSH)
    presses = await asyncio.gather(*(ann.press(ended, "Bet 100") for _ in range(3)))
    assert [(stake(shown), shown.replaces) for shown in presses] == [(100, True)] * 3
    assert await ann.balance() == 950

    await ann.finish(presses[0])
    assert labels(await ann.play(LOSS, bet="600"))[-1] == ["Bet 300"]
    assert labels(await ann.play(PUSH, bet="1"))[-1] == ["Deal again 1", "Bet 2"]


async def test_a_second_press_deals_nothing_even_if_the_round_ended_on_the_deal(lounge):
    ann = lounge.ann
    for screen, label in (
        (await ann.run("help"), "Deal"),
        (None, "Deal again"),
        (None, "Bet 20"),
    ):
        screen = screen or await ann.play(PUSH, bet="10")
        await ann.stack(NATURAL)
        before = (await ann.account()).rounds
        await ann.press(screen, label)
        await ann.press(screen, label)
        account = await ann.account()
        assert (account.rounds, account.playing) == (before + 1, False)


async def test_other_bet_offers_amounts_up_to_all_in_and_a_way_back(quick_lounge):
    ann = quick_lounge.ann
    ended = await ann.play(PUSH)
    menu = await ann.press(ended, "Other bet")
    assert menu.replaces and labels(menu)[2:] == [
        ["Bet 10", "Bet 50", "Bet 100"],
        ["Bet 250", "Bet 500", "All in 1,000"],
    ]
    assert text(await ann.press(menu, "Back")) == text(ended)
    await ann.run("daily")
    assert stake(await ann.press(menu, "All in")) == 1000  # What its label said.


async def test_a_bare_deal_whose_last_bet_is_too_large_offers_smaller_ones(quick_lounge):
    await quick_lounge.ann.play(LOSS, bet="960")
    menu = await quick_lounge.ann.facts("deal")
    assert isinstance(menu, BetMenu) and menu.amounts == [1, 10, 40]


@pytest.mark.parametrize(
    "limit", [{"field": "max_bet", "value": "20"}, {"field": "min_bet", "value": "90"}]
)
async def test_a_bare_deal_whose_last_bet_is_outside_new_limits_stakes_nothing(quick_lounge, limit):
    await quick_lounge.ann.play(PUSH, bet="50")
    await quick_lounge.admin.run("house rule", **limit)
    assert isinstance(await quick_lounge.ann.facts("deal"), BetMenu)


async def test_anothers_buttons_stake_nothing(quick_lounge):
    ann, bob = quick_lounge.ann, quick_lounge.bob
    ended = await ann.play(PUSH)
    for label in ("Deal again", "Bet 20", "Other bet"):
        assert (await bob.press(ended, label)).private
    own_menu = await bob.press(await ann.run("balance"), "Deal")
    assert button(own_menu, "All in") and not own_menu.replaces
    for forged in ("run:deal", "run:table", "run:break", "bet:7001002:poker:0:5:2", "hit:1"):
        assert "not one of this game's buttons" in text(await bob.send(forged))
    assert (await ann.balance(), await bob.balance()) == (1000, 1000)


def stakes_chips(press):
    if isinstance(press, buttons.Play):
        return press.move in (Move.DOUBLE, Move.SPLIT, Move.INSURE)
    return isinstance(press, buttons.Bet | buttons.Again | buttons.Deal | Join)


def under(before, row, place, after):
    """The buttons that a second tap could hit: at the same place, or stretched across it."""
    old, new = before.buttons[row], after.buttons[row] if row < len(after.buttons) else []
    left, right = place / len(old), (place + 1) / len(old)
    return [
        b
        for n, b in enumerate(new)
        if n == place or (n / len(new) < right and (n + 1) / len(new) > left)
    ]


@pytest.mark.parametrize("command", ["deal", "table"])
async def test_no_double_tap_can_stake_what_was_not_meant(quick_lounge, command):
    ann, dice = quick_lounge.ann, random.Random(21)
    await quick_lounge.admin.run("house give", player=ann.person, chips="1b")
    await quick_lounge.admin.run("house rule", field="max_bet", value="10k")
    screen, seen = await ann.run(command, bet="100"), set()
    for _ in range(1200):
        places = [
            (row, place, b)
            for row, offered in enumerate(screen.buttons)
            for place, b in enumerate(offered)
            if not b.disabled and b.label not in ("Join 100", "Leave", "Practise", "Hint", "Review")
        ]
        row, place, pressed = dice.choice([p for p in places if p[2].label == "Split"] or places)
        answer = await ann.send(pressed.press.data)
        if not answer.replaces:
            continue
        for other in under(screen, row, place, answer):
            assert other.label != "Start"
            if stakes_chips(other.press) and not other.disabled:
                assert other.label == pressed.label in ("Double", "Split"), (
                    labels(screen),
                    pressed,
                )
        seen.add(pressed.press.VERB)
        screen = answer
    assert seen >= {"hit", "double", "split", "insure", "decline", "again"}


async def test_any_other_game_is_practice_and_so_is_the_houses_own_by_choice(quick_lounge):
    ann = quick_lounge.ann
    ended = await ann.finish(await ann.deal(WIN, decks=1, game="charlie", bet="50"))
    assert "Practice win percentage 100% (1 of 1)" in text(ended)
    assert "Practising charlie" in text(await ann.finish(await ann.press(ended, "Deal again")))
    own = await ann.deal("5 6 6", game="practice")
    assert button(own, "Double") and "Practice" in text(own)
    assert text(await ann.run("deal", bet="5")).startswith("You have an unfinished round")
    assert button(await ann.press(await ann.finish(own), "Play for chips"), "All in")
    account = await ann.account()
    assert (account.chips, account.rounds, account.ranked) == (10_000, 0, False)
    assert "You won 10" in text(await ann.play(WIN, game="casino"))


async def test_a_house_game_without_betting_counts_but_moves_no_chips(lounge):
    await lounge.admin.run("house preset", name="friendly")
    await lounge.ann.finish(await lounge.ann.deal(WIN, decks=1, bet="500"))
    account = await lounge.ann.account()
    assert (account.chips, account.wins, account.week_net) == (10_000, 1, None)


async def test_deal_again_counts_only_on_the_latest_round(lounge):
    ann = lounge.ann
    first = await ann.play()
    await ann.play()
    latest = await ann.play()
    assert text(await ann.press(first, "Deal again")) == text(latest)


async def test_deal_again_stakes_that_rounds_bet_or_nothing(lounge):
    ann, admin = lounge.ann, lounge.admin
    ended = await ann.play(PUSH, bet="20")
    await admin.run("house rule", field="min_bet", value="0.5k")
    assert (await ann.facts_of_press(ended, "Deal again")).message is parsing.BET_TOO_SMALL
    await admin.run("house rule", field="min_bet", value="1")
    assert stake(await ann.press(ended, "Deal again")) == 20


async def test_no_button_turns_a_free_round_into_one_for_chips(quick_lounge):
    ann, bob, admin = quick_lounge.ann, quick_lounge.bob, quick_lounge.admin
    await admin.run("house preset", name="friendly")
    practice, free, invitation = (
        await ann.play(game="charlie"),
        await bob.play(),
        await admin.run("help"),
    )
    menu = await admin.send("resume")
    await admin.run("house preset", name="charlie")
    assert button(await admin.press(menu, "Deal"), "All in")
    assert "Practising" in text(await ann.press(practice, "Deal again"))
    assert isinstance(await bob.facts_of_press(free, "Deal again"), BetMenu)
    assert button(await admin.press(invitation, "Deal"), "All in")
    assert [await member.balance() for member in (ann, bob, admin)] == [1000] * 3


async def test_at_a_table_deal_again_repeats_each_players_own_bet(lounge):
    ann, bob, admin = lounge.ann, lounge.bob, lounge.admin
    table = await ann.run("table", bet="300")
    await bob.run("table", bet="5")
    await stack_table(lounge.url, partial(bob.run, "fair"), "T T T T T T")
    dealt = await ann.press(table, "Start")
    await ann.press(dealt, "Stand")
    ended = await bob.press(dealt, "Stand")
    await bob.play(PUSH, bet="700")
    for member in (bob, admin, ann):
        seated = await member.facts_of_press(ended, "Deal again")
    assert "New players bet 300" in text(ended)
    assert [seat.bet for seat in seated.view.seats] == [5, 300, 300]


@pytest.mark.parametrize(
    ("daily", "claim", "ways"),
    [
        ("500", False, {"Claim daily", "Practise"}),
        ("500", True, {"Practise"}),
        ("0", False, {"Practise"}),
    ],
)
async def test_a_broke_player_always_has_something_to_press(quick_lounge, daily, claim, ways):
    ann = quick_lounge.ann
    await quick_lounge.admin.run("house chips", daily=daily)
    if claim:
        await ann.run("daily")
    screens = [await ann.play(LOSS, bet="all")]
    screens += [await ann.run(command) for command in ("deal", "table", "balance")]
    for screen in screens:
        assert {label for row in labels(screen) for label in row} - {"Review", "Receipt"} == ways
    assert "Practice" in text(await ann.press(screens[0], "Practise"))
    if "Claim daily" in ways:
        assert "Balance 500" in text(await ann.press(screens[0], "Claim daily"))

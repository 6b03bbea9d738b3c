import re
from random import Random

import pytest

from bot.screens import luck, markup, reasons
from bot.screens.buttons import Resume
from bot.screens.coach import Advice, RoundReview
from bot.screens.model import render
from bot.store.records import Account
from engine import PRESETS
from tests.support.learning import every_decision
from tests.support.lounge import button, text

PNG = b"\x89PNG"


@pytest.mark.parametrize(
    ("ranks", "lead", "reason"),
    [
        ("T 6 6 T", "Stand", "The dealer's 6 busts 42% of the time, and a card busts you 61%"),
        ("T T 6 T", "Surrender", "Playing on loses 53.5% of the bet"),
        ("5 6 6 T", "Double", "more often than you lose, by 34 in 100"),
        ("8 5 8 T", "Split", "+30.4% of the bet if you split, and -16.7% if you do not"),
        ("9 7 9 T", "Stand", "of the bet if you split"),
        ("T A 6 9", "No insurance", "The dealer has blackjack 30.7% of the time"),
        ("T 4 2 T", "Hit", "It is a close call: Stand"),
    ],
)
async def test_a_hint_leads_with_the_move_and_says_why(quick_lounge, ranks, lead, reason):
    hint = await quick_lounge.ann.press(await quick_lounge.ann.deal(ranks), "Hint")
    assert hint.private and text(hint).startswith(f"Best move: {lead}\n")
    assert reason in text(hint) and "counts as wrong" in text(hint)


async def test_a_best_move_that_cannot_be_afforded_is_named_and_is_no_mistake(quick_lounge):
    dealt = await quick_lounge.ann.deal("5 6 6 * T", bet="all")
    named = "Best move: Double, but your chips do not cover it. Next best: Hit"
    assert named in text(await quick_lounge.ann.press(dealt, "Hint"))
    review = text(
        await quick_lounge.ann.press(await quick_lounge.ann.press(dealt, "Hit"), "Review")
    )
    assert named in review and "❌" not in review


async def test_a_mistake_is_measured_from_the_best_move_that_could_be_afforded(quick_lounge):
    review = text(
        await quick_lounge.ann.press(await quick_lounge.ann.play("5 6 6 * T", bet="all"), "Review")
    )
    assert "Double, but your chips do not cover it" in review
    margin = re.search(r"Hit is (\S+) chips better than Stand", review)[1]
    assert f"your mistakes cost {margin} chips" in review


@pytest.mark.parametrize(
    ("ranks", "bet", "move", "said"),
    [
        ("T 2 2", "10", "Double", "of the bet if you double"),
        ("8 6 8 * T", "all", "Hit", "The dealer's 6 busts"),
        ("A 6 A T", "all", "Hint", "chips better than Hit"),
    ],
)
async def test_a_reason_speaks_of_the_moves_in_question(quick_lounge, ranks, bet, move, said):
    ann = quick_lounge.ann
    shown = await ann.press(await ann.deal(ranks, bet=bet), move)
    assert said in text(shown if move == "Hint" else await ann.press(shown, "Review"))


@pytest.mark.parametrize(("options", "counts"), [({}, True), ({"game": "practice"}, False)])
async def test_a_review_marks_a_hinted_move(quick_lounge, options, counts):
    ann = quick_lounge.ann
    dealt = await ann.deal("T 9 T T", **options)
    await ann.press(dealt, "Hint")
    review = await ann.press(await ann.press(dealt, "Stand"), "Review")
    assert text(review).startswith("💡") and "no mistake" not in text(review)
    assert ("counts as wrong in your accuracy" in text(review)) == counts and not review.brief


async def test_stats_with_no_rounds_offer_a_deal(quick_lounge):
    stats = await quick_lounge.ann.run("stats")
    assert "No finished rounds yet" in text(stats)
    assert button(stats, "Deal").press == Resume()


async def test_a_review_prices_a_mistake_and_a_practice_hint_costs_nothing(lounge):
    review = await lounge.ann.press(await lounge.ann.play("T T 6 T", bet="100"), "Review")
    assert "Surrender is 4.10 chips better than Stand" in text(review)
    assert "your mistakes cost 4.10" in text(review)
    hint = await lounge.ann.press(await lounge.ann.deal("T T 6 T", game="practice"), "Hint")
    assert "wrong" not in text(hint)


@pytest.mark.parametrize("preset", ["casino", "charlie"])
def test_every_hint_fits_a_pop_up_and_the_longest_review_a_message(preset):
    decisions = list(every_decision(PRESETS[preset], Random(1)))
    for decision in decisions:
        hint = render(Advice(decision=decision, bet=100, betting=True, counts=True, style="art"))
        said = "".join(piece for _, piece in markup.spans("\n".join(hint.brief)))
        assert len(said) <= 200 and reasons.why(decision) in said and "as wrong" in said, said
    mistake = decisions[-1]._replace(move=decisions[-1].ranked[-1])
    made = [*decisions[:50], mistake]
    review = render(
        RoundReview(decisions=made, bet=10**9, betting=True, counts=True, style="words")
    )
    assert len("\n".join(review.parts)) < 1_800
    assert "❌" in text(review) and "more moves" in text(review)


def test_every_move_in_every_position_has_a_review():
    for decision in every_decision(PRESETS["casino"], Random(2)):
        for move in decision.values:
            made = decision._replace(move=move)
            review = render(
                RoundReview(decisions=[made], bet=10, betting=True, counts=True, style="art")
            )
            assert ("You made no mistake" in text(review)) == made.right


@pytest.mark.parametrize(
    ("rounds", "net", "verdict"),
    [
        (5, 500, "too few rounds"),
        (100, 900, "ordinary luck"),
        (100, 2_000, "one player in 40 is this lucky"),
        (100, -3_000, "one player in 700 is this unlucky"),
    ],
)
def test_luck_is_measured_against_the_swings_of_the_rounds_played(rounds, net, verdict):
    account = Account(community=1, user_id=1, name="ann", season=1, chips=0)
    account.wins, account.net, account.net_squares = rounds, net, rounds * 100.0**2
    assert verdict in luck.sentences(account)[1]


async def test_the_luck_graph_is_of_the_player_shown_since_their_last_reset(lounge):
    ann, bob, admin = lounge.ann, lounge.bob, lounge.admin
    assert not button(await ann.run("stats"), "Luck graph")
    await ann.play("T T 9 T")
    old = await ann.run("stats")
    await admin.press(await admin.run("house reset", player=ann.person), "Confirm")
    assert (await bob.facts_of_press(old, "Luck graph")).message is luck.NOTHING_TO_DRAW
    for ranks in ("T 9 T T", "T T 6 T", "A 9 T"):
        await ann.play(ranks)
    await ann.play("T 9 T T", game="practice")
    stats = await bob.run("stats", player=ann.person)
    graph = await bob.facts_of_press(stats, "Luck graph")
    assert [one.net for one in graph.rounds] == [100, -100, 150]
    assert sum(r.expected for r in graph.rounds) == pytest.approx((await ann.account()).expected)
    assert (await bob.press(stats, "Luck graph")).picture.startswith(PNG)

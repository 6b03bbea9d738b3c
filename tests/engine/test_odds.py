"""The solver against published figures, and the Solution that the coach consults."""

import json
import pickle
import subprocess
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from engine import PRESETS, Card, Game, Move, Player, RuleError, Rules, StackedDeck
from engine.odds import solver
from engine.odds.position import position
from tests.support.command_line import bare_environment

HANDS, EDGES = (
    json.loads((Path(__file__).parents[1] / f"cases/{name}.json").read_text())
    for name in ("hand_evs", "house_edges")
)
CASINO = PRESETS["casino"]
solve = cache(solver.solve)


def case_name(case):
    return "-".join(map(str, [*case.get("player", ()), *case["rules"].values()]))


def dealt(cards, moves="", rules=CASINO, players=None):
    game = Game(players or Player(), rules, StackedDeck(cards))
    for move in moves.split():
        game.apply(move)
    return game


def unsplit(hand, upcard, rules=CASINO):
    return solve(rules).values(position(rules, hand.split(), upcard))


@pytest.mark.parametrize("case", HANDS["cases"], ids=case_name)
def test_hand_values_match_farmers(case):
    values = unsplit(" ".join(case["player"]), case["dealer"], Rules(**case["rules"]))
    assert values == pytest.approx(case["ev"], abs=HANDS["tolerance"], rel=0)


@pytest.mark.parametrize("case", EDGES["cases"], ids=case_name)
def test_house_edge_matches_farmers(case):
    edge = 100 * solve(Rules(**case["rules"])).house_edge
    assert edge == pytest.approx(case["house_edge_percent"], abs=EDGES["tolerance_percent"])


def test_the_hidden_card_and_other_seats_change_nothing():
    alone = dealt("KS 10D 6H 2C")
    table = dealt("5S QS 10D 5H 6H 9C", players=[Player(), Player()])
    assert solve(CASINO).values(table, 1) == solve(CASINO).values(alone) == unsplit("10 6", "10")


@pytest.mark.parametrize(("second", "tens_left"), [("9H", 96), ("KH", 95)])
@pytest.mark.parametrize("hidden", ["KC", "2C"])
def test_insurance_is_worth_the_tens_that_are_left(second, tens_left, hidden):
    game, ten = dealt(f"AS AD {second} {hidden}"), tens_left / 309
    expected = {Move.INSURE: ten - (1 - ten) / 2, Move.DECLINE: 0}
    assert solve(CASINO).values(game) == pytest.approx(expected)
    assert solve(CASINO).best(game) is Move.DECLINE


def test_best_is_a_move_that_the_player_can_afford():
    rich, poor = (dealt("6S 6D 5H 9C", players=Player(chips=c, bet=10)) for c in (20, 19))
    assert solve(CASINO).best(rich) is Move.DOUBLE
    assert solve(CASINO).best(poor) is Move.HIT
    assert solve(CASINO).values(poor) == solve(CASINO).values(rich)


def test_a_split_hand_has_the_values_of_the_same_cards_unsplit():
    expected = unsplit("8 3", "6")
    del expected[Move.SURRENDER]
    assert solve(CASINO).values(dealt("8S 6D 8H KC 3D", "split")) == expected


@pytest.mark.parametrize(("moves", "room"), [("split", 3), ("split split", 2)])
def test_a_resplit_is_worth_a_split_with_the_room_that_is_left(moves, room):
    values = solve(CASINO).values(dealt("8S 6D 8H KC 8D 8C", moves))
    expected = unsplit("8 8", "6", replace(CASINO, max_hands=room))[Move.SPLIT]
    assert values[Move.SPLIT] == pytest.approx(expected, abs=1e-12)


def test_the_last_hand_allowed_is_not_split():
    game = dealt("8S 6D 8H KC 8D 8C 8S", "split split split")
    assert solve(CASINO).best(game) is Move.STAND


def test_twenty_one_after_a_split_is_no_natural():
    rules = replace(CASINO, charlie=5, max_hands=2)
    values = solve(rules).values(dealt("KS 6D QH 9C AD", "split", rules))
    assert 0.8 < values[Move.STAND] < 1


def test_a_seat_with_no_move_has_no_values():
    game = dealt("KS 10D QH 9C", "stand")
    assert solve(CASINO).values(game) == {}
    with pytest.raises(RuleError, match="no move"):
        solve(CASINO).best(game)
    with pytest.raises(RuleError, match="no move"):
        solve(CASINO).chances(game)


def test_a_hand_drawn_from_two_shoes_still_gets_an_answer():
    rules = PRESETS["even-money"]
    game = dealt("2S 9D 2H 9C 2D 2C 2S", "hit hit hit", rules)
    assert solve(rules).values(game) == {Move.HIT: 0, Move.STAND: 0}


@pytest.mark.parametrize(("second", "tens_left"), [("9H", 96), ("KH", 95)])
def test_an_insurance_position_is_the_one_that_is_dealt(second, tens_left):
    cards = [Card.parse("AH"), Card.parse(second)]
    game, real = position(CASINO, cards, Card.parse("AD"), insurance=True), f"AH AD {second} KC"
    assert repr(game.players[0].hand) == f"<Hand AH {second}>"
    assert repr(game.dealer.hand) == "<Hand AD ?>"
    assert solve(CASINO).values(game) == solve(CASINO).values(dealt(real))
    chances = solve(CASINO).chances(game)
    assert chances.dealer_blackjack == tens_left / 309
    assert (chances.stand_wins == 1) == (second == "KH")


def test_a_position_after_a_split_is_the_one_that_is_dealt():
    game, real = position(CASINO, ["8", "8"], "A", hands=2), "8S AD 8H 9C 8D"
    assert solve(CASINO).values(game) == solve(CASINO).values(dealt(real, "decline split"))
    assert (game.rules.play, game.moves) == (CASINO.play, [])


@pytest.mark.parametrize(
    ("hand", "upcard", "options", "why"),
    [
        ("9 7", "K", {"insurance": True}, "against an ace"),
        ("9 2 3", "A", {"insurance": True}, "on the deal"),
        ("A 5", "6", {"hands": 2}, "split ace"),
        ("8 5", "6", {"hands": 5}, "max_hands is 4"),
    ],
)
def test_a_position_that_cannot_arise(hand, upcard, options, why):
    with pytest.raises(RuleError, match=why):
        position(CASINO, hand.split(), upcard, **options)


def test_a_solution_is_small_and_works_without_numpy():
    pickled = pickle.dumps(solve(CASINO))
    assert len(pickled) < 800_000
    script = """if True:
        import pickle, sys
        sys.modules["numpy"] = None
        from engine import Game, StackedDeck
        print(pickle.load(sys.stdin.buffer).best(Game(deck=StackedDeck("8S 6D 8H KC"))))
    """
    command = [sys.executable, "-c", script]
    assert (
        subprocess.check_output(command, input=pickled, env=bare_environment()).strip() == b"split"
    )

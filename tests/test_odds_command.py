import json

import pytest

from tests.support.command_line import twentyone

QUICK = ("--rule", "max_hands=1")


def odds(*args, **options):
    done = twentyone("odds", *args, **options)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.mark.parametrize(("hand", "dealer"), [("10 6", "10"), ("6,k", "t"), ("Q6", " J ")])
def test_a_hand_as_people_type_it(hand, dealer):
    report = json.loads(odds("--hand", hand, "--dealer", dealer, "--json", *QUICK))
    expected = {"stand": -0.54095, "hit": -0.53467, "double": -1.06935, "surrender": -0.5}
    assert report["ev"] == pytest.approx(expected, abs=1e-5)
    assert report["best"] == "surrender"


def test_a_hand_in_words_lists_its_legal_moves_best_first():
    title, *moves, _ = odds("--hand", "a 10 2", "--dealer", "6", *QUICK).splitlines()
    assert title == "A 10 2 (hard 13) against 6"
    assert [line.split()[::2] for line in moves] == [["stand", "best"], ["hit"]]


def test_the_house_edge():
    report = json.loads(odds("--rule", "surrender=false", "--json"))
    assert report["house_edge_percent"] == pytest.approx(0.4028, abs=1e-4)


def test_an_edge_for_the_player_is_said_plainly():
    assert "favour the player" in odds("--preset", "friendly")
    assert "favour" not in odds("--preset", "even-money")


def test_the_chart_is_basic_strategy_in_plain_ascii_through_a_pipe():
    text = odds("--chart", env={"PYTHONIOENCODING": "ascii", "COLUMNS": "30"})
    assert "\x1b" not in text
    lines = {" ".join(line.split()) for line in text.splitlines()}
    assert lines >= {
        "Hard 2 3 4 5 6 7 8 9 10 A",
        "12 H H S S S H H H H H",
        "16 S S S S S H H Rh Rh Rh",
        "A,7 S Ds Ds Ds Ds S S H H H",
        "9,9 P P P P P S P P S S",
        "Ds double, or else stand",
    }


def test_the_chart_is_coloured_on_a_terminal_unless_colour_is_refused():
    terminal, yellow = {"FORCE_COLOR": "1", "TERM": "xterm"}, "\x1b[30;103m S "
    assert yellow in odds("--chart", *QUICK, env=terminal)
    assert yellow not in odds("--chart", *QUICK, env=terminal | {"NO_COLOR": "1"})


def test_without_splits_the_chart_counts_pairs_by_their_total():
    chart = json.loads(odds("--chart", "--json", *QUICK))["chart"]
    assert list(chart) == ["hard", "soft"]
    assert chart["hard"]["20"]["6"] == ["stand"]
    assert chart["hard"]["11"]["6"] == ["double", "hit"]
    assert "A,A" in chart["soft"]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("--hand 10,6", "needs the dealer's upcard"),
        ("--dealer 6", "needs the player's cards"),
        ("--chart --hand 10,6 --dealer 6", "leave out --hand"),
        ("--hand 10S,6H --dealer 6", "without suits"),
        ("--hand 16 --dealer 6", "not '16'"),
        ("--hand 10,6 --dealer 6,7", "one rank"),
        ("--hand 10 --dealer 6", "two cards or more"),
        ("--hand= --dealer 6", "two cards or more"),
        ("--hand K,Q,5 --dealer 6", "bust, with 25"),
        ("--hand A,K --dealer 6", "natural"),
        ("--hand 7,7,7 --dealer 6", "stands on 21"),
        ("--hand 7,7,7 --dealer 6 --preset twenty-one", "won with 21"),
        ("--hand 2,2,3,3,4,4 --dealer 6 --preset charlie", "won at 5 cards"),
        ("--hand 2,2,2,2 --dealer 2 --rule decks=1", "the shoe holds 4"),
    ],
)
def test_a_mistake_is_named(call, cause):
    done = twentyone("odds", *call.split())
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr

"""Each form of `twentyone replay`, and each mistake. tests/engine/test_rounds.py has the rules."""

import hashlib
import json
import re
import shlex

import pytest

from bot.cli import main
from engine import FairDeck
from tests.support.command_line import twentyone

SECRET = bytes(range(32))
SPLIT = '--bet 25 --cards "8S 6D 8H KC 3D 9H 10C 7S" --moves "split double stand"'
SIXTEEN = '--cards "10S 9D 6H 8C"'
TABLE = '--seat 10:a --seat 25:b --cards "10S 5H 9D 7S 6H 8C 10H"'


@pytest.fixture
def run(monkeypatch, capsys):
    def run(line):
        monkeypatch.setattr("sys.argv", ["twentyone", "replay", *shlex.split(line)])
        return main(), *capsys.readouterr()

    return run


@pytest.fixture
def replay(run):
    def replay(line):
        status, out, errors = run(f"{line} --json")
        assert (status, errors) == (0, "")
        return json.loads(out)

    return replay


def test_json(replay):
    report = replay(SPLIT)
    assert (report["finished"], report["net"]) == (True, 75)
    assert report["dealer"] == {"cards": ["6D", "KC", "7S"], "total": 23}
    assert [(hand["cards"], hand["total"], hand["result"]) for hand in report["hands"]] == [
        (["8S", "3D", "9H"], 20, "win"),
        (["8H", "10C"], 18, "win"),
    ]


def test_words(run):
    assert run(SPLIT)[1].splitlines() == [
        "Dealer  6D KC 7S (23)",
        "Hand    8S 3D 9H (20): win, dealer bust",
        "Hand    8H 10C (18): win, dealer bust",
        "Net     +75",
    ]


@pytest.mark.parametrize(
    ("options", "net"),
    [
        ("", 1.5),
        ("--bet 25", 37.5),
        ("--rule blackjack_pays=6:5", 1.2),
        ("--bet 5,000,000", 7_500_000),
        ("--bet 2 --rule min_bet=100", 3),
        ("--bet 7 --preset friendly", 7),
    ],
)
def test_the_net_is_reckoned_on_the_bet_whatever_the_limits(replay, options, net):
    assert replay(f'--cards "as 9d qd 8c" {options}')["net"] == net


def test_an_unfinished_round_keeps_the_hidden_card(run, replay):
    report = replay(SIXTEEN)
    assert report["finished"] is False
    assert report["dealer"] == {"cards": ["9D", "?"], "total": 9}
    assert report["hands"] == [{"cards": ["10S", "6H"], "total": 16}]
    status, out, _ = run(SIXTEEN)
    assert status == 0 and "9D ? (9)" in out and "ran out" in out and "8C" not in out


def test_a_table_takes_moves_in_the_order_made(replay):
    report = replay(f'{TABLE} --moves "2:hit 1:stand"')
    assert [(seat["hands"][0]["cards"], seat["net"]) for seat in report["seats"]] == [
        (["10S", "7S"], 0),
        (["5H", "6H", "10H"], 25),
    ]
    assert replay(f"{TABLE} --moves 2:hit")["dealer"]["cards"] == ["9D", "?"]


@pytest.mark.parametrize(
    ("options", "phrases"),
    [
        ("", ["twenty-one"]),
        ("--phrase=-Lucky_7", ["-Lucky_7"]),
        ("--seat 5:a --seat 9:b", ["a", "b"]),
    ],
)
def test_a_secret_deals_the_fair_shoe(replay, options, phrases):
    report = replay(f"--secret {SECRET.hex().upper()} {options}")
    shoe = FairDeck(SECRET, phrases, decks=6)
    hands = [seat["hands"][0] for seat in report.get("seats", [report])] + [report["dealer"]]
    assert [hand["cards"][0] for hand in hands] == [shoe.deal().code for _ in hands]
    assert report["hash"] == hashlib.sha256(SECRET).hexdigest()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f"{SIXTEEN} --moves split", "'split' is not a legal move"),
        (f"{SIXTEEN} --moves dance", "'dance' is not a legal move"),
        (f"{SIXTEEN} --moves double --preset charlie", "choose from hit, stand"),
        (f'{SIXTEEN} --moves "stand hit"', "'hit' is left over"),
        (f"{SIXTEEN} --moves hit", "Too few cards"),
        ('--cards "10S 9D 6H"', "Too few cards"),
        ('--cards ""', "Too few cards"),
        ('--cards "AS 9D as 8C" --rule decks=1', "AS is given 2 times"),
        ('--cards "1S 9D 6H 8C"', "1S is not a card"),
        ('--cards "10 9 6 8"', "is not a card"),
        ("", "--cards --secret is required"),
        (f"{SIXTEEN} --secret {SECRET.hex()}", "not allowed with"),
        (f"{SIXTEEN} --phrase a", "--phrase goes with --secret"),
        ("--secret abc", "64 hex digits"),
        (f"--secret {'g' * 64}", "64 hex digits"),
        (f"--secret {SECRET.hex()} --phrase a,b", "A phrase is"),
        (f"--secret {SECRET.hex()} --phrase {'a' * 33}", "A phrase is"),
        (f"--secret {SECRET.hex()} {'--seat 1:a ' * 8}", "1 to 7 seats"),
        (f"{SIXTEEN} --bet 0", "--bet"),
        (f"{SIXTEEN} --bet 1.5", "--bet"),
        (f"{SIXTEEN} --preset poker", "no game 'poker'"),
        (f"{SIXTEEN} --rule jokers=2", "no rule 'jokers'"),
        (f"{SIXTEEN} --rule decks=9", "decks must be"),
        (f"{SIXTEEN} --rule decks", "FIELD=VALUE"),
        (f"{SIXTEEN} --seat x:a", "BET:PHRASE"),
        (f"{TABLE} --bet 5", "leave out --bet"),
        (f"{TABLE} --moves hit", "needs a seat from 1 to 2"),
        (f"{TABLE} --moves 3:hit", "needs a seat from 1 to 2"),
        (f'{TABLE} --moves "1:stand 1:hit"', "this seat has no move"),
    ],
)
def test_a_mistake_exits_2_with_one_message(run, line, cause):
    status, out, errors = run(line)
    assert (status, out) == (2, "")
    assert cause in errors and errors.count("\n") == 1


def test_replay_loads_nothing_heavy_and_makes_no_file(tmp_path):
    env = {"PYTHONPROFILEIMPORTTIME": "1", "HOME": str(tmp_path)}
    done = twentyone("replay", *shlex.split(SPLIT), cwd=tmp_path, env=env)
    imported = set(re.findall(r"\| +(\w+)", done.stderr))
    assert done.returncode == 0 and "engine" in imported
    assert not imported & {"discord", "numpy", "rich", "sqlite3"}
    assert list(tmp_path.iterdir()) == []

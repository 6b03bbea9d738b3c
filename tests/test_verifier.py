"""The verifier in docs/fairness.md, taken from the page and run on the Casino's own receipts."""

import hmac
import re
import shlex
import subprocess
import sys

import pytest

from bot.cli.arguments import chosen_rules, parser
from bot.screens.buttons import LABELS
from bot.screens.model import Block
from bot.store.snapshot import read_round
from engine import FairDeck, Game, Player, Rules, StackedDeck
from tests.support.command_line import ROOT
from tests.support.databases import query
from tests.support.lounge import open_lounge

PAGE = (ROOT / "docs/fairness.md").read_text(encoding="utf-8")
(VERIFIER,) = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)


def verify(*args):
    # Isolated and without site-packages, so only the standard library is there.
    command = [sys.executable, "-I", "-S", "-c", VERIFIER, *map(str, args)]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.fixture
async def seats(sqlite_url):
    async with open_lounge(sqlite_url) as lounge:
        yield [lounge.member(user, f"Player {user}", admin=True) for user in range(1, 8)]


def greedy(moves):
    return next(move for move in ("decline", "split", "hit") if move in moves)


async def play_out(seats, shown):
    """The last seat moves first, so that the order of moves matters."""
    while not (view := shown.view).finished:
        number, seat = [(n, seat) for n, seat in enumerate(view.seats) if seat.legal][-1]
        shown = await seats[number].facts_of_press(shown.screen(), LABELS[greedy(seat.legal)]())
    return shown


def cards_of(dealer, players):
    hands = [dealer, *(hand for player in players for hand in player.hands)]
    return [[card.code for card in hand.cards] for hand in hands]


async def check_receipt(member, noted_hash, ended):
    """The verifier's cards, played with the receipt's moves, must be the round that was shown."""
    receipt = await member.press(ended.screen(), "Receipt")
    (line,) = [part for part in receipt.parts if isinstance(part, Block)]
    args = parser().parse_args(shlex.split(line)[1:])
    phrases = [seat.partition(":")[2] for seat in args.seat] if args.seat else [args.phrase]
    rules = chosen_rules(args)
    shown = cards_of(ended.view.dealer, [seat.player for seat in ended.view.seats])

    done = verify(noted_hash, args.secret, rules.decks, sum(map(len, shown)), *phrases)
    assert done.returncode == 0, done.stderr
    game = Game([Player() for _ in phrases], rules, StackedDeck(done.stdout, rules.decks))
    for word in args.moves.split():
        seat, _, move = word.rpartition(":")
        game.apply(move, int(seat or 1) - 1)
    assert game.finished and cards_of(game.dealer.hand, game.players) == shown
    return done.stdout.split()


def test_the_example_on_the_page():
    arguments, output = re.search(r"\$ python verify.py (.*)\n(.*)", PAGE).groups()
    noted_hash, secret, *rest = arguments.split()
    assert verify(noted_hash, secret, *rest).stdout.strip() == output

    rows = re.findall(r"\| `(.+:\d)` \| `(\w+)` \| (\d+) \| (\d+) \| (\w+) \|", PAGE)
    assert [card for *_, card in rows] == output.split()[:4]
    for message, digest, left, place, _ in rows:
        assert hmac.digest(bytes.fromhex(secret), message.encode(), "sha256").hex() == digest
        assert int(digest, 16) % int(left) == int(place)

    swapped = verify(noted_hash, "ff" + secret[2:], *rest)
    assert (swapped.returncode, swapped.stdout) == (1, "") and "hash" in swapped.stderr


@pytest.mark.parametrize(("game", "phrase"), [(None, None), (None, "-7_x"), ("charlie", "Mine")])
async def test_a_solo_round(seats, game, phrase):
    noted_hash = (await seats[0].facts("fair")).next_hash
    assert (await seats[0].facts("fair", phrase=phrase)).next_hash == noted_hash
    ended = await play_out(seats, await seats[0].facts("deal", game=game))
    await check_receipt(seats[0], noted_hash, ended)


async def seated(members):
    """The table's screen, and its hash."""
    for member in members:
        await member.run("fair", phrase=f"seat{member.person.user}")
        await member.run("table")
    screen = await members[0].run("deal")
    return screen, (await members[0].facts_of_press(screen, "Fairness")).facts["hash"]


async def test_a_table(seats):
    seating, noted_hash = await seated(seats[:3])
    ended = await play_out(seats, await seats[0].facts_of_press(seating, "Start"))
    await check_receipt(seats[0], noted_hash, ended)


def phrase_that_empties_the_shoe(secret, others, rules):
    for phrase in map(str, range(10**6)):
        game = Game([Player() for _ in range(7)], rules, FairDeck(secret, [*others, phrase]))
        while not game.finished:
            seat = max(seat for seat in range(7) if game.legal_moves(seat))
            game.apply(greedy(game.legal_moves(seat)), seat)
        if sum(map(len, cards_of(game.dealer.hand, game.players))) > 52:
            return phrase
    raise AssertionError("no phrase empties the shoe")


async def test_a_shoe_that_ran_out(seats, sqlite_url):
    await seats[0].run("house rule", field="decks", value="1")
    seating, noted_hash = await seated(seats[:6])
    ((snapshot,),) = await query(sqlite_url, "SELECT snapshot FROM tables")
    others = [f"seat{user}" for user in range(1, 7)]
    phrase = phrase_that_empties_the_shoe(read_round(snapshot).secret, others, Rules(decks=1))
    await seats[6].run("fair", phrase=phrase)
    ended = await play_out(seats, await seats[6].facts_of_press(seating, "Join"))
    assert len(await check_receipt(seats[0], noted_hash, ended)) > 52

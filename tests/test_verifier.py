"""The verifier in docs/fairness.md, taken from the page and run on the Casino's own receipts."""

import hmac
import re
import shlex
import subprocess
import sys
import uuid

import pytest

from bot.casino import Caller, Casino
from bot.cli.arguments import chosen_rules, parser
from bot.screens.model import Block
from bot.store.address import read_address
from bot.store.snapshot import read_round
from engine import FairDeck, Game, Player, Rules, StackedDeck
from tests.support.command_line import ROOT
from tests.support.databases import query

PAGE = (ROOT / "docs/fairness.md").read_text(encoding="utf-8")
(VERIFIER,) = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)


def verify(*args):
    # Isolated and without site-packages, so only the standard library is there.
    command = [sys.executable, "-I", "-S", "-c", VERIFIER, *map(str, args)]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.fixture
async def casino(sqlite_url):
    async with Casino.open(read_address(sqlite_url)) as casino:
        yield casino


def member(user):
    return Caller("discord", 1000, user, f"Player {user}", uuid.uuid4().hex)


def press(casino, user, screen, verb):
    (data,) = [b.data for row in screen.buttons for b in row if b.data.startswith(f"{verb}:")]
    return casino.press(member(user), data)


def first_hash(screen):
    return re.search(r"[0-9a-f]{64}", str(screen.parts))[0]


def greedy(moves):
    return next(move for move in ("decline", "split", "hit") if move in moves)


async def play_out(casino, screen):
    """The last seat moves first, so that the order of moves matters. Seat 1 is user 1."""
    while not screen.round.finished:
        user, seat = [(n, seat) for n, seat in enumerate(screen.round.seats, 1) if seat.moves][-1]
        screen = await press(casino, user, screen, greedy(seat.moves))
    return screen


def cards_of(dealer, players):
    hands = [dealer, *(hand for player in players for hand in player.hands)]
    return [[card.code for card in hand.cards] for hand in hands]


async def check_receipt(casino, noted_hash, screen):
    """The verifier's cards, played with the receipt's moves, must be the round that was shown."""
    receipt = await press(casino, 1, screen, "receipt")
    (line,) = [part for part in receipt.parts if isinstance(part, Block)]
    args = parser().parse_args(shlex.split(line)[1:])
    phrases = [seat.partition(":")[2] for seat in args.seat] if args.seat else [args.phrase]
    rules = chosen_rules(args)
    shown = cards_of(screen.round.dealer, [seat.player for seat in screen.round.seats])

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
async def test_a_solo_round(casino, game, phrase):
    noted_hash = first_hash(await casino.command(member(1), "fair"))
    assert first_hash(await casino.command(member(1), "fair", phrase=phrase)) == noted_hash
    screen = await play_out(casino, await casino.command(member(1), "deal", game=game))
    await check_receipt(casino, noted_hash, screen)


async def seat_players(casino, seats):
    screen = await casino.command(member(1), "table")
    for user in range(1, seats + 1):
        await casino.command(member(user), "fair", phrase=f"seat{user}")
        screen = await press(casino, user, screen, "join")
    return screen


async def test_a_table(casino):
    seating = await seat_players(casino, 3)
    screen = await play_out(casino, await press(casino, 1, seating, "start"))
    await check_receipt(casino, first_hash(seating), screen)


def phrase_that_empties_the_shoe(secret, others, rules):
    for phrase in map(str, range(10**6)):
        game = Game([Player() for _ in range(7)], rules, FairDeck(secret, [*others, phrase]))
        while not game.finished:
            seat = max(seat for seat in range(7) if game.legal_moves(seat))
            game.apply(greedy(game.legal_moves(seat)), seat)
        if sum(map(len, cards_of(game.dealer.hand, game.players))) > 52:
            return phrase
    raise AssertionError("no phrase empties the shoe")


async def test_a_shoe_that_ran_out(casino, sqlite_url):
    rules = Rules(decks=1)
    await casino.set_rules(member(1), rules)
    seating = await seat_players(casino, 6)
    ((snapshot,),) = await query(sqlite_url, "SELECT snapshot FROM tables")
    others = [f"seat{user}" for user in range(1, 7)]
    phrase = phrase_that_empties_the_shoe(read_round(snapshot).secret, others, rules)
    await casino.command(member(7), "fair", phrase=phrase)
    screen = await play_out(casino, await press(casino, 7, seating, "join"))
    assert len(await check_receipt(casino, first_hash(seating), screen)) > 52

"""Make a large community quickly: random players, whose rounds are drawn from really played ones.

Their scores crowd around a newcomer's, which is where a rank is dearest to find.
"""

import random
import time

from msgspec.structs import astuple

from bot import store
from bot.store import tallies
from bot.store.address import read_address
from bot.store.records import Account, Community, Entry, Table, Tally, to_json
from bot.store.snapshot import Round, Seat, Stage, Step
from engine import PRESETS
from tests.support.databases import tamper

ROUNDS_A_PLAYER = 10
_COMMUNITY = 2**46


def _played(dice):
    bet, rules = dice.randrange(1, 20), PRESETS["casino"].values
    seats = [Seat(0, "", bet, "twenty-one")]
    round = Round(
        dice.getrandbits(40), 0, Stage.SETTLED, rules, "", bet, dice.randbytes(32), seats, []
    )
    game = round.deal(round.players())
    game.run(lambda game, seat: dice.choice(game.legal_moves(seat)))
    round.steps = [Step(seat, move, 0) for seat, move in game.moves]
    return round.id, to_json(round), game.players[0].net_tenths


def _player(dice, rounds, now):
    user, chips = dice.getrandbits(52), 10_000
    entries = [Entry(_COMMUNITY, user, 1, now, "start", chips, chips)]
    for number, (id, snapshot, net) in enumerate(dice.sample(rounds, ROUNDS_A_PLAYER), 2):
        chips += net
        entries.append(
            Entry(_COMMUNITY, user, number, now, "round", net, chips, None, id, 0, snapshot)
        )
    account = Account(_COMMUNITY, user, 0, f"player {dice.getrandbits(24)}", 1, chips, ranked=1)
    account.entries, account.table_id = len(entries), user
    account.wins, account.best_streak = dice.randrange(300), dice.randrange(1, 9)
    account.win_rate, account.accuracy = (int(dice.gauss(350_000, 50_000)) for _ in range(2))
    return [account], [Table(_COMMUNITY, user, 0, 1, snapshot)], entries


async def found(url, players):
    dice, now = random.Random(), int(time.time())
    rounds = [_played(dice) for _ in range(5000)]
    bands = tallies.Changes()
    async with store.connect(read_address(url)) as database, database.writing() as connection:
        await connection.load(
            Community.TABLE,
            Community.__struct_fields__,
            [astuple(Community(_COMMUNITY, 0, "none", 0, 0))],
        )
        for _ in range(players // 1000):
            for of_a_kind in zip(*(_player(dice, rounds, now) for _ in range(1000)), strict=True):
                rows = [astuple(record) for records in of_a_kind for record in records]
                await connection.load(
                    table := of_a_kind[0][0].TABLE, of_a_kind[0][0].__struct_fields__, rows
                )
                for account in rows if table == Account.TABLE else ():
                    bands.count(account, 1)
        if bands:
            await connection.load(
                Tally.TABLE,
                Tally.__struct_fields__,
                [(*key, count) for key, count in bands.items()],
            )


async def hand_to(url, platform, chat):
    await tamper(url, f"UPDATE communities SET platform = '{platform}', chat = {chat}")

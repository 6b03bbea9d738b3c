"""Make a large community quickly: random players, whose rounds are drawn from really played ones.

Their scores crowd around a newcomer's, which is where a rank is dearest to find.
"""

import random
import time
from collections import Counter

from msgspec.structs import astuple

from bot import store
from bot.casino import boards
from bot.store import schema
from bot.store.address import read_address
from bot.store.database import Transaction
from bot.store.records import DAY_SECONDS, Account, ChipTotal, Community, Entry, RankBucket, Table
from bot.store.records.base import to_json
from bot.store.snapshot import Round, Seat, Stage, Step
from engine import PRESETS
from tests.support.databases import tamper

ROUNDS_A_PLAYER = 10
COMMUNITY = 2**46
_PLAYERS_AT_ONCE = 1000
_NAMES_IN_FORMAT_1 = {"rank_buckets": "tallies", "period": "season", "erase_at": "removed_at"}


def played_round(dice):
    bet = dice.randrange(1, 20)
    round = Round(
        id=dice.getrandbits(40),
        previous=0,
        stage=Stage.SETTLED,
        rule_values=PRESETS["casino"].values,
        mode="",
        bet=bet,
        secret=dice.randbytes(32),
        seats=[Seat(user=0, name="", bet=bet, phrase="twenty-one")],
        steps=[],
    )
    game = round.deal(round.players())
    game.run(lambda game, seat: dice.choice(game.legal_moves(seat)))
    round.steps = [Step(seat=seat, move=move, marks=0) for seat, move in game.moves]
    return round.id, to_json(round), game.players[0].net_tenths


def _player(dice, rounds, now):
    user, chips, today = 10**17 + dice.getrandbits(56), 10_000, now // DAY_SECONDS
    own = {"community": COMMUNITY, "user_id": user}
    entries = [Entry(**own, number=1, at=now, kind="start", amount=chips, chips=chips)]
    for number, (id, snapshot, net) in enumerate(dice.sample(rounds, ROUNDS_A_PLAYER), 2):
        chips += net
        round = {"round_id": id, "seat": 0, "snapshot": snapshot}
        entries.append(
            Entry(**own, number=number, at=now, kind="round", amount=net, chips=chips, **round)
        )
    wins, right = int(dice.gauss(130, 12)), int(dice.gauss(300, 15))
    account = Account(
        **own,
        name=f"player {dice.getrandbits(24)}",
        season=1,
        chips=chips,
        entries=len(entries),
        table_id=user,
        ranked=True,
        wins=wins,
        losses=300 - wins,
        best_streak=dice.randrange(1, 9),
        decisions=400,
        best_decisions=right,
        win_rate=boards.win_rate_score(wins, 300),
        accuracy=boards.accuracy_score(right, 400),
        last_played=today,
        week=boards.week_of(today),
        week_net=chips - 10_000,
        puzzle_day=today,
        puzzle_score=boards.puzzle_score(dice.randrange(11), dice.random()),
    )
    return [account], [Table(community=COMMUNITY, id=user, season=1, snapshot=snapshot)], entries


async def found(url, players, format=schema.FORMAT):
    """An older format is given just the columns that it has."""
    dice, now, layout = random.Random(players), int(time.time()), schema.layout(format)
    rounds = [played_round(dice) for _ in range(2000)]
    renamed, buckets, chips = _NAMES_IN_FORMAT_1 if format == 1 else {}, Counter(), 0

    async def load(kind, records):
        table = renamed.get(kind.TABLE, kind.TABLE)
        names = {renamed.get(field, field): field for field in kind.__struct_fields__}
        if table in layout:
            fields = [names[column] for column in layout[table]]
            rows = [[getattr(record, field) for field in fields] for record in records]
            await connection.load(table, layout[table], rows)

    async with store.connect(read_address(url), "fill") as db, db.writing() as connection:
        await schema.migrate(connection, to=format)
        await load(Community, [Community(id=COMMUNITY, platform="none", chat=0, direct=False)])
        for _ in range(players // _PLAYERS_AT_ONCE):
            made = [_player(dice, rounds, now) for _ in range(_PLAYERS_AT_ONCE)]
            for kind, lists in zip((Account, Table, Entry), zip(*made, strict=True), strict=True):
                await load(kind, [record for records in lists for record in records])
            accounts = [account for (account,), _, _ in made]
            buckets.update(_buckets_of(accounts, format))
            chips += sum(account.chips for account in accounts)
        await load(RankBucket, [RankBucket(*key, count) for key, count in buckets.items()])
        total = ChipTotal(community=COMMUNITY, season=1, kind="earlier", amount=chips)
        await load(ChipTotal, [total])
    if url.startswith("postgres") and players:
        await tamper(url, "VACUUM ANALYZE")  # As autovacuum would have, while it grew.


def _buckets_of(accounts, format):
    counted = Transaction(fetch=None)
    for ranking in boards.RANKINGS:
        for account in accounts if ranking.seasonal or format > 1 else ():
            ranking.count(counted, astuple(account), 1)
    return [key for _, key, _ in counted.adds]


async def hand_to(url, platform, chat):
    move = f"UPDATE communities SET platform = '{platform}', chat = {chat} WHERE id = {COMMUNITY}"
    await tamper(url, move)

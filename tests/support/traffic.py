"""Seeded players and admins who use every declared command and press whatever they see.

An actor has `id`, `chat`, `run(command, options)` and `press(seen, data)`. Both give a `Seen`, or
None if there was no answer.
"""

import asyncio
import random
from collections import Counter, defaultdict
from typing import NamedTuple

from bot.casino.registry import BUTTONS, Access
from bot.commands import COMMANDS
from bot.store.snapshot import read_round
from tests.support.databases import query

_ODD_TEXT = ("0", "-1", "10³", "9" * 30, "%", "'; --", "{name}", "**@everyone**")
_TYPED = {
    "bet": ("10", "25", "7", "half", "all", "10%"),
    "chips": ("1", "50", "-30", "1k", "-1m"),
    "prize": ("100", "33"),
    "hands": ("5",),
    "starting": ("1000", "300"),
    "daily": ("500", "0"),
    "phrase": ("lucky", "seven"),
    "field": ("max_bet", "min_bet"),
    "value": ("5", "500"),
    "table_seconds": ("30",),
    ("break", "time"): ("1 minute", "2 weeks"),
    ("house tournament", "time"): ("10 minutes", "1 day", "end", "end", "cancel"),
}
# Each of these would end the play, or wait for the solver, if it came as often as the rest.
_RARE_OPTIONS = {"game": 0.1, "channel": 0.0, "table_seconds": 0.0, "everyone": 0.3, "lift": 0.8}
_WEIGHTS = {"deal": 12, "table": 8, "tournament": 8, "forget": 2, "break": 0.05}
_WEIGHTS |= {"house give": 4, "house tournament": 3, "house preset": 0.2, "house rain": 2}


class Seen(NamedTuple):
    buttons: list[str]
    private: bool
    message: object = None


def hostile_names(ids):
    """Names that look like stored data, like markup, or like nothing."""
    return [
        f"[{ids[0]},",
        f'[{ids[1]},"',
        "%_\\",
        "**{name}**",
        "\u202eשלום",
        "@everyone",
        "\u200b",
    ]


class Traffic:
    def __init__(self, seed, players, admins, *, pause=0.0):
        self.players, self.admins, self.pause = players, admins, pause
        actors = enumerate([*players, *admins])
        self._dice = {actor: random.Random(f"{seed}/{number}") for number, actor in actors}
        self.answered = Counter()  # By command, or by a button's verb.
        self._public, self._own = defaultdict(list), defaultdict(list)

    async def run(self):
        """Until it is cancelled. Run again, it goes on with the screens seen so far."""
        async with asyncio.TaskGroup() as group:
            for actor, dice in self._dice.items():
                group.create_task(self._behave(actor, dice))

    async def _behave(self, actor, dice):
        is_admin = actor in self.admins
        commands = [c for c in COMMANDS.values() if (c.access > Access.PLAYER) == is_admin]
        weights = [_WEIGHTS.get(command.name, 0.7) for command in commands]
        own, seen = self._own[actor], None
        while True:
            await asyncio.sleep(dice.uniform(0, self.pause))
            roll, public = dice.random(), self._public[actor.chat]
            if roll < 0.55 and seen and seen.buttons:
                seen = await self._press(actor, dice, seen)
            elif roll < 0.7 and public and not is_admin:
                seen = await self._press(actor, dice, dice.choice(public[-8:]))
            elif roll < 0.76 and own:  # One that is stale by now.
                seen = await self._press(actor, dice, dice.choice(own))
            else:
                (command,) = dice.choices(commands, weights)
                seen = await actor.run(command.name, self._options(actor, dice, command))
                self.answered[command.name] += bool(seen)
            if seen and seen.buttons:
                own.append(seen)
                if not seen.private:
                    public.append(seen)

    async def _press(self, actor, dice, seen):
        data = dice.choice(seen.buttons[:3] if dice.random() < 0.6 else seen.buttons)
        if dice.random() < 0.08:
            data = self._forged(dice, data)
        taps = [actor.press(seen, data) for _ in range(dice.choice([1, 1, 1, 2, 3]))]
        answer, *_ = await asyncio.gather(*taps)
        self.answered[data.partition(":")[0]] += bool(answer)
        return answer

    def _forged(self, dice, data):
        fields = data.split(":")
        at = dice.randrange(len(fields))
        numbers = (0, 1, -1, 2, 2**31, 2**63 - 1, -(2**63) + 1, dice.choice(self.players).id)
        fields[at] = str(dice.choice(numbers if at else sorted(BUTTONS)))
        return ":".join(fields)[:100]

    def _options(self, actor, dice, command):
        chosen = {}
        for option in command.options:
            if not (option.required or dice.random() < _RARE_OPTIONS.get(option.name, 0.6)):
                continue
            neighbours = [one for one in self.players if one.chat == actor.chat] or [actor]
            if option.kind == "player":
                chosen[option.name] = dice.choice(neighbours)
            elif option.kind == "file":
                rows = [f"{one.id},{dice.randrange(3000)}" for one in neighbours[::2]]
                chosen[option.name] = "\n".join(["id,chips", *rows]).encode()
            elif option.kind == "flag":
                chosen[option.name] = True
            elif option.kind == "switch":
                chosen[option.name] = dice.choice(["true", "false"])
            elif option.kind == "text":
                typed = _TYPED.get((command.name, option.name)) or _TYPED.get(option.name)
                likely = list(option.choices) or (dice.random() < 0.9 and typed) or _ODD_TEXT
                chosen[option.name] = dice.choice(likely)
        return chosen


async def check_rounds(url):
    """Each seat of each round was paid once, and what its cards earn. Gives their number."""
    sql = "SELECT round_id, seat, amount, snapshot FROM ledger WHERE kind = 'round'"
    rows = await query(url, sql)
    assert len({row[:2] for row in rows}) == len(rows)
    for _, seat, amount, snapshot in rows:
        game = read_round(snapshot).replay()
        assert amount == game.players[seat].net_tenths * game.rules.betting, snapshot
    return len(rows)

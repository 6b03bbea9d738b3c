"""Every command and button, with the words that describe it on any platform."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Literal

from bot.casino import confirming, export, house, leaving, lobby, looking_back, rounds, seating
from bot.screens import guide, standing, words
from bot.screens.model import Screen
from engine import Move, RuleError
from engine.rules import CHOICES, field_named, spelled

UseCase = Callable[..., Awaitable[Screen | export.Job]]


@dataclass(frozen=True)
class Option:
    """Text reaches its use case as typed, a player as a Person, and a flag as a bool."""

    name: str
    summary: str
    kind: Literal["text", "player", "flag"] = "text"
    required: bool = False
    choices: Mapping[str, str] = field(default_factory=dict)  # Value, and a line about it.


@dataclass(frozen=True)
class Command:
    summary: str
    run: UseCase
    options: tuple[Option, ...] = ()
    private: bool = False  # Whether its answer is, for a platform that must say so beforehand.


HOUSE_SUMMARY = "Admins: rules, chips, bans and exports"
_BET = Option("bet", "50, 1,000, 2k, half or all. Left out, your last bet")
_PLAYER = Option("player", "Which player", "player", required=True)
_GAMES = {name: f"{name}: {line}" for name, line in guide.GAMES.items()}

COMMANDS = {
    "deal": Command(
        "Play a round of blackjack, or bring back your unfinished one",
        rounds.deal,
        (_BET, Option("game", "Any game but the house's is practice", choices=_GAMES)),
    ),
    "table": Command("Open a table for up to seven players", seating.open_table, (_BET,)),
    "balance": Command("See your chips", lobby.balance),
    "daily": Command("Claim today's free chips", lobby.daily),
    "stats": Command(
        "Wins, losses, accuracy and luck",
        lobby.stats,
        (Option("player", "Left out, yourself", "player"),),
    ),
    "history": Command("Your recent rounds, with receipts", looking_back.history, private=True),
    "leaderboard": Command(
        "The best players here, and your rank",
        lobby.leaderboard,
        (Option("by", "Left out, chips", choices={board: board for board in standing.BOARDS}),),
    ),
    "help": Command("How to play", lobby.how_to_play, private=True),
    "rules": Command("The house rules, and their edge", lobby.rules),
    "fair": Command(
        "The hash for your next round, and the receipt for your last",
        looking_back.fair,
        (Option("phrase", "Your part of the shuffle: 1 to 32 letters, digits, - or _"),),
        private=True,
    ),
    "style": Command(
        "Card art, one line a hand, or plain words",
        lobby.style,
        (Option("style", "How your cards are shown", choices=words.STYLES),),
        private=True,
    ),
    "break": Command(
        "Lock yourself out of play for a time. No one can shorten it",
        leaving.take_break,
        (Option("time", "Such as 12 hours, 3 days or 1 month", required=True),),
        private=True,
    ),
    "forget": Command(
        "Erase your data, here and in every other chat", leaving.forget, private=True
    ),
    "house preset": Command(
        "Choose the game for new rounds",
        house.preset,
        (Option("name", "The game", required=True, choices=_GAMES),),
    ),
    "house rule": Command(
        "Change one rule for new rounds",
        house.rule,
        (Option("field", "The rule", required=True), Option("value", "Its value", required=True)),
    ),
    "house give": Command(
        "Give a player chips, or take some",
        house.give,
        (_PLAYER, Option("chips", "How many. A negative number takes them", required=True)),
    ),
    "house chips": Command(
        "Set the starting and daily chips",
        house.chips,
        (Option("starting", "A new player's chips"), Option("daily", "What /daily gives")),
    ),
    "house ban": Command(
        "Keep a player out of play and off the boards",
        house.ban,
        (_PLAYER, Option("lift", "Lift the ban", "flag")),
        private=True,
    ),
    "house reset": Command(
        "Start a new season, or reset one player",
        house.reset,
        (Option("player", "Left out, everyone", "player"),),
        private=True,
    ),
    "house export": Command("The standings and chip history as CSV", export.export, private=True),
    "house gif": Command(
        "Show a GIF with one kind of outcome",
        house.gif,
        (
            Option("outcome", "When", required=True, choices={k: k for k in words.CHEERS}),
            Option("link", "An https link to the image. Left out, no GIF"),
        ),
        private=True,
    ),
}

# Each verb's use case, and how many numbers its button carries. Those of a round start with
# their table.
ROUND_BUTTONS: dict[str, tuple[UseCase, int]] = {
    **{move.value: (partial(rounds.move, move=move), 3) for move in Move},
    "hint": (rounds.hint, 3),
    "again": (seating.deal_again, 2),
    "join": (seating.join, 2),
    "leave": (seating.leave, 2),
    "start": (seating.start, 2),
}
BUTTONS: dict[str, tuple[UseCase, int]] = ROUND_BUTTONS | {
    "review": (looking_back.review, 2),
    "receipt": (looking_back.receipt, 2),
    "history": (looking_back.history_page, 2),
    "board": (lobby.board_page, 3),
    "style": (lobby.pick_style, 2),
    "forget": (leaving.confirm_forget, 2),
    "season": (house.confirm_season, 3),
    "reset": (house.confirm_reset, 4),
    "cancel": (confirming.cancel, 1),
}


def suggested_fields(typed: str) -> dict[str, str]:
    wanted = typed.strip().lower().replace(" ", "_")
    return {name: f"{name}: {line}" for name, line in guide.RULE_FIELDS.items() if wanted in name}


def suggested_values(field: str, typed: str) -> list[str]:
    try:
        values = CHOICES.get(field_named(field.partition(":")[0]), (1, 10, 100, 1000, 1_000_000))
    except RuleError:
        return []
    return [text for text in map(spelled, values) if text.startswith(typed.strip().lower())]

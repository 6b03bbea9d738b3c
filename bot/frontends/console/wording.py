"""What only the terminal says: its opening, its help and its questions."""

from collections.abc import Sequence

from bot.casino.lobby import Purse
from bot.screens import guide, words
from bot.screens.model import Bold, Name, Part, Screen
from engine import PRESETS, Move, Rules
from engine.rules import nearest_preset

Question = tuple[str, str]  # What is asked, and how to answer.

LETTERS = {
    Move.HIT: "h",
    Move.STAND: "s",
    Move.DOUBLE: "d",
    Move.SPLIT: "p",
    Move.SURRENDER: "r",
}
_COMMANDS = {
    "hint": "the best move, and what each move is worth",
    "review [N]": "how well you played your last round, or round N of your history",
    "stats": "wins, losses and accuracy; with betting, your net and luck too",
    "history [PAGE]": "your recent rounds",
    "rules": "these rules, and their house edge",
    "fair [PHRASE]": "the hash for your next round; a phrase is your part of the shuffle",
    "receipt [N]": "the proof of your last round, or of round N of your history",
    "style NAME": "cards as art, line (one line a hand) or words (for a screen reader)",
}
_CHIP_COMMANDS = {"balance": "your chips", "daily": "free chips, once a day"}


def opening(rules: Rules, name: str) -> Screen:
    preset = nearest_preset(rules)
    game = preset if rules == PRESETS[preset] else f"{preset}, with changes"
    parts: list[Part] = [
        ("Welcome, ", Name(name), "!"),
        guide.GOAL,
        *(f"• {line}" for line in guide.rules_in_words(rules)),
        ("Type ", Bold("hint"), " for advice, ", Bold("help"), " for more, or ", Bold("quit"), "."),
    ]
    return Screen(f"Twenty-One · {game} rules", parts)


def how_to_play(rules: Rules) -> Screen:
    commands = _COMMANDS | (_CHIP_COMMANDS if rules.betting else {})
    commands["quit"] = "leave; everything is kept, even an unfinished round"
    parts: list[Part] = [
        *guide.moves_in_words(rules),
        "Type y or n for another card, or a move's word or letter.",
        *(["A bet is a number such as 50 or 2k, or half, or all."] if rules.betting else []),
        "",
        *((Bold(command), f": {meaning}") for command, meaning in commands.items()),
    ]
    return Screen("How to play", parts)


def move_question(rules: Rules, moves: Sequence[Move]) -> Question:
    if Move.DECLINE in moves:
        return "Insurance?", "y or n (Enter declines)"
    if rules.double_on == "none" and rules.max_hands == 1 and not rules.surrender:
        return "Another card?", "y or n"
    marked = (move.replace(LETTERS[move], f"[{LETTERS[move]}]", 1) for move in moves)
    return "Your move?", ", ".join(marked)


def _holding(rules: Rules, purse: Purse) -> str:
    return f"You have {words.chips(purse.balance)} chips, and the minimum is {rules.min_bet:,}."


def bet_question(rules: Rules, purse: Purse) -> Question:
    choices = _holding(rules, purse)
    return "Your bet?", f"{choices} Enter bets {purse.usual_bet:,}." if purse.usual_bet else choices


def again_question(rules: Rules, purse: Purse) -> Question:
    if not rules.betting:
        return "Another round?", "y or n (Enter deals)"
    enter = f" (Enter bets {purse.usual_bet:,} again)" if purse.usual_bet else ""
    return "Another round?", f"y, n or a new bet{enter}"


def broke_question(rules: Rules, purse: Purse) -> Question:
    short = _holding(rules, purse)
    if purse.daily == "waiting":
        return f"{short} Claim the daily chips?", "y or n"
    return short, "There are more daily chips after midnight UTC. Type quit to leave."

"""What only the terminal says: its opening, help and questions, and the words that answer them."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from msgspec import Struct

from bot.screens import play
from bot.screens.language import ENGLISH, Chips, Language, Message, _, current, plural
from bot.screens.markup import Name
from bot.screens.model import Screen
from bot.screens.parsing import NO, YES
from bot.screens.rules import GOAL, game_name, moves_in_words, rules_in_words
from bot.screens.views import Daily
from engine import Move, Rules

MOVES = {
    # Translators: Words to type, with commas between them. The prompt shows the first, so use the
    # button's word. Leave out single letters: the English ones work in every language.
    Move.HIT: Message("hit, h"),
    # Translators: Words to type, with commas between them: the button's word first, no letters.
    Move.STAND: Message("stand, s"),
    # Translators: Words to type, with commas between them: the button's word first, no letters.
    Move.DOUBLE: Message("double, d"),
    # Translators: Words to type, with commas between them: the button's word first, no letters.
    Move.SPLIT: Message("split, p"),
    # Translators: Words to type, with commas between them: the button's word first, no letters.
    Move.SURRENDER: Message("surrender, r"),
}
# Translators: Words to type, with commas between them, to take insurance.
INSURE = Message("insure, insurance, i")
# Translators: Words to type, with commas between them, to decline insurance.
DECLINE = Message("decline, no insurance, d")
# Translators: Words to type, with commas between them, to leave the game. The first is shown.
QUIT = Message("quit, q, exit")
# Translators: Words to type, with commas between them, to bet twice the last bet. The first is
# shown.
TWICE = Message("twice, x2, 2x")
# Translators: Words to type, with commas between them, to play without chips. The first is shown.
PRACTISE = Message("practise, practice")

ABOUT_HINT = Message("The best move for the hand in play, and why")
ABOUT_REVIEW = Message("How well you played your last round, or round N of your history")
ABOUT_RECEIPT = Message("The proof of your last round, or of round N of your history")
ABOUT_PRACTISE = Message("A round without chips")
ABOUT_QUIT = Message("Leave; everything is kept, even an unfinished round")

# Translators: What stands between backticks is typed, and stays in English.
NOT_UNDERSTOOD = Message(
    "That is not one of the choices. Type `help` for help, or `quit` to leave."
)
HINT_NEEDS_A_HAND = Message("A hint needs a hand in play. Type `review` to go over your last.")
NO_HINT_HERE = Message("There are no hints here: the answer comes after your move.")
ABOUT_TRAINING = Message("No chips move here. Type `deal` to play, `help` for more, or `quit`.")
NO_CHIPS = Message("This game has no chips.")
TYPE_ONE_OF = Message("Type `{command}` and one of: {choices}.")
EARLIER_ROUNDS = Message("Type `{command}` for earlier rounds.")
NO_SUCH_PAGE = Message("Your history has no such page.")
NO_SUCH_ROUND = Message("Your history has no such round.")
FINISH_A_ROUND = Message("Finish a round first.")


class Standing(Struct, kw_only=True):
    """What the next question depends on."""

    rules: Rules
    language: Language
    balance: int
    usual_bet: int
    can_bet_usual: bool
    broke: bool
    playing: bool
    practising: bool  # In their latest round.
    daily: Daily


class Question(NamedTuple):
    asked: str
    how_to_answer: str


class YesOrNo(Question):
    """A move that is asked for with the words for yes and no, and not by its name."""

    @staticmethod
    def shown() -> dict[Message, str]:
        return {words: _first(words) for words in (YES, NO)}


class Opening(Struct, kw_only=True):
    rules: Rules
    name: str

    def screen(self) -> Screen:
        parts = [
            _("Welcome, {name}!", name=Name(self.name)),
            GOAL(),
            *(f"• {line}" for line in rules_in_words(self.rules)),
            _("Type `hint` for advice, `help` for more, or `quit`."),
        ]
        return Screen(_("Twenty-One · {game} rules", game=game_name(self.rules)), parts)


class HowToPlay(Struct, kw_only=True):
    rules: Rules
    commands: Mapping[str, Message]  # By how each is typed.

    def screen(self) -> Screen:
        parts = [
            *moves_in_words(self.rules),
            _("Type {yes} or {no} for another card, or a move's word or letter.", **_yes_no()),
        ]
        if self.rules.betting:
            # Translators: "half" and "all" are typed: use words from your lists for them.
            bets = Message(
                "A bet is a number such as 50 or 2k, half, all, or {twice} the last one."
            )
            parts.append(bets(twice=_first(TWICE)))
        parts += ["", *(f"`{usage}`: {about}" for usage, about in self.commands.items())]
        return Screen(_("How to play"), parts)


def goodbye(name: str, playing: bool) -> str:
    if playing:
        return _("Goodbye, {name}. Your round will be waiting.", name=Name(name))
    return _("Goodbye, {name}. Come back soon.", name=Name(name))


def move_question(rules: Rules, moves: Collection[Move]) -> Question:
    if Move.DECLINE in moves:
        # Translators: {yes} and {no} are words to type, and Enter is the key.
        return YesOrNo(_("Insurance?"), _("{yes} or {no} (Enter declines)", **_yes_no()))
    if rules.double_on == "none" and rules.max_hands == 1 and not rules.surrender:
        return YesOrNo(_("Another card?"), _("{yes} or {no}", **_yes_no()))
    return exercise_question(moves)


def exercise_question(moves: Collection[Move]) -> Question:
    """Enter is no answer here, where a slip would count as a mistake."""
    if Move.DECLINE in moves:
        return YesOrNo(_("Insurance?"), _("{yes} or {no}", **_yes_no()))
    return Question(_("Your move?"), ", ".join(_with_letter(MOVES[m]) for m in MOVES if m in moves))


def next_question() -> Question:
    # Translators: asked after each answer in the trainer and the puzzle.
    return Question(_("Go on?"), _("{yes} or {no} (Enter goes on)", **_yes_no()))


def bet_question(standing: Standing) -> Question:
    # Translators: Enter is the key.
    enter = [_("Enter bets {bet}.", bet=standing.usual_bet)] if standing.can_bet_usual else []
    return Question(_("Your bet?"), " ".join([_holding(standing), *enter]))


def again_question(standing: Standing) -> Question:
    if not standing.rules.betting:
        how = Message("{yes} or {no} (Enter deals)")
    elif standing.can_bet_usual:
        how = Message("{yes}, {no} or a new bet (Enter bets {bet} again)")
    else:
        how = Message("{yes}, {no} or a new bet")
    return Question(_("Another round?"), how(bet=standing.usual_bet, **_yes_no()))


def practice_question(standing: Standing) -> Question:
    if standing.broke or not standing.rules.betting:
        how = Message("{yes} or {no} (Enter deals)")
    else:
        how = Message("{yes}, {no}, or a bet to play for chips (Enter deals)")
    return Question(_("Another practice round?"), how(**_yes_no()))


def broke_question(standing: Standing) -> Question:
    if standing.daily == "waiting":
        asked = _holding(standing) + " " + _("Claim the daily chips?")
        return Question(asked, _("{yes} or {no}", **_yes_no()))
    words = {"practise": _first(PRACTISE), "quit": _first(QUIT)}
    how = _("Type `{practise}` to play without chips, or `{quit}` to leave.", **words)
    return Question(_holding(standing), f"{play.MORE[standing.daily]} {how}")


def _holding(standing: Standing) -> str:
    return plural(
        "You have {count} chip, and the minimum is {least}.",
        "You have {count} chips, and the minimum is {least}.",
        Chips(standing.balance),
        least=standing.rules.min_bet,
    )


def _first(words: Message) -> str:
    return words().partition(",")[0]


def _yes_no() -> dict[str, str]:
    """Whole words in other languages, whose first letters may be those of English moves."""
    if current() is ENGLISH:
        return {"yes": "y", "no": "n"}
    return {"yes": _first(YES), "no": _first(NO)}


def _with_letter(words: Message) -> str:
    word, letter = _first(words), words.english[-1]
    return word.replace(letter, f"[{letter}]", 1) if current() is ENGLISH else f"{word} [{letter}]"

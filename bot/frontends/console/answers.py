"""What a typed line means, in English or in the player's language."""

from collections.abc import Mapping

from bot.casino.parsing import means
from bot.casino.parsing.words import listed, plain
from bot.frontends.console.plain_text import encodable
from bot.screens import buttons
from bot.screens import terminal as text
from bot.screens.language import ENGLISH, Language, Message, current
from bot.screens.parsing import NO, YES
from engine import Move

Answers = Mapping[Message, str]  # A list of words, and what any of them means.

_YES_OR_NO: Answers = {YES: "yes", NO: "no"}
GO_ON: Answers = {**_YES_OR_NO, buttons.NEXT: "yes"}
BETWEEN_ROUNDS: Answers = {**_YES_OR_NO, text.TWICE: "twice", text.PRACTISE: "practise"}
MOVES: Answers = {words: move for move, words in text.MOVES.items()} | {
    YES: Move.HIT,
    NO: Move.STAND,
}
INSURANCE: Answers = {
    YES: Move.INSURE,
    NO: Move.DECLINE,
    text.INSURE: Move.INSURE,
    text.DECLINE: Move.DECLINE,
}


def meaning(typed: str, answers: Answers) -> str | None:
    """One of the answers' meanings, "quit", or None.

    English comes first, so that s is Stand even where it is also short for yes.
    """
    answers = {**answers, text.QUIT: "quit"}
    for language in (ENGLISH, current()):
        found = {meant for words, meant in answers.items() if _is_among(typed, words, language)}
        if len(found) == 1:
            return found.pop()
    return None


def could_be_opposite(typed: str, answers: Answers, shown: Mapping[Message, str]) -> bool:
    """Whether it is a letter for one answer that begins the word on show for the other.

    In English s is Stand, but under "sí or no" it may well be meant as yes.
    """
    meant, letter = meaning(typed, answers), plain(typed)
    return len(letter) == 1 and any(
        meant == answers[one] and plain(shown[other]).startswith(letter)
        for one, other in ((YES, NO), (NO, YES))
    )


def _is_among(typed: str, words: Message, language: Language) -> bool:
    """A word may also be typed as an ASCII terminal shows it."""
    in_ascii = (encodable(word, "ascii") for word in listed(words, language))
    return means(typed, words, language) or plain(typed) in in_ascii

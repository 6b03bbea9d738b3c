"""The trainer's questions, and its answers with the learner's progress."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct

from bot.screens import quiz
from bot.screens.awards import AwardText
from bot.screens.decision import Decision
from bot.screens.formatting import two_places
from bot.screens.language import Message, _, plural
from bot.screens.model import Audience, Part, Press, Screen
from engine import Move

ABOUT_TRAIN = Message("Learn the best moves, in a drill that brings back your mistakes")

_KINDS = {
    # Translators: a kind of hand, in a list of the player's weak spots.
    "hard": Message("hard totals ({right} of {asked} right)"),
    "soft": Message("soft totals ({right} of {asked} right)"),
    "pair": Message("pairs ({right} of {asked} right)"),
    "long": Message("three cards or more ({right} of {asked} right)"),
    "insurance": Message("insurance ({right} of {asked} right)"),
}
_WEAKEST_SHOWN = 2


class Answer(Press, frozen=True):
    VERB = "train"
    owner: int
    token: int
    move: Move


class NextQuestion(Press, frozen=True):
    VERB = "trainnext"
    owner: int
    token: int


class Question(Struct, kw_only=True):
    decision: Decision
    owner: int
    token: int
    missed_before: bool
    rules_changed: bool
    style: str

    def screen(self) -> Screen:
        parts: list[Part] = []
        if self.rules_changed:
            parts.append(_("The house rules have changed, so here is a new hand."))
        if self.missed_before:
            parts.append("🔁 " + _("You have missed a hand like this before."))
        return Screen(
            _("Training"),
            parts + quiz.question(self.decision, self.style),
            quiz.choices(self.decision, partial(Answer, self.owner, self.token)),
            audience=Audience.CALLER,
            replaces=True,
        )


class Answered(Struct, kw_only=True):
    decision: Decision
    owner: int
    token: int
    run: int
    best_run: int
    weakest: Sequence[tuple[str, int, int]]  # A kind of hand, the number right, and of how many.
    recent: int  # The number of answers that `weakest` and `average_cost` cover.
    average_cost: float
    award: AwardText | None
    style: str

    def screen(self) -> Screen:
        parts = [*quiz.answer(self.decision, self.style), "", *self._progress()]
        if self.award:
            parts.append(self.award.announcement())
        press, following = (
            partial(Answer, self.owner, self.token),
            NextQuestion(self.owner, self.token),
        )
        return Screen(
            _("Training"),
            parts,
            quiz.after_answer(self.decision, press, following),
            tone="good" if self.decision.right else "bad",
            audience=Audience.CALLER,
            replaces=True,
        )

    def _progress(self) -> list[str]:
        # Translators: {run} counts right answers in a row, and {best} is the most so far.
        lines = [_("Right in a row: {run} · Best: {best}", run=self.run, best=self.best_run)]
        if self.weakest:
            kinds = [_KINDS[kind](right=right, asked=asked) for kind, right, asked in self.weakest]
            lines.append(_("Weakest: {kinds}", kinds=", ".join(kinds[:_WEAKEST_SHOWN])))
        cost = plural(
            "Over {count} hand, mistakes cost you {cost} for every 100 chips bet.",
            "Over the last {count} hands, mistakes cost you {cost} for every 100 chips bet.",
            self.recent,
            cost=two_places(100 * self.average_cost),
        )
        return [*lines, cost]

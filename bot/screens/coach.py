"""The coach's advice, before a move and after the round."""

from collections.abc import Sequence

from msgspec import Struct

from bot.screens import markup, reasons
from bot.screens.buttons import LABELS
from bot.screens.decision import CLOSE_CALL, Decision
from bot.screens.language import Message, _, plural
from bot.screens.model import Audience, Screen

NO_HINTS = Message("There are no hints in a tournament.")
HAND_HAS_MOVED_ON = Message("That hand has moved on since this button was shown.")

_HINTS_COUNT = Message("A move after a hint counts as wrong in your accuracy.")
_LONGEST_POP_UP = 200  # In characters.
_LONGEST_LIST = 1_500  # In characters. With what follows it, that fits one Discord message.


class Advice(Struct, kw_only=True):
    decision: Decision
    bet: int
    betting: bool
    counts: bool  # For accuracy.
    style: str

    def screen(self) -> Screen:
        decision, bet = self.decision, self.bet if self.betting else reasons.EXAMPLE_BET
        parts = [reasons.best_move(decision), reasons.why(decision), reasons.margin(decision, bet)]
        if self.counts:
            parts += ["", _HINTS_COUNT()]
        brief = self._in_brief(bet)
        return Screen(_("Hint"), parts, audience=Audience.CALLER, brief=brief, style=self.style)

    def _in_brief(self, bet: int) -> list[str]:
        """The fullest version that a pop-up holds in the reader's language."""
        best, why = reasons.best_move(self.decision), reasons.why(self.decision)
        lead = _best_move_and_lead(self.decision, bet)
        warning = [_HINTS_COUNT()] * self.counts
        # Translators: moves made after a hint, in the player's accuracy. Keep it very short.
        short_warning = [_("Hinted moves count as wrong.")] * self.counts
        versions = ([lead, why, *warning], [lead, why, *short_warning], [best, why, *short_warning])
        return next(filter(_fits_a_pop_up, versions), [best, *short_warning])


def _fits_a_pop_up(lines: list[str]) -> bool:
    return sum(len(piece) for _mark, piece in markup.spans("\n".join(lines))) <= _LONGEST_POP_UP


def _best_move_and_lead(decision: Decision, bet: int) -> str:
    best, second, *_rest = decision.ranked
    if best is not decision.best:
        return reasons.best_move(decision)
    moves = {"move": LABELS[best], "other": LABELS[second]}
    if decision.lead <= CLOSE_CALL:
        # Translators: this begins a small pop-up, so keep it short.
        return _("Best move: **{move}** (close call: {other})", **moves)
    # Translators: this begins a small pop-up, so keep it short. {amount} is such as 0.70.
    return _(
        "Best move: **{move}**, on average {amount} chips better than {other}.",
        amount=reasons.amount(decision.lead, bet),
        **moves,
    )


class RoundReview(Struct, kw_only=True):
    decisions: Sequence[Decision]
    bet: int
    betting: bool
    counts: bool  # For accuracy.
    style: str

    def screen(self) -> Screen:
        bet = self.bet if self.betting else reasons.EXAMPLE_BET
        # Pictured cards take many times the room in a message.
        style = "words" if self.style == "words" else "line"
        reviews = [_review(made, bet, style) for made in self.decisions]
        listed = list(range(len(reviews)))
        while sum(len(line) + 1 for number in listed for line in reviews[number]) > _LONGEST_LIST:
            listed.remove(min(reversed(listed), key=lambda number: self.decisions[number].cost))
        parts = [line for number in listed for line in reviews[number]]
        if more := len(reviews) - len(listed):
            parts.append(plural("And {count} more move.", "And {count} more moves.", more))
        parts.append(self._verdict(bet))
        hinted = any(made.hinted and not made.forced for made in self.decisions)
        if hinted and self.counts:
            parts.append(f"💡 {_HINTS_COUNT()}")
        screen = Screen(_("Review"), parts, audience=Audience.CALLER, style=self.style)
        match self.decisions:
            case [only] if only.right and not (only.forced or hinted):  # Not worth a message.
                screen.brief = [reasons.best_move(only), reasons.why(only), parts[-1]]
        return screen

    def _verdict(self, bet: int) -> str:
        if not self.decisions:
            return _("This round was over before you had anything to decide.")
        chosen = [made for made in self.decisions if not made.forced]
        if not chosen:
            return _("You chose no move in this round, so it does not count in your accuracy.")
        if lost := sum(made.cost for made in chosen if not made.right):
            facts = {"amount": reasons.amount(lost, bet), "bet": bet}
            return _(
                "In all, your mistakes cost {amount} chips on average, on a bet of {bet}.", **facts
            )
        if any(made.hinted for made in chosen):
            return _("With the help of a hint, you played this round well.")
        return _("You made no mistake. The rest was luck.")


def _review(made: Decision, bet: int, style: str) -> list[str]:
    facts = {"hand": reasons.situation(made, style), "move": LABELS[made.move]}
    if made.forced:
        # Translators: a move that was made for the player, as when their time ran out.
        played = _("{hand}: {move} (automatic)", **facts)
    elif made.hinted:
        played = _("{hand}: you chose {move}, after a hint", **facts)
    else:
        played = _("{hand}: you chose {move}", **facts)
    mark = "❌" if not made.right else "💡" if made.hinted and not made.forced else "✅"
    why = f"{reasons.why(made)} {reasons.margin(made, bet)}"
    return [f"{mark} {played}", reasons.best_move(made), why, ""]

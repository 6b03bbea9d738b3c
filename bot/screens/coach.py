"""The coach's advice, before a move and after the round."""

from collections.abc import Sequence

from msgspec import Struct

from bot.screens import reasons
from bot.screens.buttons import LABELS
from bot.screens.decision import CLOSE_CALL, Decision
from bot.screens.formatting import two_places
from bot.screens.language import Message, _, plural
from bot.screens.model import Audience, Screen

NO_HINTS = Message("There are no hints in a tournament.")
HAND_HAS_MOVED_ON = Message("That hand has moved on since this button was shown.")

_LONGEST_LIST = 1_500  # In characters. With what follows it, that fits one Discord message.


class Advice(Struct, kw_only=True):
    decision: Decision
    bet: int
    betting: bool
    counts: bool  # For accuracy.
    style: str

    def screen(self) -> Screen:
        decision, bet = self.decision, self.bet if self.betting else reasons.EXAMPLE_BET
        worth = [f"{LABELS[m]} {two_places(decision.values[m] * bet)}" for m in decision.ranked]
        parts = [reasons.best_move(decision), reasons.why(decision), reasons.margin(decision, bet)]
        # Translators: {moves} is a list such as "Double 6.67 · Hit 3.34".
        parts += ["", _("Average result of each move: {moves}", moves=" · ".join(worth))]
        brief = _in_brief(decision, bet)
        if self.counts:
            parts.append(_("After a hint, this move counts as wrong in your accuracy."))
            # Translators: this ends a small pop-up, so keep it short.
            brief.append(_("Hints count as wrong."))
        return Screen(_("Hint"), parts, audience=Audience.CALLER, brief=brief, style=self.style)


def _in_brief(decision: Decision, bet: int) -> list[str]:
    best, second, *_rest = decision.ranked
    if best is not decision.best:
        return [reasons.best_move(decision)]
    lead, moves = decision.lead, {"move": LABELS[best], "other": LABELS[second]}
    if lead <= CLOSE_CALL:
        # Translators: this begins a small pop-up, so keep it short.
        first = _("Best move: **{move}** (close call: {other})", **moves)
    else:
        # Translators: this begins a small pop-up. {amount} is its lead in chips over the next move.
        first = _(
            "Best move: **{move}** (+{amount} over {other})",
            amount=reasons.amount(lead, bet),
            **moves,
        )
    return [first, reasons.why(decision)]


class RoundReview(Struct, kw_only=True):
    decisions: Sequence[Decision]
    bet: int
    betting: bool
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
        screen = Screen(_("Review"), parts, audience=Audience.CALLER, style=self.style)
        match self.decisions:
            case [only] if only.right and not only.forced:  # Too little to be worth a message.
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
            return _("In all, your mistakes cost {amount} on average, on a bet of {bet}.", **facts)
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
    rival = None if made.move is made.ranked[0] else made.move
    mark = "✅" if made.right else "❌"
    why = f"{reasons.why(made)} {reasons.margin(made, bet, rival)}"
    return [f"{mark} {played}", reasons.best_move(made), why, ""]

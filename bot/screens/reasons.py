"""Why a move is the best, and by how much, from the solver's own figures."""

from bot.screens import cards
from bot.screens.buttons import LABELS
from bot.screens.decision import CLOSE_CALL, Decision
from bot.screens.formatting import percent, two_places
from bot.screens.language import _
from engine import Hand, Move

EXAMPLE_BET = 100  # For a hand with no chips on it.
_OFTEN = 0.25
_TEMPTING = 0.1  # In bets. A move that is further behind the best needs no mention.


def situation(decision: Decision, style: str) -> str:
    held, upcard = cards.cards(decision.cards, style), cards.cards([decision.upcard], style)
    total = cards.total(Hand(decision.cards))
    # Translators: the player's cards and total, and the dealer's card: "10♤ 6♡ (16) against 9♧".
    return _("{cards} ({total}) against {upcard}", cards=held, total=total, upcard=upcard)


def best_move(decision: Decision) -> str:
    ideal, best = decision.ranked[0], decision.best
    if decision.values[ideal] == decision.values[best]:
        return _("Best move: **{move}**", move=LABELS[best])
    return _(
        "Best move: **{move}**, but your chips do not cover it. Next best: **{other}**",
        move=LABELS[ideal],
        other=LABELS[best],
    )


def amount(bets: float, bet: int) -> str:
    return two_places(max(bets * bet, 0.01))


def margin(decision: Decision, bet: int) -> str:
    """What the move made gave away or, if it was the best, how far the best is ahead."""
    best, rival, *_rest = decision.ranked
    if decision.move is not decision.best:
        best, rival = decision.best, decision.move
    elif best is not decision.best:  # The player could not afford it.
        rival = decision.best
    lead = decision.values[best] - decision.values[rival]
    facts = {"move": LABELS[best], "other": LABELS[rival], "amount": amount(lead, bet), "bet": bet}
    if lead <= CLOSE_CALL:
        # Translators: {other} is a button's label, such as Stand. {amount} is such as 0.70.
        return _(
            "It is a close call: **{other}** is only {amount} chips behind on a bet of {bet}, "
            "and counts as right too.",
            **facts,
        )
    # Translators: {move} and {other} are buttons' labels. {amount} is such as 0.70.
    return _(
        "On average, **{move}** is {amount} chips better than **{other}**, on a bet of {bet}.",
        **facts,
    )


def why(decision: Decision) -> str:
    """The reason, which speaks to the move made. It must be short, to fit in a pop-up."""
    if not decision.right:  # A move that the player could not afford does not explain the mistake.
        decision = decision.within_reach()
    assert decision.chances is not None
    best, second, *_rest = decision.ranked
    value, next_value = decision.values[best], decision.values[second]
    if decision.insuring:
        chance = percent(decision.chances.dealer_blackjack)
        # Translators: this and the coach's other reasons share a small pop-up. Keep them short.
        return _(
            "The dealer has blackjack {chance} of the time. "
            "Insurance is worth it only above one time in three.",
            chance=chance,
        )
    if best is Move.SURRENDER:
        loss = percent(-next_value)
        return _(
            "Playing on loses {loss} of the bet on average. Surrender loses only half.", loss=loss
        )
    if decision.move is Move.SURRENDER and not decision.right:
        # Translators: {result} is signed, such as +23% or -15%.
        return _(
            "Playing on returns {result} of the bet on average. Surrender loses half.",
            result=_signed(decision.values[decision.best]),
        )
    if Move.SPLIT in (best, decision.move) or _tempts(Move.SPLIT, decision):
        open_to = decision.within_reach().ranked
        others = (move for move in open_to if move not in (Move.SPLIT, Move.SURRENDER))
        # Translators: both figures are signed, such as +23% and -15%.
        return _(
            "Average result: {split} of the bet if you split, and {whole} if you do not.",
            split=_signed(decision.values[Move.SPLIT]),
            whole=_signed(decision.values[next(others)]),
        )
    if best is Move.DOUBLE:
        return _why_double(value)
    if decision.move is Move.DOUBLE:
        # Translators: both figures are signed, such as +23% and -15%.
        return _(
            "Average result: {doubled} of the bet if you double, and {plain} if you do not.",
            doubled=_signed(decision.values[Move.DOUBLE]),
            plain=_signed(value),
        )
    return _why_stand(decision) if best is Move.STAND else _why_hit(decision)


def _tempts(move: Move, decision: Decision) -> bool:
    """Whether it is the rival that someone who found the best move would wonder about."""
    return decision.right and decision.ranked[1] is move and decision.lead < _TEMPTING


def _signed(fraction: float) -> str:
    return "+" * (fraction > 0) + percent(fraction)


def _why_double(value: float) -> str:
    # A doubled hand wins or loses two bets, so half of its value is its wins less its losses.
    if (count := round(value / 2 * 100)) < 1:
        return _("With one more card you win about as often as you lose.")
    # Translators: {count} is the wins less the losses, in 100 hands.
    return _(
        "With one more card you win more often than you lose, by {count} in 100, "
        "so a double stake pays.",
        count=count,
    )


def _why_stand(decision: Decision) -> str:
    chances, upcard = decision.chances, decision.upcard
    assert chances is not None
    wins, bust = percent(chances.stand_wins, 0), percent(chances.card_busts, 0)
    if not chances.card_busts:
        return _(
            "Standing wins {wins} of the time, and a card does more harm than good.", wins=wins
        )
    if Hand(decision.cards).sum() >= 17:
        return _(
            "Standing wins {wins} of the time, and a card busts you {bust} of the time.",
            wins=wins,
            bust=bust,
        )
    # Translators: {upcard} is the rank of the dealer's card, such as 6.
    return _(
        "The dealer's {upcard} busts {dealer} of the time, "
        "and a card busts you {bust} of the time.",
        upcard=upcard.value,
        dealer=percent(chances.dealer_busts, 0),
        bust=bust,
    )


def _why_hit(decision: Decision) -> str:
    chances = decision.chances
    assert chances is not None
    loses = percent(chances.stand_loses, 0)
    if chances.card_wins > max(chances.card_busts, _OFTEN):
        return _(
            "One more card wins at once {wins} of the time, and standing loses {loses}.",
            wins=percent(chances.card_wins, 0),
            loses=loses,
        )
    if chances.card_busts:
        return _(
            "Standing loses {loses} of the time, so a card is worth the {bust} risk of a bust.",
            loses=loses,
            bust=percent(chances.card_busts, 0),
        )
    if _tempts(Move.DOUBLE, decision):
        return _(
            "Standing loses {loses} of the time, and doubling allows only one card.", loses=loses
        )
    return _("No card can bust you, and standing loses {loses} of the time.", loses=loses)

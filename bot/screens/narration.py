"""What has just happened in a round, in a sentence or two."""

from bot.screens import cards
from bot.screens.buttons import LABELS
from bot.screens.language import Chips, Message, _
from bot.screens.markup import Name
from bot.screens.views import LastMove, RoundView
from engine import Move, Player

EMOJI = {"blackjack": "🎉", "charlie": "🖐️", "win": "🏆", "push": "🤝", "loss": "😬", "bust": "💥"}
_CHEERS = {
    "blackjack": Message("Blackjack!"),
    "charlie": Message("Charlie!"),
    "bust": Message("Bust!"),
}
_WITH_CHIPS = {"win": Message("You won {amount}"), "loss": Message("You lost {amount}")}
_WITHOUT_CHIPS = {"win": Message("You won"), "loss": Message("You lost")}


def outcome(view: RoundView, player: Player) -> str:
    """The line that a finished round leads with."""
    kind = cards.kind_of_outcome(player)
    if player.net_tenths:
        verdicts = _WITH_CHIPS if view.rules.betting else _WITHOUT_CHIPS
        verdict = verdicts[player.result](amount=Chips(abs(player.net_tenths)))
    elif all(hand.outcome and hand.outcome.result == "push" for hand in player.hands):
        verdict = _("Push: net 0") if view.rules.betting else _("Push")
    else:
        verdict = _("You broke even")
    cheer = f"{_CHEERS[kind]} " if kind in _CHEERS else ""
    emoji = "" if view.style == "words" else f"{EMOJI[kind]} "
    return f"{emoji}**{cheer}{verdict}**"


def reasons(view: RoundView, player: Player) -> list[str]:
    found = [cards.reason(hand, view.dealer, view.rules) for hand in player.hands]
    if len(found) > 1:
        found = [_("Hand {number}: {why}", number=n, why=why) for n, why in enumerate(found, 1)]
    if player.insured:
        won = len(view.dealer) == 2 and view.dealer.sum() == 21
        found.append(_("The insurance pays 2:1.") if won else _("The insurance is lost."))
    return found


def just_happened(view: RoundView, last: LastMove) -> str:
    """The player's move and, if they have another to make, what they now face."""
    player = view.seats[last.seat].player
    assert player is not None
    style = "words" if view.style == "words" else "line"
    said = [_move(last, style)] if last.move else []
    drew = last.move is Move.HIT and last.hand is player.hand
    if not (view.finished or drew) and (view.seats[last.seat].allowed or not said):
        own = cards.hand_line(player.hand, style, view.rules, len(player.hands))
        upcard = cards.cards(view.dealer.cards[:1], style)
        said.append(_("You have {hand}. The dealer shows the {card}.", hand=own, card=upcard))
    return " ".join(said)


def seen_by_others(view: RoundView, last: LastMove) -> str:
    assert last.move is not None and last.hand is not None
    name, total = Name(view.seats[last.seat].name or ""), cards.total(last.hand)
    if last.move in (Move.HIT, Move.DOUBLE):
        card = cards.cards(last.hand.cards[-1:], view.style)
        return _("{name} drew the {card}: {total}.", name=name, card=card, total=total)
    return _("{name} chose {move}.", name=name, move=LABELS[last.move])


def gist(view: RoundView, last: LastMove) -> list[str]:
    """For the pop-up that answers a press."""
    player = view.seats[last.seat].player
    assert player is not None
    lines = [just_happened(view, last)]
    if view.finished:
        why = reasons(view, player) if len(player.hands) == 1 else []
        lines.append(" · ".join([outcome(view, player), *why]))  # A pop-up may show one line only.
    return [line for line in lines if line]


def _move(last: LastMove, style: str) -> str:
    assert last.hand is not None
    card, total = cards.cards(last.hand.cards[-1:], style), cards.total(last.hand)
    match last.move:
        case Move.HIT:
            # Translators: {card} is a name such as "9 of Clubs", or a sign such as "9♧". If it
            # would need an article or a case, write "Your card: {card}." and then the total.
            return _("You drew the {card}: {total}.", card=card, total=total)
        case Move.DOUBLE:
            return _("You doubled and drew the {card}: {total}.", card=card, total=total)
        case Move.STAND:
            return _("You stood on {total}.", total=total)
        case Move.SPLIT:
            return _("You split.")
        case Move.SURRENDER:
            return _("You surrendered.")
        case Move.INSURE:
            return _("You took insurance.")
    return _("You declined insurance.")

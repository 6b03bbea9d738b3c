"""A round of one seat."""

from bot.screens import buttons, words
from bot.screens.model import Bold, Line, Name, Part, Screen, Standout, Tone
from bot.screens.views import RoundView, SeatView
from engine import Hand, Move, Player
from engine.people import TENTHS

_TONES: dict[str, Tone] = {"win": "good", "loss": "bad", "push": "even"}


def screen(view: RoundView) -> Screen:
    seat = view.seats[0]
    player = seat.player
    assert player is not None
    parts = hand_parts((Bold("Dealer"),), view.dealer, view.style)
    for number, hand in enumerate(player.hands):
        who = (Name(seat.name), f", hand {number + 1}" if len(player.hands) > 1 else "")
        parts += hand_parts(who, hand, view.style, remarks(player, number))
    title = f"Twenty-One · practice: {view.practice}" if view.practice else "Twenty-One"
    shown = Screen(title, parts, buttons.for_round(view), replaces=True, round=view)
    if view.finished:
        kind = words.kind_of_outcome(player)
        parts += _result(view, seat, player, words.CHEERS[kind])
        shown.tone, shown.image = _TONES[player.result], view.gifs.get(kind)
    else:
        parts += _stakes(view, seat, player)
    return shown


def hand_parts(who: Line, hand: Hand, style: str, remark: str = "") -> list[Part]:
    if style == "art":
        return [(*who, " · ", Bold(words.total(hand)), remark), hand]
    return [(*who, " · ", words.hand_line(hand, style), remark)]


def remarks(player: Player, number: int) -> str:
    hand = player.hands[number]
    remark = " · doubled" if hand.doubled else ""
    if len(player.hands) > 1 and number == player.turn:
        remark += " · in play"
    elif len(player.hands) > 1 and hand.outcome:
        remark += f" · {'bust' if hand.sum() > 21 else hand.outcome.result}"
    return remark


def _stakes(view: RoundView, seat: SeatView, player: Player) -> list[Part]:
    parts: list[Part] = []
    if Move.DECLINE in seat.moves:
        price = words.chips(seat.bet * TENTHS // 2) if view.rules.betting else "half a point"
        parts.append(f"Insurance? It costs {price}, and pays 2:1 if the dealer has blackjack.")
    elif player.insured:
        parts.append("No blackjack for the dealer, so the insurance is lost.")
    if view.rules.betting:
        staked = words.chips(player.staked_tenths)
        parts.append(f"Stake {staked} · Balance {words.chips(seat.balance)}")
    elif view.practice:
        parts.append("Practice: no chips, and no effect on the boards.")
    else:
        parts.append("No betting: no chips move.")
    return parts


def _result(view: RoundView, seat: SeatView, player: Player, cheer: str) -> list[Part]:
    reasons = [words.reason(hand, view.dealer, view.rules) for hand in player.hands]
    if len(reasons) == 1:
        parts: list[Part] = [f"{cheer} {reasons[0]}"]
    else:
        parts = [cheer, *(f"Hand {number}: {why}" for number, why in enumerate(reasons, 1))]
    if player.insured:
        won = len(view.dealer) == 2 and view.dealer.sum() == 21
        parts.append("The insurance pays 2:1." if won else "The insurance is lost.")
    verdict = {"win": "You won", "loss": "You lost", "push": "Push"}[player.result]
    if view.rules.betting:
        amount = f" {words.chips(abs(player.net_tenths))}" if player.net_tenths else ": net 0"
        staked = f" · Stake {words.chips(player.staked_tenths)}"
        parts.append((Bold(verdict + amount), staked, f" · Balance {words.chips(seat.balance)}"))
    else:
        parts.append((Bold(verdict), " · practice, no chips" if view.practice else " · no betting"))
    rate = words.percentage(seat.wins, seat.rounds)
    label = "Practice win percentage" if view.practice else "Win percentage"
    parts.append(Standout(f"{label} {rate} ({seat.wins:,} of {seat.rounds:,})"))
    if view.rules.betting and seat.balance < view.rules.min_bet * TENTHS:
        parts.append(f"You are short of the minimum bet. {words.MORE_CHIPS[seat.daily]}")
    return parts

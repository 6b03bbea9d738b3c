"""A shared table: filling its seats, in play, and settled."""

from bot.screens import buttons, solo, words
from bot.screens.model import Bold, Button, Code, Countdown, Name, Part, Screen
from bot.screens.views import RoundView, SeatView
from engine import Move
from engine.game import MAX_SEATS

_TITLE = "Twenty-One · table"
_CARDS_NAMED_IN_FULL = 90  # With more, the suits would overflow the message.


def seating(view: RoundView, secret_hash: str) -> Screen:
    assert view.deadline is not None
    parts: list[Part] = [
        (f"Seat {number}: ", Name(seat.name), f" · bet {seat.bet:,}" if view.rules.betting else "")
        for number, seat in enumerate(view.seats, 1)
    ]
    parts += ["", f"{words.counted(MAX_SEATS - len(view.seats), 'seat')} free."]
    if view.rules.betting:
        bet = view.bet
        parts.append(f"Press Join to bet {bet:,}, or name your own bet, as in /table {bet * 2}.")
    starter = Name(view.seats[0].name)
    parts += [
        ("Cards are dealt ", Countdown(view.deadline), ", or when ", starter, " presses Start."),
        ("Hash of this round's secret: ", Code(secret_hash)),
    ]
    place = (view.table, view.round)
    rows = [
        [
            Button("Join", buttons.data("join", *place), "main"),
            Button("Leave", buttons.data("leave", *place)),
        ],
        [Button("Start", buttons.data("start", *place))],  # Where no move will appear.
    ]
    return Screen(_TITLE, parts, rows, replaces=True, round=view)


def screen(view: RoundView) -> Screen:
    parts = solo.hand_parts((Bold("Dealer"),), view.dealer, view.style)
    cards = sum(len(hand) for seat in view.seats if seat.player for hand in seat.player.hands)
    style = "ranks" if view.style == "words" and cards > _CARDS_NAMED_IN_FULL else view.style
    for number, seat in enumerate(view.seats, 1):
        parts += _seat(view, number, seat, style)
    shown = Screen(_TITLE, parts, buttons.for_round(view), replaces=True, round=view)
    if view.finished:
        kinds = {words.kind_of_outcome(seat.player) for seat in view.seats if seat.player}
        shown.image = view.gifs.get(next(kind for kind in words.CHEERS if kind in kinds))
        again = f": at your own bet again, or else {view.bet:,}" if view.rules.betting else ""
        parts += ["", f"Deal again opens the next round to everyone{again}."]
    else:
        assert view.deadline is not None
        if any(Move.DECLINE in seat.moves for seat in view.seats):
            ask = "Insurance costs half your bet, and pays 2:1 on a dealer's blackjack. It closes "
        else:
            ask = "Everyone plays at once: a press moves your own hand. Open hands stand "
        parts += ["", (ask, Countdown(view.deadline), ".")]
    return shown


def closed(voided: bool) -> Screen:
    why = ": a reset has voided its round" if voided else ""
    return Screen(_TITLE, [f"This table has closed{why}. /table opens another."], replaces=True)


def _seat(view: RoundView, number: int, seat: SeatView, style: str) -> list[Part]:
    player = seat.player
    assert player is not None
    if seat.void:
        return [f"Seat {number}: void"]
    facts = [f"stake {words.chips(player.staked_tenths)}"] if view.rules.betting else []
    facts += ["insured"] if player.insured else []
    if view.finished:
        emoji = words.CHEERS[words.kind_of_outcome(player)].split()[0]
        net = f" {words.signed(player.net_tenths)}" if view.rules.betting else ""
        facts.append(f"{emoji} {player.result}{net}")
    else:
        facts.append("to move" if seat.moves else "waiting")
    parts: list[Part] = [(f"Seat {number}: ", Name(seat.name), " · ", Bold(" · ".join(facts)))]
    for index, hand in enumerate(player.hands):
        remark = solo.remarks(player, index) + words.brief_reason(player)
        parts.append(f"› {words.hand_line(hand, style)}{remark}")
    return parts

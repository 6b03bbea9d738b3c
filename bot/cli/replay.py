"""`twentyone replay`: play a round again from its cards, or from its revealed secret."""

import argparse
import json
import re
from dataclasses import replace
from typing import Any

from bot.cli.arguments import chosen_rules, whole_number, words
from bot.errors import UsageError
from engine import Deck, FairDeck, Game, Hand, Player, StackedDeck, fair


def run(args: argparse.Namespace) -> None:
    # Without betting, every move is affordable and no limit applies; the net is still reckoned.
    rules = replace(chosen_rules(args), betting=False)
    seats = _seats(args)
    deck = _deck(args, [phrase for _, phrase in seats], rules.decks)
    game = Game([Player(bet=bet) for bet, _ in seats], rules, deck)
    for word in words(args.moves.lower()):
        if game.finished:
            raise UsageError(f"The move {word!r} is left over: the round had ended before it.")
        game.apply(*_move(word, len(seats)))
    report = _report(game, at_table=bool(args.seat))
    if args.secret:
        report["hash"] = fair.commitment(bytes.fromhex(args.secret))
    print(json.dumps(report) if args.json else _in_words(report))


def _seats(args: argparse.Namespace) -> list[tuple[int, str]]:
    if not args.seat:
        return [(args.bet or 1, fair.DEFAULT_PHRASE if args.phrase is None else args.phrase)]
    if args.bet or args.phrase:
        raise UsageError("--seat holds a bet and a phrase, so leave out --bet and --phrase.")
    try:
        pairs = (seat.partition(":") for seat in args.seat)
        return [(whole_number(bet), phrase or fair.DEFAULT_PHRASE) for bet, _, phrase in pairs]
    except argparse.ArgumentTypeError as error:
        raise UsageError(f"--seat takes BET:PHRASE, and {error}.") from None


def _deck(args: argparse.Namespace, phrases: list[str], decks: int) -> Deck:
    if args.secret is None:
        if args.phrase:
            raise UsageError("--phrase goes with --secret, not with --cards.")
        return StackedDeck(words(args.cards), decks)
    if not re.fullmatch(r"[0-9a-fA-F]{64}", args.secret.strip()):
        raise UsageError("--secret must be 64 hex digits.")
    for phrase in phrases:
        fair.check_phrase(phrase)
    return FairDeck(bytes.fromhex(args.secret), phrases, decks)


def _move(word: str, seats: int) -> tuple[str, int]:
    seat, _, move = word.rpartition(":")
    if not seat and seats == 1:
        return move, 0
    if seat not in map(str, range(1, seats + 1)):
        raise UsageError(f"The move {word!r} needs a seat from 1 to {seats}, as in 1:{move}.")
    return move, int(seat) - 1


def _report(game: Game, at_table: bool) -> dict[str, Any]:
    seats = [
        {
            "hands": [_hand(hand) for hand in player.hands],
            "net": _number(player.net_tenths) if game.finished else None,
        }
        for player in game.players
    ]
    report = {"finished": game.finished, "dealer": _hand(game.dealer.hand)}
    if at_table:
        report["seats"] = seats
    return report | (seats[0] if len(seats) == 1 else {})


def _hand(hand: Hand) -> dict[str, Any]:
    ending = {"result": hand.outcome.result, "reason": hand.outcome.reason} if hand.outcome else {}
    return {"cards": [card.code for card in hand.cards], "total": hand.sum(), **ending}


def _number(tenths: int) -> float:
    return tenths / 10 if tenths % 10 else tenths // 10


def _in_words(report: dict[str, Any]) -> str:
    def line(label: str, hand: dict[str, Any]) -> str:
        ending = f": {hand['result']}, {hand['reason']}" if "result" in hand else ""
        return f"{label:<8}{' '.join(hand['cards'])} ({hand['total']}){ending}"

    lines = [f"Hash    {report['hash']}"] if "hash" in report else []
    lines.append(line("Dealer", report["dealer"]))
    for number, seat in enumerate(report.get("seats", [report]), 1):
        label = f"Seat {number}" if "seats" in report else "Hand"
        lines += [line(label, hand) for hand in seat["hands"]]
        if report["finished"]:
            lines.append(f"Net     {seat['net']:+,}" if seat["net"] else "Net     0")
    if not report["finished"]:
        lines.append("The moves ran out before the round ended.")
    return "\n".join(lines)

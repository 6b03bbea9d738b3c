"""`twentyone odds`: a hand's expected values, the house edge, or the strategy chart."""

import argparse
import json
import re

from bot.cli.arguments import chosen_rules, words
from bot.errors import UsageError
from bot.solving import solved
from engine import Rules
from engine.odds.chart import chart
from engine.odds.position import position

_RANK = "10|[2-9ATJQK]"


def run(args: argparse.Namespace) -> None:
    rules = chosen_rules(args)
    if args.hand is None and args.dealer is None:
        _whole_game(args, rules)
    elif args.chart:
        raise UsageError("--chart covers every hand, so leave out --hand and --dealer.")
    elif args.dealer is None:
        raise UsageError("--hand needs the dealer's upcard too, as in --dealer 10.")
    elif args.hand is None:
        raise UsageError('--dealer needs the player\'s cards too, as in --hand "10 6".')
    else:
        _one_hand(args, rules)


def _whole_game(args: argparse.Namespace, rules: Rules) -> None:
    solution = solved(rules)
    if args.json:
        drawn = {"chart": chart(rules, solution)} if args.chart else {}
        print(json.dumps({"house_edge_percent": 100 * solution.house_edge, **drawn}))
        return
    if args.chart:
        from bot.cli.chart import draw  # Rich is slow to import.

        draw(chart(rules, solution))
    print(f"House edge {edge_in_words(solution.house_edge)}")


def _one_hand(args: argparse.Namespace, rules: Rules) -> None:
    hand, upcards = _ranks(args.hand, "--hand"), _ranks(args.dealer, "--dealer")
    if len(upcards) != 1:
        raise UsageError("--dealer takes one rank: the card that the dealer shows.")
    game = position(rules, hand, upcards[0])
    solution = solved(rules)
    values, best = solution.values(game), solution.best(game)
    if args.json:
        print(json.dumps({"ev": values, "best": best}))
        return
    total, soft = game.players[0].hand.count()
    print(f"{' '.join(hand)} ({'soft' if soft else 'hard'} {total}) against {upcards[0]}")
    for move in sorted(values, key=values.__getitem__, reverse=True):
        print(f"  {move:<10}{values[move]:+.4f}{'  best' if move is best else ''}")
    peeked = rules.natural_tenths and game.dealer.upcard.numeric_value >= 10
    print(f"Expected net on a bet of 1{', given no dealer blackjack' if peeked else ''}.")


def _ranks(text: str, option: str) -> list[str]:
    for word in words(text):
        if not re.fullmatch(f"({_RANK})+", word.upper()):
            raise UsageError(
                f"{option} takes ranks without suits (A, 2 to 10, J, Q, K), not {word[:20]!r}."
            )
    return [rank.replace("T", "10") for rank in re.findall(_RANK, text.upper())]


def edge_in_words(edge: float) -> str:
    return f"{edge:.4%}" + (" (these rules favour the player)" if edge < 0 else "")

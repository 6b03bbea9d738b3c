"""Rounds a second on one core: the loop of `twentyone simulate`, beside PyPI's blackjack21.

Both play one seat under the casino rules, with doubles, splits and surrenders, and add up the
net. blackjack21 has no coach, so it looks its moves up in our chart. It also keeps its usual
shoe, reshuffled after three quarters, which is far quicker for it than a full shoe each round.
"""

import random
import time
from functools import partial
from importlib.metadata import version
from importlib.util import find_spec
from statistics import median

from bot.solving import solved
from engine import PRESETS, Move
from engine.cards import NUMERIC_VALUES
from engine.odds.chart import chart
from engine.odds.simulation import play_rounds

RULES = PRESETS["casino"]
ROUNDS = 50_000
RUNS = 11


def our_edge(solution, seed):
    return play_rounds(RULES, solution.best, ROUNDS, str(seed)).house_edge


def their_edge(advice, seed):
    import blackjack21
    from blackjack21.utils import calculate_hand

    random.seed(seed)
    deck = blackjack21.Deck(blackjack21.DEFAULT_SUITS, count=RULES.decks)
    table = blackjack21.Table(
        [("Player", 1)], deck, on_round_reset=blackjack21.shoe_reset_hook(deck)
    )
    actions = {
        Move.HIT: table.hit,
        Move.STAND: table.stand,
        Move.DOUBLE: table.double_down,
        Move.SPLIT: table.split,
        Move.SURRENDER: table.surrender,
    }
    nets = {"BLACKJACK": 1.5, "PLAYER_WIN": 1, "DEALER_BUST": 1, "PUSH": 0, "SURRENDER": -0.5}
    surrender, net = Move.SURRENDER, 0
    for _ in range(ROUNDS):
        table.start_game()
        hands, upcard = table.players[0].hands, table.dealer.hand[0].value
        while (hand := table.current_hand) is not None:
            two = len(hand) == 2
            pair = two and hand[0].value == hand[1].value and len(hands) < RULES.max_hands
            moves = advice[hand[0].value if pair else calculate_hand(hand), upcard]
            first = two and not (moves[0] is surrender and len(hands) > 1)
            actions[moves[0] if first else moves[-1]]()
        for hand in hands:
            net += nets.get(hand.result, -1) * hand.bet
    return -net / ROUNDS


def advice_by_hand(solution):
    """The chart, keyed by a pair's value or by (total, soft), and then the upcard's value."""
    advice = {}
    sections = chart(RULES, solution)
    for upcard in sections["hard"]["5"]:
        hard, soft, pairs = (
            {label.split(",")[-1]: row[upcard] for label, row in rows.items()}
            for rows in sections.values()
        )
        column = {(4, False): (Move.HIT,), (20, False): (Move.STAND,), (21, True): (Move.STAND,)}
        column |= {(int(total), False): moves for total, moves in hard.items()}
        column |= {(11 + int(rank), True): moves for rank, moves in soft.items()}
        column |= {NUMERIC_VALUES[rank]: moves for rank, moves in pairs.items()}
        advice |= {(hand, NUMERIC_VALUES[upcard]): moves for hand, moves in column.items()}
    return advice


def main():
    solution = solved(RULES)
    engines = {"Twenty-One": partial(our_edge, solution)}
    if find_spec("blackjack21"):
        name = f"blackjack21 {version('blackjack21')}"
        engines[name] = partial(their_edge, advice_by_hand(solution))
    else:
        print("To compare with blackjack21: pip install blackjack21\n")
    rates, edges = {name: [] for name in engines}, dict.fromkeys(engines, 0.0)
    for run in range(RUNS):  # In turn, so that a busy spell slows both.
        for name, play in engines.items():
            start = time.process_time()
            edges[name] += play(run) / RUNS
            rates[name].append(ROUNDS / (time.process_time() - start))
    baseline = median(list(rates.values())[-1])
    print(f"| engine | rounds a second, one core, median of {RUNS} | ratio | house edge seen |")
    print("|---|---|---|---|")
    for name in engines:
        rate = median(rates[name])
        print(f"| {name} | {rate:,.0f} | {rate / baseline:.2f} | {edges[name]:.2%} |")


if __name__ == "__main__":
    main()

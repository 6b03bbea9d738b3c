"""The solver against a slow recursion, for the rules that no published table covers.

The recursion takes nothing from the engine but the rule fields. It deals the hidden card first,
and plays split hands one after another from one shoe. A shoe with few ranks keeps it quick.
"""

from dataclasses import replace
from functools import cache
from itertools import product

import pytest

from engine import PRESETS, Rules
from engine.odds.position import position
from engine.odds.solver import solve, solve_shoe

EXACT = {"abs": 1e-11, "rel": 0}
WON = 0  # In place of the total of a hand that won at once.


def count(hand):
    soft = 1 in hand and sum(hand) <= 11
    return sum(hand) + 10 * soft, soft


def plus(hand, card):
    return tuple(sorted((*hand, card)))


def less(shoe, *cards):
    return tuple(left - cards.count(card) for card, left in enumerate(shoe, 1))


@cache
def draws(shoe):
    return [(card, n / sum(shoe), less(shoe, card)) for card, n in enumerate(shoe, 1) if n]


class Recursion:
    """Values against one upcard. `shoe` is what the player has not seen, hidden card included."""

    def __init__(self, rules, shoe, upcard):
        self.rules, self.upcard, self.full = rules, upcard, less(shoe, upcard)
        for name in ("hidden", "next_cards", "dealer", "settle", "values", "play_split"):
            setattr(self, name, cache(getattr(self, name)))

    def hidden(self, shoe):
        """The hidden card's chances, once the peek has found no natural."""
        peeks = self.rules.blackjack_pays != "none"
        left = [way for way in draws(shoe) if not (peeks and {way[0], self.upcard} == {1, 10})]
        return [(card, p / sum(way[1] for way in left), rest) for card, p, rest in left]

    def next_cards(self, shoe):
        chances = {}
        for _, p, rest in self.hidden(shoe):
            for card, q, _ in draws(rest):
                chances[card] = chances.get(card, 0) + p * q
        return [(card, p, less(shoe, card)) for card, p in chances.items()]

    def dealer(self, hand, shoe):
        """The chance of each final total, where a Charlie counts as 21 and a half."""
        rules, (total, soft) = self.rules, count(hand)
        if total <= 21 and rules.dealer_charlie and len(hand) == rules.charlie:
            return {21.5: 1}
        if total >= rules.dealer_stands_on and not (rules.hit_soft_17 and soft and total <= 17):
            return {min(total, 22): 1}
        chances = {}
        for card, p, rest in self.hidden(shoe) if len(hand) == 1 else draws(shoe):
            for end, q in self.dealer(plus(hand, card), rest).items():
                chances[end] = chances.get(end, 0) + p * q
        return chances

    def settle(self, total, shoe):
        ends = self.dealer((self.upcard,), shoe)
        if total == WON:
            return 1
        if total > 21:
            return -1 + self.rules.both_bust_push * ends.get(22, 0)
        return sum(
            p * (1 if end == 22 or total > end else -(total < end)) for end, p in ends.items()
        )

    def final(self, hand):
        total = count(hand)[0]
        charlie = total <= 21 and len(hand) == self.rules.charlie
        return WON if charlie or (total == 21 and self.rules.twenty_one_wins) else min(total, 22)

    def chooses(self, hand):
        total, soft = count(hand)
        return self.final(hand) != WON and (total < 21 or (soft and self.rules.charlie))

    def values(self, hand, after_split=False):
        """Standing, hitting and doubling, had there been no split."""
        rules, shoe, (total, soft) = self.rules, less(self.full, *hand), count(hand)
        values = {"stand": self.settle(self.final(hand), shoe)}
        if not self.chooses(hand):
            return values
        ways = [(plus(hand, card), p, rest) for card, p, rest in self.next_cards(shoe)]
        values["hit"] = sum(p * max(self.values(more).values()) for more, p, _ in ways)
        lowest = {"9-11": 9, "10-11": 10}.get(rules.double_on, 99)
        fits = rules.double_on == "any" or (not soft and lowest <= total <= 11)
        if len(hand) == 2 and fits and (rules.double_after_split or not after_split):
            values["double"] = 2 * sum(p * self.settle(self.final(h), rest) for h, p, rest in ways)
        return values

    def play_split(self, pair, hand, waiting, room, done, shoe):
        """`waiting` hands follow this one; `done` holds the totals and stakes of those before."""

        def finish(hand, stake, shoe):
            now = plus(done, (self.final(hand), stake))
            if waiting:
                return self.play_split(pair, (pair,), waiting - 1, room, now, shoe)
            return sum(stake * self.settle(total, shoe) for total, stake in now)

        if len(hand) == 1:
            move = "hit"
        elif pair == 1:
            move = "stand"
        elif hand == (pair, pair) and room:
            return self.play_split(pair, (pair,), waiting + 1, room - 1, done, shoe)
        else:
            values = self.values(hand, True) if self.chooses(hand) else {"stand": 0}
            move = max(values, key=values.get)
        if move == "stand":
            return finish(hand, 1, shoe)
        ways = [(plus(hand, card), p, rest) for card, p, rest in self.next_cards(shoe)]
        if move == "double":
            return sum(p * finish(more, 2, rest) for more, p, rest in ways)
        return sum(p * self.play_split(pair, h, waiting, room, done, rest) for h, p, rest in ways)

    def moves(self, hand):
        values = dict(self.values(hand))
        if len(hand) == 2 and self.chooses(hand):
            if self.rules.surrender:
                values["surrender"] = -0.5
            if hand[0] == hand[1] and self.rules.max_hands > 1:
                shoe, rooms = less(self.full, *hand), {0, self.rules.max_hands - 2}
                plans = (self.play_split(hand[0], hand[:1], 1, room, (), shoe) for room in rooms)
                values["split"] = max(plans)
        return values

    def chances(self, hand):
        shoe, total = less(self.full, *hand), count(hand)[0]
        ends = self.dealer((self.upcard,), shoe)
        cards = [(self.final(plus(hand, card)), p) for card, p, _ in self.next_cards(shoe)]
        return {
            "dealer_busts": ends.get(22, 0),
            "card_busts": sum(p for final, p in cards if final == 22),
            "card_wins": sum(p for final, p in cards if final == WON),
            "stand_wins": sum(p for end, p in ends.items() if end < total or end == 22),
            "stand_pushes": ends.get(total, 0),
            "stand_loses": sum(p for end, p in ends.items() if total < end < 22),
            "dealer_blackjack": 0,
        }

    def round(self, hand):
        """The value of two cards before the peek."""
        shoe = less(self.full, *hand)
        pays = {"3:2": 1.5, "6:5": 1.2, "1:1": 1, "none": 0}[self.rules.blackjack_pays]
        beaten = sum(p for card, p, _ in draws(shoe) if pays and {card, self.upcard} == {1, 10})
        if pays and hand == (1, 10):
            return (1 - beaten) * pays
        return (1 - beaten) * max(self.moves(hand).values()) - beaten


def check_hand(solution, slow, hand):
    *ranks, upcard = ("A" if card == 1 else str(card) for card in (*hand, slow.upcard))
    game = position(slow.rules, ranks, upcard)
    assert solution.values(game) == pytest.approx(slow.moves(hand), **EXACT), (hand, upcard)
    expected = pytest.approx(slow.chances(hand), abs=1e-7, rel=0)
    assert solution.chances(game)._asdict() == expected, (hand, upcard)


def thin_shoe(copies):
    return tuple(copies.get(card, 0) for card in range(1, 11))


NO_PEEK = {"blackjack_pays": "none"}
HIGH, LOW = thin_shoe({1: 3, 8: 9, 10: 14}), thin_shoe({1: 2, 2: 3, 5: 6, 10: 16})
VARIANTS = {
    "four hands": (HIGH, Rules()),
    "three hands, no peek": (HIGH, Rules(max_hands=3, **NO_PEEK)),
    "both bust, resplits": (HIGH, Rules(both_bust_push=True, hit_soft_17=True)),
    "21 wins, resplits": (HIGH, Rules(twenty_one_wins=True, blackjack_pays="6:5")),
    "charlies, resplits": (HIGH, Rules(charlie=5, dealer_charlie=True, max_hands=3, **NO_PEEK)),
    "charlie": (LOW, Rules(charlie=5, max_hands=2)),
    "six-card charlies": (
        LOW,
        Rules(charlie=6, dealer_charlie=True, max_hands=2, double_on="none"),
    ),
    "stands on 16": (LOW, Rules(dealer_stands_on=16, max_hands=2, double_after_split=False)),
    "16, hits soft": (LOW, Rules(dealer_stands_on=16, hit_soft_17=True, max_hands=1)),
    "both bust, 10-11": (LOW, Rules(both_bust_push=True, max_hands=2, double_on="10-11")),
    "everything": (
        LOW,
        replace(
            PRESETS["charlie"],
            twenty_one_wins=True,
            both_bust_push=True,
            double_on="any",
            double_after_split=True,
            surrender=True,
            max_hands=3,
        ),
    ),
}


@pytest.mark.parametrize(("shoe", "rules"), VARIANTS.values(), ids=VARIANTS)
def test_every_deal_and_the_house_edge(shoe, rules):
    solution, net = solve_shoe(rules, shoe), 0
    for upcard, chance, rest in draws(shoe):
        slow = Recursion(rules, shoe, upcard)
        for first, p, after in draws(rest):
            for second, q, _ in draws(after):
                hand = plus((first,), second)
                net += chance * p * q * slow.round(hand)
                if slow.chooses(hand) and not (rules.natural_tenths and hand == (1, 10)):
                    check_hand(solution, slow, hand)
    assert solution.house_edge == pytest.approx(-net, **EXACT)


@pytest.mark.parametrize(
    "rules",
    [
        *map(PRESETS.get, ("twenty-one", "charlie", "friendly")),
        Rules(charlie=7, dealer_charlie=True),
    ],
    ids=["twenty-one", "charlie", "friendly", "seven-card charlies"],
)
def test_hands_from_a_real_shoe(rules):
    shoe, solution = (*[4 * rules.decks] * 9, 16 * rules.decks), solve(rules)
    for upcard, hand in product((1, 6, 10), [(6, 10), (2, 3, 4, 6), (1, 2, 3, 10)]):
        check_hand(solution, Recursion(rules, shoe, upcard), hand)

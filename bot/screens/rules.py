"""The rules in force, in words."""

from msgspec import Struct

from bot.screens.buttons import Run
from bot.screens.formatting import percent, two_places
from bot.screens.language import Message, _, plural
from bot.screens.markup import bold
from bot.screens.model import Button, Screen
from engine import PRESETS, Rules
from engine.rules import ACE, nearest_preset

ABOUT_RULES = Message("The house rules, and their edge")
GAMES = {
    "casino": Message("six decks; double, split, surrender and insurance; blackjack pays 3:2"),
    "twenty-one": Message("no betting; any 21 wins at once"),
    "charlie": Message("five cards win, for the dealer too; the dealer stands on 16"),
    "even-money": Message("hit or stand; every win pays 1:1"),
    "friendly": Message("no betting; a bust ties if the dealer busts too"),
}
RULE_FIELDS = {
    "decks": Message("decks in the shoe"),
    "dealer_stands_on": Message("the total at which the dealer stops"),
    "hit_soft_17": Message("the dealer draws on soft 17"),
    "blackjack_pays": Message("what 21 in two cards pays"),
    "twenty_one_wins": Message("any 21 wins at once"),
    "charlie": Message("this many cards win at once; 0 is off"),
    "dealer_charlie": Message("a Charlie wins for the dealer too"),
    "both_bust_push": Message("a bust ties if the dealer busts too"),
    "double_on": Message("the totals that may be doubled"),
    "double_after_split": Message("a split hand may be doubled"),
    "max_hands": Message("the most hands after splitting"),
    "surrender": Message("give up two cards for half the bet"),
    "insurance": Message("a side bet against a dealer's ace"),
    "betting": Message("rounds are played for chips"),
    "min_bet": Message("the smallest bet"),
    "max_bet": Message("the largest bet"),
}
GOAL = Message(
    "Get closer to 21 than the dealer without going over. Number cards count as shown, and J, Q "
    "and K count 10. An ace counts 11 (a soft total), or 1 if 11 would take you over 21."
)


def game_name(rules: Rules) -> str:
    preset = nearest_preset(rules)
    return preset if rules == PRESETS[preset] else _("{game}, with changes", game=preset)


def moves_in_words(rules: Rules) -> list[str]:
    lines = [
        _("**Hit**: take another card."),
        _("**Stand**: keep what you have; the dealer then plays."),
    ]
    if rules.double_on != "none":
        lines.append(_("**Double**: double your stake and take exactly one more card."))
    if rules.max_hands > 1:
        lines.append(_("**Split**: play two cards of equal value as two hands, each with a stake."))
    if rules.surrender:
        lines.append(_("**Surrender**: give up your first two cards and keep half the bet."))
    if rules.offers_insurance(ACE):
        lines.append(_("**Insurance**: against an ace, bet that the dealer has blackjack."))
    return lines


def rules_in_words(rules: Rules) -> list[str]:
    decks = plural(
        "{count} deck, freshly shuffled for every round.",
        "{count} decks, freshly shuffled for every round.",
        rules.decks,
    )
    if rules.hit_soft_17:
        dealer = Message("The dealer draws until reaching {total}, and on any soft total up to 17.")
    else:
        dealer = Message("The dealer draws until reaching {total}.")
    lines = [decks, dealer(total=rules.dealer_stands_on), *_ways_to_end(rules), *_moves(rules)]
    if not rules.betting:
        return [*lines, _("No betting: no chips move.")]
    limits = _("Bets are from {least} to {most}.", least=rules.min_bet, most=rules.max_bet)
    return [*lines, limits, _("A win returns twice the stake, and a push (a tie) returns it.")]


def _ways_to_end(rules: Rules) -> list[str]:
    lines = []
    if rules.natural_tenths:
        natural = Message(
            "Blackjack, an ace and a ten-value card on the deal, pays {pays}. "
            "The dealer checks for one first."
        )
        lines.append(natural(pays=rules.blackjack_pays))
    if rules.twenty_one_wins:
        lines.append(_("Any 21 wins at once."))
    if rules.charlie:
        charlie = plural(
            "Charlie: {count} card without busting wins.",
            "Charlie: {count} cards without busting win.",
            rules.charlie,
        )
        lines += [charlie, *[_("A Charlie wins for the dealer too.")] * rules.dealer_charlie]
    if rules.both_bust_push:
        return [*lines, _("A bust waits for the dealer, and is a tie if the dealer busts too.")]
    return [*lines, _("Over 21 is a bust, and loses at once.")]


def _moves(rules: Rules) -> list[str]:
    lines = []
    if rules.double_on == "any":
        lines.append(_("Double on any two cards."))
    elif rules.double_on != "none":
        lines.append(_("Double on a hard {totals}.", totals=rules.double_on))
    if rules.max_hands > 1:
        split = plural(
            "Split up to {count} hand. Split aces get one card each.",
            "Split up to {count} hands. Split aces get one card each.",
            rules.max_hands,
        )
        lines.append(split)
        if rules.double_on != "none" and rules.double_after_split:
            lines.append(_("A split hand may be doubled."))
        elif rules.double_on != "none":
            lines.append(_("A split hand may not be doubled."))
    if rules.surrender:
        lines.append(_("Surrender your first two cards for half the bet."))
    if rules.offers_insurance(ACE):
        lines.append(_("Insurance is offered against an ace, and pays 2:1."))
    return lines


class HouseRules(Struct, kw_only=True):
    rules: Rules
    edge: float
    changed: bool = False

    def screen(self) -> Screen:
        parts = [f"• {line}" for line in rules_in_words(self.rules)]
        if self.edge >= 0:
            meaning = Message("With perfect play you lose {amount} for every 100 bet, on average.")
        else:
            meaning = Message(
                "These rules favour the players: perfect play wins {amount} for every 100 bet, "
                "on average."
            )
        edge = _("House edge {edge}", edge=percent(self.edge, places=2))
        parts += ["", bold(edge)]
        if self.rules.betting:
            parts.append(meaning(amount=two_places(abs(self.edge) * 100)))
        if self.changed:
            parts.append(_("The change reaches new rounds only."))
        title = _("House rules · {game}", game=game_name(self.rules))
        return Screen(title, parts, [[Button(_("Strategy chart"), Run("chart"))]])

"""The fields that make a variant, the presets, and the decisions that follow from them.

The game and the solver both ask these methods, so neither has a rule of its own. They share
`outcomes` and `payouts` in the same way.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, replace
from enum import StrEnum
from functools import cached_property
from typing import Any, Self

RuleValue = int | bool | str

ACE = 11  # As a card's numeric value.
HIGHEST_LIMIT = 1_000_000_000
_SWITCH = (True, False)
CHOICES: dict[str, tuple[RuleValue, ...]] = {
    "decks": (1, 2, 3, 4, 5, 6, 7, 8),
    "dealer_stands_on": (16, 17),
    "hit_soft_17": _SWITCH,
    "blackjack_pays": ("3:2", "6:5", "1:1", "none"),
    "twenty_one_wins": _SWITCH,
    "charlie": (0, 5, 6, 7),
    "dealer_charlie": _SWITCH,
    "both_bust_push": _SWITCH,
    "double_on": ("none", "any", "9-11", "10-11"),
    "double_after_split": _SWITCH,
    "max_hands": (1, 2, 3, 4),
    "surrender": _SWITCH,
    "insurance": _SWITCH,
    "betting": _SWITCH,
}
_SYNONYMS = {"true": ("yes", "on"), "false": ("no", "off"), "none": ("off",), "0": ("off",)}
_NATURAL_TENTHS = {"3:2": 15, "6:5": 12, "1:1": 10, "none": 0}
_DOUBLE_TOTALS = {"none": (), "9-11": (9, 10, 11), "10-11": (10, 11)}


class RuleError(ValueError):
    """A rule, card, bet or move that the game does not allow. The message says why."""


class Move(StrEnum):
    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    INSURE = "insure"
    DECLINE = "decline"


@dataclass(frozen=True)
class Rules:
    """One variant. The defaults are the casino preset.

    Stored rounds list these values in this order, so a new field goes last.
    """

    decks: int = 6
    dealer_stands_on: int = 17
    hit_soft_17: bool = False
    blackjack_pays: str = "3:2"
    twenty_one_wins: bool = False
    charlie: int = 0
    dealer_charlie: bool = False
    both_bust_push: bool = False
    double_on: str = "any"
    double_after_split: bool = True
    max_hands: int = 4
    surrender: bool = True
    insurance: bool = True
    betting: bool = True
    min_bet: int = 1
    max_bet: int = 1_000_000

    def __post_init__(self) -> None:
        for field, value in zip(FIELDS, self.values, strict=True):
            if field in CHOICES:
                allowed = isinstance(value, RuleValue) and value in CHOICES[field]
            else:
                allowed = isinstance(value, int) and 1 <= value <= HIGHEST_LIMIT
            if not allowed:
                raise _bad_value(field)
        if self.min_bet > self.max_bet:
            raise RuleError(
                f"min_bet ({self.min_bet:,}) cannot be above max_bet ({self.max_bet:,})."
            )

    @cached_property
    def values(self) -> tuple[RuleValue, ...]:
        return tuple(getattr(self, field) for field in FIELDS)

    @cached_property
    def play(self) -> Self:
        """These rules without the bet limits, which have no bearing on a hand's value."""
        return replace(self, betting=True, min_bet=1, max_bet=HIGHEST_LIMIT)

    @cached_property
    def natural_tenths(self) -> int:
        """What a natural wins, in tenths of the bet; 0 where naturals are ordinary hands."""
        return _NATURAL_TENTHS[self.blackjack_pays]

    def changed(self, typed: Mapping[str, str]) -> Self:
        """A copy with fields set from text, such as {"decks": "2"}."""
        changes: dict[str, Any] = {}
        for name, text in typed.items():
            field = field_named(name)
            changes[field] = _read_value(field, text)
        return replace(self, **changes)

    def differences(self, base: "Rules") -> dict[str, str]:
        """The text that `base.changed` needs in order to make these rules."""
        rows = zip(FIELDS, self.values, base.values, strict=True)
        return {field: spelled(own) for field, own, other in rows if own != other}

    def check_bet(self, bet: int) -> None:
        if bet < self.min_bet:
            raise RuleError(f"The minimum bet is {self.min_bet:,}.")
        if bet > self.max_bet:
            raise RuleError(f"The maximum bet is {self.max_bet:,}.")

    def is_natural(self, first: int, second: int) -> bool:
        """Whether the two cards dealt, by numeric value, are a blackjack that ends the hand."""
        return first + second == 21 and self.natural_tenths > 0

    def offers_insurance(self, upcard: int) -> bool:
        return upcard == ACE and self.insurance and self.natural_tenths > 0

    def wins_at_once(self, total: int, cards: int) -> bool:
        """Whether a hand that has not bust wins without waiting for the dealer."""
        return (total == 21 and self.twenty_one_wins) or cards == self.charlie

    def must_stand(self, total: int, soft: bool) -> bool:
        return total == 21 and not (soft and self.charlie)

    def may_double(self, total: int, soft: bool, after_split: bool) -> bool:
        """Whether a hand of two cards may be doubled."""
        if after_split and not self.double_after_split:
            return False
        return self.double_on == "any" or (not soft and total in _DOUBLE_TOTALS[self.double_on])

    def may_split(self, first: int, second: int, hands: int) -> bool:
        """Whether a seat with this many hands may split two cards of these numeric values."""
        return first == second and hands < self.max_hands

    def split_gets_one_card(self, pair: int) -> bool:
        """Whether the hands split from a pair of this numeric value have no move to make."""
        return pair == ACE

    def may_surrender(self, after_split: bool) -> bool:
        """Whether a hand of two cards may be surrendered."""
        return self.surrender and not after_split

    def is_dealer_charlie(self, total: int, cards: int) -> bool:
        return self.dealer_charlie and cards == self.charlie and total <= 21

    def dealer_draws(self, total: int, soft: bool, cards: int) -> bool:
        wants_one = total < self.dealer_stands_on or (soft and self.hit_soft_17 and total <= 17)
        return wants_one and not self.is_dealer_charlie(total, cards)


FIELDS = tuple(field.name for field in fields(Rules))


def spelled(value: RuleValue) -> str:
    return str(value).lower()


def field_named(text: str) -> str:
    field = re.sub(r"[\s-]+", "_", text.strip().lower())
    if field not in FIELDS:
        harmless = re.sub(r"\W", "", field, flags=re.ASCII).strip("_")[:32]  # Chats show this.
        raise RuleError(f"There is no rule {harmless!r}. The rules are: {_listed(FIELDS)}.")
    return field


def _read_value(field: str, text: str) -> RuleValue:
    text = text.strip().lower()
    if field not in CHOICES and re.fullmatch(r"\d{1,12}|\d{1,3}(,\d{3}){1,3}", text):
        return int(text.replace(",", ""))
    for value in CHOICES.get(field, ()):
        if text == spelled(value) or text in _SYNONYMS.get(spelled(value), ()):
            return value
    raise _bad_value(field)


def _bad_value(field: str) -> RuleError:
    if field in CHOICES:
        return RuleError(f"{field} must be one of: {_listed(CHOICES[field])}.")
    return RuleError(f"{field} must be a whole number from 1 to {HIGHEST_LIMIT:,}.")


def _listed(values: Iterable[RuleValue]) -> str:
    return ", ".join(map(spelled, values))


_SIMPLE = Rules(
    decks=1,
    blackjack_pays="none",
    double_on="none",
    double_after_split=False,
    max_hands=1,
    surrender=False,
    insurance=False,
)
# Receipts name these presets, so their values never change.
PRESETS = {
    "casino": Rules(),
    "twenty-one": replace(_SIMPLE, twenty_one_wins=True, betting=False),
    "charlie": replace(_SIMPLE, dealer_stands_on=16, charlie=5, dealer_charlie=True, min_bet=10),
    "even-money": replace(_SIMPLE, blackjack_pays="1:1"),
    "friendly": replace(_SIMPLE, blackjack_pays="1:1", both_bust_push=True, betting=False),
}


def preset_named(text: str) -> str:
    name = re.sub(r"[\s_]+", "-", text.strip().lower())
    if name not in PRESETS:
        raise RuleError(f"There is no game {text[:32]!r}. The games are: {_listed(PRESETS)}.")
    return name


def nearest_preset(rules: Rules) -> str:
    return min(PRESETS, key=lambda name: len(rules.differences(PRESETS[name])))

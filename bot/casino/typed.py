"""Amounts and lengths of time, as people type them."""

import re
import unicodedata
from collections.abc import Collection
from decimal import Decimal

from bot.errors import Refusal
from bot.screens.words import MORE_CHIPS, Daily, chips
from engine import Rules
from engine.people import TENTHS

_FIRST_BET = 10
_LONGEST_TEXT = 32
_NUMBER = re.compile(
    r"([-+]?) ?[$€£]?(\d+(?:\.\d+)?|\.\d+|[1-9]\d{0,2}(?:[, _']\d{3})+(?:\.\d+)?)"
    r" ?([kmb]?)(?: ?chips?|[$€£])?"
)
_MULTIPLES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9}
_MINUTE, _HOUR, _DAY = 60, 3600, 86400
_UNITS = {
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), _MINUTE),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), _HOUR),
    **dict.fromkeys(("d", "day", "days"), _DAY),
    **dict.fromkeys(("w", "wk", "wks", "week", "weeks"), 7 * _DAY),
    **dict.fromkeys(("mo", "month", "months"), 30 * _DAY),
    **dict.fromkeys(("y", "yr", "yrs", "year", "years"), 365 * _DAY),
}
_LENGTH = rf"(\d+(?:\.\d+)?|\b(?:an?|one)\b) ?({'|'.join(_UNITS)})(?![a-z])"
_LONGEST_BREAK = 5 * 365 * _DAY


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).lower().replace("−", "-").split())


def whole_chips(text: str, what: str, examples: str = "50, 1,000 or 2k") -> int:
    if len(text := _plain(text)) > _LONGEST_TEXT:
        raise Refusal(f"That is too long for {what}. Try {examples}.")
    match = _NUMBER.fullmatch(text)
    if not match:
        raise Refusal(f"That is not a number. For {what}, try {examples}.")
    sign, digits, multiple = match.groups()
    if re.fullmatch(r"\d+\.\d{3}", digits) and not multiple:
        raise Refusal(f"Write {what} without a point: {digits} could be a fraction or thousands.")
    amount = Decimal(sign + re.sub(r"[, _']", "", digits)) * _MULTIPLES[multiple]
    if amount != int(amount):
        raise Refusal(f"{what.capitalize()} must be a whole number of chips.")
    return int(amount)


def usual_bet(rules: Rules, last_bet: int) -> int:
    """What a player bets by naming no amount."""
    return min(max(last_bet or _FIRST_BET, rules.min_bet), rules.max_bet)


def bet(text: str | None, rules: Rules, balance: int, last_bet: int, daily: Daily) -> int:
    """The bet in whole chips, checked against the limits and the balance."""
    if not rules.betting:
        return 1
    affordable, word = balance // TENTHS, _plain(text or "")
    if not word:
        amount = usual_bet(rules, last_bet)
    elif word == "min":
        amount = rules.min_bet
    elif word in ("all", "all in", "all-in", "allin", "max", "half"):
        amount = min(affordable // 2 if word == "half" else affordable, rules.max_bet)
    else:
        amount = whole_chips(word, "a bet", "50, 1,000, 2k, half or all")
        if amount < 1:
            raise Refusal(f"A bet must be more than 0. The minimum is {rules.min_bet:,}.")
    if affordable < rules.min_bet:
        raise Refusal(
            f"You have {chips(balance)} chips, and the minimum bet is {rules.min_bet:,}. "
            + MORE_CHIPS[daily]
        )
    rules.check_bet(amount)
    if amount > affordable:
        raise Refusal(
            f"You have only {chips(balance)} chips, not enough to bet {amount:,}. "
            f"Name a smaller bet{', or claim /daily' if daily == 'waiting' else ''}."
        )
    return amount


def seconds(text: str) -> int:
    text = _plain(text)
    if re.fullmatch(r"(\d|1[0-2]) ?m", text):
        raise Refusal(f"{text} could be minutes or months. Write the unit out.")
    if len(text) > _LONGEST_TEXT or not re.fullmatch(f"({_LENGTH}( and |,? ?))+", text):
        raise Refusal("Give a number and a unit, such as 30 minutes, 12 hours, 3 days or 1 month.")
    total = sum(
        _UNITS[unit] * (1 if count.isalpha() else float(count))
        for count, unit in re.findall(_LENGTH, text)
    )
    if not _MINUTE <= total <= _LONGEST_BREAK:
        raise Refusal("A break lasts from 1 minute to 5 years.")
    return int(total)


def one_of(text: str, choices: Collection[str], what: str) -> str:
    """A choice however it is spaced, as in winrate, or with other words, as in card art."""
    typed = re.split(r"[ _,-]", _plain(text))
    named = [choice for choice in choices if choice.replace("-", "") in ("".join(typed), *typed)]
    if len(named) != 1:
        raise Refusal(f"Choose {what} from: {', '.join(choices)}.")
    return named[0]

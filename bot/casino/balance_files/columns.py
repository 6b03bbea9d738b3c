"""Which columns of a table hold the ids, the balances and the names."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from bot.casino.parsing.words import plain
from bot.screens import balance_files as say
from bot.screens.markup import Name
from bot.screens.notice import Refusal

# The surest names come first: beside a user id, a plain "id" only numbers the rows.
_IDS = (
    ("discordid", "discorduserid", "telegramid", "telegramuserid"),
    ("userid", "memberid", "playerid"),
    ("id", "uid"),
    ("user", "member", "player"),
)
_NAMES = ("name", "displayname", "nickname", "nick", "username", "user", "member", "player")
_BALANCES = (
    *("chips", "balance", "balances", "coins", "money", "amount", "credits", "points"),
    *("bal", "currency", "currencyamount"),
)
_TOTALS = ("total", "totalbalance", "networth")
_CASH, _BANK = (
    [start + end for start in starts for end in ("", *_BALANCES)]  # As in "bank balance".
    for starts in (("cash", "wallet"), ("bank",))
)


@dataclass(frozen=True, kw_only=True)
class Columns:
    user_id: int
    amounts: tuple[int, ...]  # A balance is their sum.
    name: int | None = None
    titles: tuple[str, ...]


def titles(cells: list[str]) -> tuple[str, ...]:
    """User ID, user_id and "User id (text)" are all userid."""
    return tuple(re.sub(r"\([^()]*\)|[\W_]", "", plain(cell)) for cell in cells)


def names_the_ids(cells: list[str]) -> bool:
    return any(title in names for title in titles(cells) for names in _IDS)


def names_only_players(cells: list[str]) -> bool:
    """Whether a header names the players and their balances, but no ids."""
    header = set(titles(cells))
    return bool(header & {*_NAMES} and header & {*_TOTALS, *_BALANCES, *_CASH, *_BANK})


def from_header(cells: list[str], where: say.Line) -> Columns | None:
    """None unless the cells name both the ids and the balances."""
    header = titles(cells)

    def named(names: Collection[str]) -> list[int]:
        return [column for column, title in enumerate(header) if title in names]

    def only(columns: list[int]) -> int:
        if len(columns) > 1:
            first, second = (Name(cells[column]) for column in columns[:2])
            raise Refusal(say.RIVAL_COLUMNS, first=first, second=second, where=where)
        return columns[0]

    ids = next(filter(None, map(named, _IDS)), [])
    totals, balances, cash, bank = map(named, (_TOTALS, _BALANCES, _CASH, _BANK))
    if not ids or not (totals or balances or cash or bank):
        return None
    if "chipsafter" in header:
        raise Refusal(say.HISTORY)
    if totals and (cash or bank):
        amounts = [only(totals)]
    elif cash and bank and not balances:
        amounts = [only(cash), only(bank)]
    else:
        amounts = [only(totals + balances + cash + bank)]
    names = (column for name in _NAMES for column in named([name]) if column not in ids)
    return Columns(user_id=only(ids), amounts=tuple(amounts), name=next(names, None), titles=header)

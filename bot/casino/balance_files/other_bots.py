"""UnbelievaBoat's list of users and Red's bank file, which are both JSON.

Each player stays as Raw text until their turn, which spares memory and lets other threads run.
"""

import re
from collections.abc import Sequence
from decimal import ROUND_DOWN, Decimal, InvalidOperation
from typing import Any, TypeVar

import msgspec
from msgspec import Raw, Struct, field

from bot.casino.balance_files import ids
from bot.casino.balance_files.balances import MOST_ROWS, BalanceFile, Collector
from bot.screens import balance_files as say
from bot.screens.notice import Refusal

Shape = TypeVar("Shape")

_MOST_OBJECTS = MOST_ROWS + 10_000  # Red also has one for each server.
_NO_USERS = Raw(b"{}")


class _Object(Struct, gc=False):
    """Any object. Decoding to these first refuses a list of anything else before it is built."""


class _User(Struct):
    user_id: str | int
    total: Decimal | None = None
    cash: Decimal | None = None
    bank: Decimal | None = None


class _Account(Struct):
    name: str | None = None
    balance: Decimal = Decimal(0)


class _BankSettings(Struct):
    is_global: bool = False


class _Bank(Struct, rename="upper"):
    settings: _BankSettings = field(default_factory=_BankSettings, name="GLOBAL")
    member: Raw = _NO_USERS
    user: Raw = _NO_USERS


class _Document(Struct):
    users: Raw = Raw()
    total_pages: int = 1
    total_pages_in_javascript: int = field(default=1, name="totalPages")
    bank: _Bank | None = field(default=None, name="384734293238749")  # Red's key for its bank.


def read(text: str, chat: int) -> BalanceFile:
    if text.count("{") > _MOST_OBJECTS:
        raise Refusal(say.TOO_MANY_ROWS, most=MOST_ROWS)
    try:
        whole = msgspec.json.decode(text, type=Raw)
        if re.match(r"\s*\[", text):
            return _unbelievaboat(whole, chat).finish()
        document = msgspec.json.decode(whole, type=_Document, strict=False)
        if document.bank is not None:
            return _red(document.bank, chat).finish()
        if document.users:
            pages = max(document.total_pages, document.total_pages_in_javascript)
            return _unbelievaboat(document.users, chat).finish(pages)
    except (msgspec.ValidationError, RecursionError):
        raise Refusal(say.UNKNOWN_JSON) from None
    except msgspec.DecodeError as error:
        raise Refusal(say.BROKEN_JSON, where=_line_of(error, text)) from None
    raise Refusal(say.UNKNOWN_JSON)


def _unbelievaboat(users: Raw, chat: int) -> Collector:
    collector = Collector()
    msgspec.json.decode(users, type=list[_Object])
    for number, raw in enumerate(msgspec.json.decode(users, type=list[Raw]), 1):
        user = _entry(raw, _User, where := say.Entry(number))
        user_id = ids.user_id(str(user.user_id), chat, where)
        if isinstance(user.user_id, int) and user_id >= 10**17:  # JavaScript rounds these.
            collector.rounding.note(user_id, where, lost_digits=2, as_text=False)
        parts = (user.cash, user.bank) if user.total is None else (user.total,)
        collector.add(user_id, _numbers(parts, where), "", where)
    return collector


def _red(bank: _Bank, chat: int) -> Collector:
    accounts = bank.user if bank.settings.is_global else _server(bank.member, chat)
    collector = Collector()
    msgspec.json.decode(accounts, type=dict[int, _Object])
    for number, (key, raw) in enumerate(msgspec.json.decode(accounts, type=dict[int, Raw]).items()):
        account = _entry(raw, _Account, where := say.Entry(number + 1))
        (balance,) = _numbers([account.balance], where)
        whole = balance.to_integral_value(ROUND_DOWN)  # As Red does.
        collector.add(ids.user_id(str(key), chat, where), [whole], account.name or "", where)
    return collector


def _server(servers: Raw, chat: int) -> Raw:
    only_ours = msgspec.defstruct("Servers", [("ours", Raw, Raw())], rename={"ours": str(chat)})
    found: Any = msgspec.json.decode(servers, type=only_ours)
    if not found.ours:
        raise Refusal(say.OTHER_SERVERS)
    return Raw(found.ours)


def _entry(raw: Raw, shape: type[Shape], where: say.Entry) -> Shape:
    try:
        return msgspec.json.decode(raw, type=shape)
    except (msgspec.DecodeError, InvalidOperation):
        raise Refusal(say.BAD_ENTRY, where=where) from None


def _numbers(parts: Sequence[Decimal | None], where: say.Entry) -> list[Decimal]:
    numbers = [part for part in parts if part is not None and not part.is_nan()]
    if len(numbers) < len(parts):
        raise Refusal(say.BAD_ENTRY, where=where)
    return numbers


def _line_of(error: msgspec.DecodeError, text: str) -> say.Line:
    byte = re.search(r"\(byte (\d+)\)", str(error))
    return say.Line(text.encode().count(b"\n", 0, int(byte[1]) if byte else None) + 1)

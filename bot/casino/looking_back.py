"""Finished rounds: history, reviews, receipts, and the hash that comes before the next."""

import secrets

from bot.casino import rounds, scoring
from bot.casino.visit import Visit
from bot.errors import Refusal
from bot.screens import coach, fairness, standing
from bot.screens.model import Part, Screen
from bot.store import ledger
from bot.store.records import Entry
from bot.store.snapshot import Round, read_round
from engine.fair import SECRET_BYTES, check_phrase, commitment

_ROUNDS_A_PAGE = 5


async def history(visit: Visit) -> Screen:
    return await history_page(visit, visit.caller.user, 0)


async def history_page(visit: Visit, owner: int, page: int) -> Screen:
    if owner != visit.caller.user or not 0 <= page <= ledger.ENTRIES_KEPT:
        raise Refusal("That is not a page of your history. /history shows yours.")
    skip = page * _ROUNDS_A_PAGE
    entries = await ledger.recent_rounds(visit.books, visit.account, _ROUNDS_A_PAGE + 1, skip)
    games = [(entry, played(entry)[0].replay()) for entry in entries[:_ROUNDS_A_PAGE]]
    return standing.history(visit.account, games, page, skip, len(entries) > _ROUNDS_A_PAGE)


async def review(visit: Visit, table: int, round: int) -> Screen:
    finished, seat = played(await _own_entry(visit, table, round))
    rules, bet = finished.rules, finished.seats[seat].bet
    decisions = scoring.decisions(finished, seat, visit.solutions.require(rules))
    return coach.review(decisions, bet, rules.betting, visit.account.style)


async def receipt(visit: Visit, table: int, round: int) -> Screen:
    return Screen("Receipt", _receipt(await _own_entry(visit, table, round)), private=True)


async def fair(visit: Visit, phrase: str | None = None) -> Screen:
    account = visit.account
    if phrase is not None:
        check_phrase(phrase := phrase.strip())
        account.phrase = phrase
    account.next_secret = account.next_secret or secrets.token_hex(SECRET_BYTES)
    unfinished = await rounds.unfinished_round(visit)
    last = await ledger.recent_rounds(visit.books, account, 1)
    return fairness.overview(
        commitment(bytes.fromhex(account.next_secret)),
        account.phrase,
        commitment(unfinished.round.secret) if unfinished else None,
        _receipt(last[0]) if last else [],
    )


def played(entry: Entry) -> tuple[Round, int]:
    """The round in a ledger entry, and the player's seat in it."""
    assert entry.snapshot is not None and entry.seat is not None
    return read_round(entry.snapshot), entry.seat


async def _own_entry(visit: Visit, table: int, round: int) -> Entry:
    """A round reaches the ledger only when every seat is settled, so no secret can leak early."""
    rounds.require_own(visit, table)
    entry = await ledger.round_entry(visit.books, visit.account, round)
    if entry is None:
        raise Refusal("That is not one of your finished rounds on record. /history lists those.")
    return entry


def _receipt(entry: Entry) -> list[Part]:
    round, seat = played(entry)
    return fairness.receipt(round, seat, round.replay().players[seat].net_tenths)

"""Finished rounds: /history, receipts, and /fair with the hash that comes before the next."""

from bot.casino import dealing
from bot.casino.modes import MODES
from bot.casino.player import PlayerContext
from bot.casino.registry import Option, button, command
from bot.screens import fairness, refusals
from bot.screens import history as text
from bot.screens.buttons import OfRound, Receipt
from bot.screens.model import Facts
from bot.screens.notice import Refusal
from bot.store import ledger
from bot.store.records import Entry
from engine import RuleError
from engine.fair import check_phrase, commitment

ROUNDS_A_PAGE = 4  # Each has a row of buttons, and Discord takes five rows.


@command("history", text.ABOUT_HISTORY, private=True, terminal=True, repeatable=True)
async def history(ctx: PlayerContext) -> Facts:
    return await turn_page(ctx, text.HistoryPage(ctx.caller.user, 0))


@button(repeatable=True)
async def turn_page(ctx: PlayerContext, press: text.HistoryPage) -> Facts:
    if not 0 <= press.page <= ledger.ENTRIES_KEPT:
        raise Refusal(refusals.NO_SUCH_PAGE)
    skip = press.page * ROUNDS_A_PAGE
    entries = await ledger.recent_rounds(ctx.db, ctx.account, ROUNDS_A_PAGE + 1, skip)
    return text.History(
        owner=press.owner,
        rounds=past_rounds(entries[:ROUNDS_A_PAGE], skip),
        page=press.page,
        more=len(entries) > ROUNDS_A_PAGE,
        style=ctx.style,
    )


def past_rounds(entries: list[Entry], skipped: int = 0) -> list[text.PastRound]:
    return [
        text.PastRound(number=number, entry=entry, game=ledger.played(entry)[0].replay())
        for number, entry in enumerate(entries, skipped + 1)
    ]


@button(repeatable=True)
async def receipt(ctx: PlayerContext, press: Receipt) -> Facts:
    return receipt_for(await own_entry(ctx, press), ctx.style)


def receipt_for(entry: Entry, style: str) -> fairness.RoundReceipt:
    round, seat = ledger.played(entry)
    return fairness.RoundReceipt(round=round, seat=seat, style=style)


async def own_entry(ctx: PlayerContext, press: OfRound) -> Entry:
    """A round reaches the ledger only when every seat is settled, so no secret can leak early."""
    dealing.require_own(ctx, press.table)
    entry = await ledger.round_entry(ctx.db, ctx.account, press.round)
    if entry is None:
        raise Refusal(text.NOT_ON_RECORD)
    return entry


@command(
    "fair",
    fairness.ABOUT_FAIR,
    Option("phrase", fairness.ABOUT_PHRASE),
    private=True,
    terminal=True,
)
async def fair(ctx: PlayerContext, phrase: str | None = None) -> Facts:
    account = ctx.account
    if phrase is not None:
        try:
            check_phrase(phrase := phrase.strip())
        except RuleError:
            raise Refusal(fairness.BAD_PHRASE) from None
        account.phrase = phrase
    others = [promise for mode in MODES.values() if (promise := await mode.promise(ctx))]
    if at := await dealing.unfinished(ctx):
        others.insert(0, (fairness.UNFINISHED_HASH, commitment(at.round.secret)))
    last = await ledger.recent_rounds(ctx.db, account, 1)
    return fairness.Fairness(
        next_hash=dealing.promised_hash(account),
        phrase=account.phrase,
        other_hashes=others,
        last=receipt_for(last[0], ctx.style) if last else None,
    )

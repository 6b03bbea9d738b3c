"""Opening a shared table, taking and leaving its seats, and going on to the next round."""

import secrets

from bot.casino import rounds
from bot.casino.looking_back import played
from bot.casino.sitting import Sitting
from bot.casino.visit import Visit
from bot.errors import Refusal
from bot.screens.model import Screen, notice
from bot.store import ledger, tables
from bot.store.records import Table
from bot.store.snapshot import Round, Stage, read_round
from engine import Rules
from engine.fair import SECRET_BYTES
from engine.game import MAX_SEATS


async def open_table(visit: Visit, bet: str | None = None) -> Screen:
    """Where a table is already filling its seats, naming a bet takes one of those."""
    _require_free(visit)
    if bet and (filling := await _filling_here(visit)):
        stake = _take_seat(visit, filling, bet)
        visit.announcements.append(filling.screen())
        with_bet = f", with a bet of {stake:,}" if filling.round.rules.betting else ""
        return notice(f"You have a seat at the open table{with_bet}.")
    table = visit.new_table(-1 - secrets.randbits(47))
    table.channel = visit.caller.channel
    return _open_round(visit, table, bet).screen()


async def join(visit: Visit, table: int, round: int) -> Screen:
    sitting = await _pressed_table(visit, table, round)
    if sitting.round.seat_of(visit.caller.user) is None and sitting.round.id == round:
        if sitting.round.stage in (Stage.PLAYING, Stage.SETTLED):
            raise Refusal("The cards are already dealt. You can join the next round.")
        if sitting.round.stage is Stage.SEATING:
            _require_free(visit)
            _take_seat(visit, sitting, str(sitting.round.bet))
    return sitting.screen()


async def leave(visit: Visit, table: int, round: int) -> Screen:
    sitting = await _pressed_table(visit, table, round)
    if sitting.round.id == round and sitting.round.stage <= Stage.PLAYING:
        seat = sitting.round.seat_of(visit.caller.user)
        if seat is None:
            raise Refusal("You have no seat at this table.")
        if sitting.round.stage is Stage.PLAYING:
            raise Refusal("The cards are dealt, so your stake stays until the round ends.")
        sitting.unseat(seat)
    return sitting.screen()


async def start(visit: Visit, table: int, round: int) -> Screen:
    sitting = await _pressed_table(visit, table, round)
    if sitting.round.id == round and sitting.round.stage is Stage.SEATING:
        if sitting.round.seat_of(visit.caller.user) != 0:
            raise Refusal("Only the player in seat 1, who opened the table, can start it early.")
        sitting.deal()
    return sitting.screen()


async def deal_again(visit: Visit, table: int, round: int) -> Screen:
    sitting = await rounds.pressed_round(visit, table, round)
    now, account = sitting.round, visit.account
    latest = now.id == round and now.stage >= Stage.SETTLED
    # Friends press together: the first opens the next round, and the rest take seats in it.
    joining = now.previous == round and now.stage is Stage.SEATING
    if not (latest or (joining and now.seat_of(account.user_id) is None)):
        return sitting.screen()
    _require_free(visit)
    if not sitting.table.shared:
        rules = now.rules if now.practice else visit.community.rules
        return await rounds.deal_solo(visit, _same_bet(now, now.bet, rules), now.practice)
    # Whoever sat in that round repeats their own bet, and anyone else makes the table's.
    entry = await ledger.round_entry(visit.books, account, round)
    last, seat = played(entry) if entry else (now, None)
    bet = now.bet if seat is None else last.seats[seat].bet
    if joining:
        _take_seat(visit, sitting, _same_bet(last, bet, now.rules))
        return sitting.screen()
    return _open_round(visit, sitting.table, _same_bet(last, bet, visit.community.rules)).screen()


def _same_bet(last: Round, bet: int, rules: Rules) -> str:
    """A button stakes what it staked before, or nothing: never an amount that was not shown."""
    if rules.betting and not last.rules.betting:
        raise Refusal("The house now plays for chips. Name your bet with /deal or /table.")
    return str(bet)


async def _pressed_table(visit: Visit, table: int, round: int) -> Sitting:
    if table >= 0:
        raise Refusal(rounds.NOT_A_BUTTON)
    return await rounds.pressed_round(visit, table, round)


async def _filling_here(visit: Visit) -> Sitting | None:
    for table in await tables.running_in(visit.books, visit.community.id):
        here = table.channel == visit.caller.channel and table.season == visit.community.season
        if here and read_round(table.snapshot).stage is Stage.SEATING:
            visit.tables[table.id] = table
            return await Sitting.resume(visit, table)
    return None


def _require_free(visit: Visit) -> None:
    visit.require_free_to_play()
    if visit.account.playing:
        raise Refusal("You have an unfinished round here. /deal brings it back.")


def _open_round(visit: Visit, table: Table, bet: str | None) -> Sitting:
    rules = visit.community.rules
    stake = visit.stake(bet, rules)
    sitting = Sitting.open(visit, table, rules, stake, secrets.token_bytes(SECRET_BYTES))
    sitting.sit(visit.account, stake)
    return sitting


def _take_seat(visit: Visit, sitting: Sitting, bet: str | None) -> int:
    stake = visit.stake(bet, sitting.round.rules)
    sitting.sit(visit.account, stake)
    if len(sitting.round.seats) == MAX_SEATS:
        sitting.deal()
    return stake

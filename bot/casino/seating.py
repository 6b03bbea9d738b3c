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
from bot.store.snapshot import Stage, read_round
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
    rules = now.rules if joining or now.practice else visit.community.rules
    bet = await _same_bet(visit, sitting, round, rules)
    if not sitting.table.shared:
        return await rounds.deal_solo(visit, bet, now.practice)
    if joining:
        _take_seat(visit, sitting, bet)
        return sitting.screen()
    return _open_round(visit, sitting.table, bet).screen()


async def _same_bet(visit: Visit, sitting: Sitting, round: int, rules: Rules) -> str:
    """Whoever sat in that round repeats their own bet, and anyone else makes the table's."""
    last, bet = sitting.round, sitting.round.bet
    if sitting.table.shared and (
        own := await ledger.round_entry(visit.books, visit.account, round)
    ):
        last, seat = played(own)
        bet = last.seats[seat].bet
    if rules.betting and not last.rules.betting:
        raise Refusal("The house now plays for chips. Name your bet with /deal or /table.")
    return str(bet)


async def _pressed_table(visit: Visit, table: int, round: int) -> Sitting:
    if table >= 0:
        raise Refusal(rounds.NOT_A_BUTTON)
    return await rounds.pressed_round(visit, table, round)


async def _filling_here(visit: Visit) -> Sitting | None:
    for table in await tables.running_at(visit.books, visit.community.id, visit.caller.channel):
        seating = read_round(table.snapshot).stage is Stage.SEATING
        if seating and table.season == visit.community.season:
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

"""Dealing and playing: the same use cases at a player's own table and at a shared one."""

import secrets
from dataclasses import replace
from functools import lru_cache

from bot.casino import scoring, typed
from bot.casino.sitting import Sitting
from bot.casino.visit import Visit
from bot.errors import Refusal
from bot.screens import coach, guide
from bot.screens.buttons import LABELS
from bot.screens.model import Screen
from bot.store import ledger
from bot.store.snapshot import Stage
from engine import PRESETS, Move, Rules
from engine.fair import SECRET_BYTES

NOT_A_BUTTON = "That button belongs to no round of yours on record. /deal starts one."


async def deal(visit: Visit, bet: str | None = None, game: str | None = None) -> Screen:
    if unfinished := await unfinished_round(visit):
        shown = unfinished.screen()
        shown.parts = ["You have an unfinished round. Here it is.", *shown.parts]
        return shown
    practice = typed.one_of(game, guide.GAMES, "a game") if game else ""
    if practice and _is_house_game(practice, visit.community.rules):
        practice = ""
    return await deal_solo(visit, bet, practice)


async def unfinished_round(visit: Visit) -> Sitting | None:
    account = visit.account
    table = await visit.table(account.table_id) if account.playing and account.table_id else None
    return await Sitting.resume(visit, table) if table else None


async def deal_solo(visit: Visit, bet: str | None, practice: str) -> Screen:
    visit.require_free_to_play()
    account = visit.account
    rules = _without_betting(practice) if practice else visit.community.rules
    stake = visit.stake(bet, rules)
    table = await visit.table(account.user_id) or visit.new_table(account.user_id)
    promised, account.next_secret = account.next_secret, None
    secret = bytes.fromhex(promised) if promised else secrets.token_bytes(SECRET_BYTES)
    sitting = Sitting.open(visit, table, rules, stake, secret, practice)
    sitting.sit(account, stake)
    sitting.deal()
    return sitting.screen()


def _is_house_game(preset: str, house: Rules) -> bool:
    return PRESETS[preset].play == house.play and PRESETS[preset].betting == house.betting


@lru_cache
def _without_betting(preset: str) -> Rules:
    return replace(PRESETS[preset], betting=False)


async def pressed_round(visit: Visit, table_id: int, round_id: int) -> Sitting:
    """The round now at a button's table. The caller checks whether it is the button's round."""
    require_own(visit, table_id)
    table = await visit.table(table_id)
    if table is None:
        closed = "That table has closed. /table opens another."
        raise Refusal(closed if table_id < 0 else NOT_A_BUTTON)
    sitting = await Sitting.resume(visit, table)
    recent = round_id in (sitting.round.id, sitting.round.previous or None)
    if not (recent or await ledger.round_entry(visit.books, visit.account, round_id)):
        raise Refusal(NOT_A_BUTTON)
    return sitting


def require_own(visit: Visit, table_id: int) -> None:
    if table_id >= 0 and table_id != visit.caller.user:
        raise Refusal("That is another player's round. /deal starts your own.")


def _seat_to_move(visit: Visit, sitting: Sitting, round_id: int, step: int) -> int | None:
    """The presser's seat, or None if it has changed since the button was drawn."""
    round = sitting.round
    if round.id != round_id or round.stage is Stage.ABANDONED:
        return None
    if not 0 <= step <= len(round.steps) or round.stage is Stage.SEATING:
        raise Refusal(NOT_A_BUTTON)
    seat = round.seat_of(visit.caller.user)
    if seat is None:
        raise Refusal("You have no seat in this round. You can join the next one.")
    if round.stage is Stage.SETTLED or any(made.seat == seat for made in round.steps[step:]):
        return None
    if not sitting.game.allowed_moves(seat):
        raise Refusal("You have no move to make now. The table is waiting for other seats.")
    return seat


async def move(visit: Visit, table: int, round: int, step: int, *, move: Move) -> Screen:
    visit.repeatable = True
    sitting = await pressed_round(visit, table, round)
    seat = _seat_to_move(visit, sitting, round, step)
    if seat is not None:
        legal = sitting.game.legal_moves(seat)
        if move not in legal:
            allowed = move in sitting.game.allowed_moves(seat)
            why = "You do not have the chips for" if allowed else "Your hand does not allow"
            choices = ", ".join(LABELS[choice] for choice in legal)
            raise Refusal(f"{why} {LABELS[move]}. You can choose: {choices}.")
        sitting.play(seat, move)
    return sitting.screen()


async def hint(visit: Visit, table: int, round: int, step: int) -> Screen:
    visit.repeatable = True
    sitting = await pressed_round(visit, table, round)
    seat = _seat_to_move(visit, sitting, round, step)
    if seat is None:
        return sitting.screen()
    game = sitting.game
    legal = game.legal_moves(seat)
    solution = visit.solutions.require(game.rules)
    decision = scoring.weigh(game, seat, solution, legal[0], sitting.marks(seat))
    sitting.note_hint(seat)
    bet, style = game.players[seat].bet, visit.account.style
    return coach.hint(decision, legal, bet, game.rules.betting, style)

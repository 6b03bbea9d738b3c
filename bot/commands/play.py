"""Dealing and playing. The moves are the same at a player's own table and at a shared one."""

from bot.casino import bets, dealing, parsing
from bot.casino.modes import CHIPS, MODES, PRACTICE, Mode
from bot.casino.player import PlayerContext
from bot.casino.registry import Option, button, command
from bot.casino.round_facts import describe, my_hand, shared_table
from bot.casino.table_round import TableRound
from bot.screens import buttons, refusals
from bot.screens import play as text
from bot.screens.language import Chips
from bot.screens.model import Facts
from bot.screens.notice import Notice, Refusal
from bot.screens.rules import GAMES
from bot.screens.views import LastMove
from bot.store.snapshot import Stage
from engine import PRESETS, Move, Rules
from engine.people import TENTHS

_GAMES = GAMES | {PRACTICE.name: text.ABOUT_PRACTICE}
_OPTIONS = Option("bet", text.ABOUT_BET), Option("game", text.ABOUT_GAME, choices=_GAMES)


async def latest(ctx: PlayerContext) -> Facts:
    """The round that the player is in, or was last in."""
    table = await ctx.table(ctx.account.table_id) if ctx.account.table_id else None
    if table is None:
        return Notice(refusals.ALREADY_DONE)
    return text.NewMessage(await describe(await TableRound.resume(ctx, table)))


@command(
    "blackjack", text.ABOUT_DEAL, *_OPTIONS, stakes=True, when_repeated=latest, shortcuts=("bj",)
)
@command("deal", text.ABOUT_DEAL, *_OPTIONS, stakes=True, when_repeated=latest, terminal=True)
async def deal(ctx: PlayerContext, bet: str | None = None, game: str | None = None) -> Facts:
    if at := await dealing.unfinished(ctx):
        return await dealing.brought_back(ctx, at)
    mode, rules = _mode_for(game, ctx.community.rules), ctx.community.rules
    bet = (bet or "").strip() or None
    last = ctx.account.last_bet or bets.usual(rules, ctx.account)
    if mode is CHIPS and bet is None and not bets.is_possible(last, rules, ctx.account.balance):
        return await dealing.bet_menu(ctx, mode)
    return await describe(await dealing.deal(ctx, mode, bet))


def _mode_for(game: str | None, house: Rules) -> Mode:
    name = parsing.one_of(game, _GAMES) if game else None
    preset = PRESETS.get(name or "")
    if name is None or (preset and preset.play == house.play and preset.betting == house.betting):
        return CHIPS
    return MODES[name]


@button(when_repeated=latest)
async def practise(ctx: PlayerContext, press: buttons.Practise) -> Facts:
    ctx.require_right_place()
    return text.NewMessage(await deal(ctx, game=PRACTICE.name))


@button(repeatable=True)
async def resume(ctx: PlayerContext, press: buttons.Resume) -> Facts:
    ctx.require_right_place()
    return await dealing.resume(ctx)


@button(when_repeated=latest)
async def deal_anew(ctx: PlayerContext, press: buttons.Deal) -> Facts:
    ctx.require_right_place()
    latest_round = dealing.latest_round(ctx, await CHIPS.own_table(ctx, ctx.account))
    meant = press.player == ctx.caller.user and press.after == latest_round
    if ctx.account.playing or not meant or ctx.community.rules.betting != bool(press.bet):
        return await dealing.resume(ctx)
    return text.NewMessage(await describe(await dealing.deal(ctx, CHIPS, press.bet)))


@button(repeatable=True)
async def bet(ctx: PlayerContext, press: buttons.Bet) -> Facts:
    mode = _mode_named(press.mode)
    table = await mode.own_table(ctx, await mode.purse(ctx, ctx.account))
    if press.after == dealing.latest_round(ctx, table):
        if not press.bet and (await mode.rules(ctx)).betting:  # It was offered as a free round.
            return await dealing.bet_menu(ctx, mode)
        at = await dealing.deal(ctx, mode, press.bet)
    elif table:  # A second press, which only shows what the first did.
        at = await TableRound.resume(ctx, table)
    else:
        raise dealing.not_on_record()
    return await describe(at, pressed_row=press.row)


@button(repeatable=True)
async def other_bet(ctx: PlayerContext, press: buttons.OtherBet) -> Facts:
    return await dealing.bet_menu(ctx, _mode_named(press.mode), back=True)


@button(repeatable=True)
async def back(ctx: PlayerContext, press: buttons.Back) -> Facts:
    return await describe(await dealing.pressed_round(ctx, press.table, press.round))


def _mode_named(name: str) -> Mode:
    if name not in MODES:
        raise Refusal(refusals.NOT_A_BUTTON)
    return MODES[name]


async def deal_again(ctx: PlayerContext, at: TableRound, press: buttons.Again) -> Facts:
    """At a player's own table."""
    if at.round.id != press.round or at.round.stage < Stage.SETTLED:
        return await describe(at, pressed_row=press.row)
    if (await at.mode.rules(ctx)).betting and not at.round.rules.betting:
        return await dealing.bet_menu(ctx, at.mode, back=True)
    return await describe(await dealing.deal(ctx, at.mode, at.round.bet), pressed_row=press.row)


@button(*buttons.PLAYS.values(), repeatable=True)
async def move(ctx: PlayerContext, press: buttons.Play) -> Facts:
    at = await dealing.pressed_round(ctx, press.table, press.round)
    own_seat = at.round.seat_of(ctx.caller.user)
    last = None if own_seat is None else LastMove(seat=own_seat)
    if (seat := seat_to_move(ctx, at, press)) is not None:
        _require_legal(at, seat, press.move)
        last = LastMove(seat=seat, move=press.move, hand=at.game.players[seat].hand)
        at.play(seat, press.move)
    if not (press.in_my_hand and at.table.shared):
        return await describe(at, last)
    ctx.redraw(shared_table(at))
    if last is None or at.round.id != press.round or at.round.stage is Stage.ABANDONED:
        return Notice(text.TABLE_HAS_MOVED_ON).replacing()
    return my_hand(at, last.seat, last, as_pop_up=False)


def seat_to_move(
    ctx: PlayerContext, at: TableRound, press: buttons.Play | buttons.Hint
) -> int | None:
    """The presser's seat, or None if it has changed since the button was drawn."""
    round = at.round
    if round.id != press.round or round.stage is Stage.ABANDONED:
        return None
    if not 0 <= press.step <= len(round.steps) or round.stage is Stage.SEATING:
        raise dealing.not_on_record()
    seat = round.seat_of(ctx.caller.user)
    if seat is None:
        raise Refusal(text.NO_SEAT)
    if round.stage is Stage.SETTLED or any(made.seat == seat for made in round.steps[press.step :]):
        return None
    if not at.game.allowed_moves(seat):
        raise Refusal(text.WAITING)
    return seat


def _require_legal(at: TableRound, seat: int, move: Move) -> None:
    legal, player = at.game.legal_moves(seat), at.game.players[seat]
    if move in legal:
        return
    if move in at.game.allowed_moves(seat):
        price, balance = Chips(player.bet * TENTHS), Chips(player.tenths)
        raise Refusal(text.CANNOT_AFFORD, move=buttons.LABELS[move], price=price, balance=balance)
    raise Refusal(text.NOT_ALLOWED, move=buttons.LABELS[move], moves=buttons.MoveList(legal))

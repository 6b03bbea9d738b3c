"""The checks that stand before every command and button, and the buttons that need only those."""

from collections.abc import Mapping

from bot.casino.player import PlayerContext
from bot.casino.registry import COMMANDS, Access, Action, Command, button
from bot.casino.runner import Slow
from bot.screens import confirm, private_chat, refusals
from bot.screens.model import Facts, Press
from bot.screens.notice import Notice, Refusal

_CONFIRM_WITHIN_SECONDS = 300


async def run_command(
    ctx: PlayerContext, command: Command, options: Mapping[str, object]
) -> Facts | Slow:
    ctx.require_access(command.access)
    if command.alone and ctx.caller.overheard:
        offer = private_chat.PLAY_PRIVATELY, private_chat.PlayPrivately(command.name)
        return Notice(private_chat.GOES_ON_IN_PRIVATE).offering(offer)
    if command.access is Access.PLAYER and not command.anywhere:
        ctx.require_right_place()
    facts: Facts | Slow = await command.run(ctx, **options)
    return facts


async def run_button(ctx: PlayerContext, action: Action, press: Press) -> Facts | Slow:
    if getattr(press, "owner", ctx.caller.user) != ctx.caller.user:
        raise Refusal(refusals.NOT_YOURS)
    asked_at = press.asked_at if isinstance(press, confirm.Confirmation) else ctx.now
    if abs(ctx.now - asked_at) > _CONFIRM_WITHIN_SECONDS:
        raise Refusal(confirm.TOO_OLD)
    ctx.require_access(action.access)
    facts: Facts | Slow = await action.run(ctx, press)
    return facts


def offered_by_button(name: str) -> Command:
    """Those that stake chips are left out: their buttons must say how many."""
    command = COMMANDS.get(name)
    if not command or command.stakes or any(option.required for option in command.options):
        raise Refusal(refusals.NOT_A_BUTTON)
    return command


@button()
async def cancel(ctx: PlayerContext, press: confirm.Cancel) -> Facts:
    return Notice(confirm.CANCELLED).replacing()

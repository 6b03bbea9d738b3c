"""Going on in a private chat for a group's chips, and the buttons that run a command."""

import re

from bot.casino import dealing
from bot.casino.player import PlayerContext
from bot.casino.registry import COMMANDS, button
from bot.casino.runner import Slow
from bot.commands import access
from bot.screens import play
from bot.screens import private_chat as text
from bot.screens.buttons import Run
from bot.screens.markup import tidy_name
from bot.screens.model import Facts
from bot.screens.notice import Notice, Refusal
from bot.store.records import DAY_SECONDS, PrivateLink

_PAYLOAD = re.compile(r"g([0-9]{1,18})-([a-z]{1,16})")


@button()
async def run(ctx: PlayerContext, press: Run) -> Facts | Slow:
    command = access.offered_by_button(press.command)
    if command.alone and ctx.caller.overheard:
        return await make_link(ctx, text.PlayPrivately(command.name))
    result = await access.run_command(ctx, command, {})
    return result if isinstance(result, Slow) else play.NewMessage(result)


@button(repeatable=True)
async def make_link(ctx: PlayerContext, press: text.PlayPrivately) -> Facts:
    """A press in the group proves membership. The link is only a way to find what it stored."""
    if not ctx.caller.overheard:
        raise Refusal(text.ONLY_FROM_A_GROUP)
    user, group = ctx.caller.user, ctx.community.id
    title, ends = tidy_name(ctx.caller.chat_name), int(ctx.now) + DAY_SECONDS
    if link := await ctx.db.get(PrivateLink, user, group):
        link.title, link.ends = title, ends
    else:
        ctx.enrol(ctx.account)
        ctx.db.add(PrivateLink(user_id=user, community=group, title=title, ends=ends))
    return text.LinkMade(f"g{group}-{press.command}")


def read_payload(payload: str) -> tuple[int, str] | None:
    """The community and the command in one of our links."""
    match = _PAYLOAD.fullmatch(payload.strip())
    return (int(match[1]), match[2]) if match else None


async def follow_link(ctx: PlayerContext, group: int) -> None:
    """Make this private chat play for that group."""
    links = await ctx.db.select(PrivateLink, "user_id = $1", ctx.caller.user)
    if ctx.caller.chat != ctx.caller.user or not any(
        link.community == group and link.ends > ctx.now for link in links
    ):
        raise Refusal(text.NO_SUCH_LINK)
    for link in links:
        link.active = link.community == group


async def welcome(ctx: PlayerContext, name: str) -> Facts | Slow:
    """What the player pressed the button for. It never stakes chips by itself."""
    command = COMMANDS.get(name)
    if command and command.alone:
        return await access.run_command(ctx, command, {})
    return await dealing.resume(ctx)


@button(repeatable=True)
async def own_chips(ctx: PlayerContext, press: text.OwnChips) -> Facts:
    done = Notice(text.BACK_TO_OWN).offering(play.OFFER_DEAL)
    if ctx.link:
        done.offering((text.GROUPS_CHIPS, text.GroupsChips(ctx.link.community)))
        ctx.link.active, ctx.link = False, None
    return done


@button(repeatable=True)
async def groups_chips(ctx: PlayerContext, press: text.GroupsChips) -> Facts:
    """Undoes a stray tap on My own chips. The link is checked when it is followed."""
    return text.LinkMade(f"g{press.community}-deal")

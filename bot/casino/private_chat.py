"""A private chat that plays for a group's chips."""

import time

from bot.casino.caller import Caller
from bot.casino.player import PlayerContext
from bot.casino.registry import Action
from bot.screens import private_chat as text
from bot.screens.markup import Name
from bot.screens.notice import Notice
from bot.store.records import Community, PrivateLink
from bot.store.unit_of_work import UnitOfWork


async def follow(db: UnitOfWork, caller: Caller, group: int) -> tuple[PrivateLink | None, int]:
    """The caller's link to that group, and the chat whose chips are in play."""
    link, community = await db.get(PrivateLink, caller.user, group), await db.get(Community, group)
    if not (link and community and community.platform == caller.platform):
        return None, caller.chat
    return link, community.chat if link.ends > time.time() else caller.chat


def lapsed(ctx: PlayerContext, action: Action) -> Notice | None:
    """What was meant for the group's chips must not be done with the player's own."""
    link = ctx.link
    if link is None or link.community == ctx.community.id:
        return None
    ctx.link = None
    if action.anywhere:
        return None
    link.active = False
    return Notice(text.LAPSED, group=Name(link.title))

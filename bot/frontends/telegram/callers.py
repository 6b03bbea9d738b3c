"""Who is acting, as the casino wants to be told."""

import hmac

from telegram import Bot, MaybeInaccessibleMessage, User
from telegram.error import ChatMigrated, TelegramError

from bot.casino.caller import Caller
from bot.frontends.telegram import incoming
from bot.screens import telegram as text
from bot.screens.notice import Refusal

PLATFORM = "telegram"


def caller_of(bot: Bot, user: User, message: MaybeInaccessibleMessage, event: str) -> Caller:
    """As an ordinary member. Few actions need an admin, and only those ask Telegram for them."""
    # Events are stored for a while, and Telegram's ids for them can give away a user's.
    hidden = hmac.digest(bot.token.encode(), event.encode(), "sha256")[:12].hex()
    chat = message.chat
    return Caller(
        platform=PLATFORM,
        chat=chat.id,
        user=user.id,
        name=user.full_name,
        event=f"{PLATFORM}:{hidden}",
        channel=incoming.place(message).topic or 0,
        locale=user.language_code or "",
        bot=bot.id,
        chat_name=chat.title or "",
        overheard=chat.type != chat.PRIVATE,
    )


async def admins_of(bot: Bot, chat: int) -> list[User]:
    """Asked for each time, so that someone who has just been demoted is not one."""
    if chat > 0:
        return []
    try:
        return [member.user for member in await bot.get_chat_administrators(chat)]
    except ChatMigrated:
        raise Refusal(text.NOW_A_SUPERGROUP) from None
    except TelegramError:
        raise Refusal(text.ADMINS_UNKNOWN) from None

"""What went wrong with Telegram, in few words and few lines."""

import logging
from datetime import timedelta

from cachetools import TTLCache
from telegram.error import RetryAfter, TelegramError

log = logging.getLogger(__name__)
_said_lately: TTLCache[str, bool] = TTLCache(64, 300)


def warn(template: str, *details: object) -> None:
    """Each kind of warning is logged once in five minutes, however many chats run into it."""
    if template not in _said_lately:
        _said_lately[template] = True
        log.warning(template, *details)


def describe(error: TelegramError) -> str:
    """The library would quote the whole of a proxy's error page."""
    return error.message.partition(". Parsing the server response")[0]


def seconds_asked(error: RetryAfter) -> float:
    wait = error.retry_after
    return wait.total_seconds() if isinstance(wait, timedelta) else wait

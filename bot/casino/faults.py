"""Logging what went wrong on our side."""

import logging

from cachetools import TTLCache

from bot.store.database import Unavailable

log = logging.getLogger(__name__)
_logged_lately: TTLCache[str, bool] = TTLCache(64, 10)


def log_fault(error: BaseException) -> None:
    """An outage fails every player's action alike, and is logged once in ten seconds."""
    if not isinstance(error, Unavailable):
        log.error("Unexpected fault", exc_info=error)
    elif str(error) not in _logged_lately:
        _logged_lately[str(error)] = True
        log.error("The database failed: %s", error)

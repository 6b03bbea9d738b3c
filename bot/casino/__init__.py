"""The use cases: the only code that decides about chips."""

from bot.casino.service import Casino
from bot.casino.visit import Caller, Person

__all__ = ["Caller", "Casino", "Person"]

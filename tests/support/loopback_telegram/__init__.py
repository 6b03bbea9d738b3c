"""A stand-in for Telegram's Bot API on 127.0.0.1. See README.md."""

from .launcher import Bot, LaunchError
from .player import Reply, User
from .server import TOKEN, Telegram
from .world import BOT_USERNAME, Chat

__all__ = ["BOT_USERNAME", "TOKEN", "Bot", "Chat", "LaunchError", "Reply", "Telegram", "User"]

"""The guided first run: ask for a token, try it, and keep it in .env."""

import asyncio
import getpass
from dataclasses import replace

from dotenv import set_key

from bot import frontends
from bot.environment import ENV_FILE, token_name
from bot.errors import UsageError
from bot.settings import Settings, checked_token

_WELCOME = """\
Twenty-One needs a bot token.

  Discord:  open https://discord.com/developers/applications, choose New Application,
            then Bot, then Reset Token.
  Telegram: send /newbot to @BotFather.

To play here instead, with no account, run: twentyone play
"""


def guide(settings: Settings) -> Settings:
    print(_WELCOME, *settings.near_misses, sep="\n")
    try:
        typed = getpass.getpass("Paste the token (it will not be shown): ").strip()
    except EOFError:
        typed = ""
    token = checked_token("The token", typed or None)
    if token is None:
        raise UsageError("No token was given. Run this again, or set DISCORD_TOKEN in .env.")
    if token_name(token) == "TELEGRAM_TOKEN":
        name, settings = "telegram", replace(settings, telegram_token=token)
    else:
        name, settings = "discord", replace(settings, discord_token=token)
    lines = asyncio.run(frontends.platform(name, settings).check())
    try:
        ENV_FILE.touch(0o600)
        ENV_FILE.chmod(0o600)
        set_key(ENV_FILE, f"{name.upper()}_TOKEN", token, quote_mode="never", encoding="utf-8-sig")
        ENV_FILE.write_text(ENV_FILE.read_text(encoding="utf-8-sig"), encoding="utf-8")
    except OSError as error:
        raise UsageError(f".env cannot be written: {error.strerror}.") from None
    print("Saved in .env, which only you can read.", *lines, "Starting. Ctrl-C stops it.", sep="\n")
    return settings

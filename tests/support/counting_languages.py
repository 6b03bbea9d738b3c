"""The real bot, which says as it exits how many languages it holds in memory."""

from bot.cli import main
from bot.screens import language

if __name__ == "__main__":
    status = main()
    print(f"Languages in memory: {language.load.cache_info().currsize}")
    raise SystemExit(status)

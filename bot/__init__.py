"""Twenty-One: blackjack for Discord, Telegram and the terminal."""

"""The least that a python-telegram-bot bot can do for a press: answer it, and edit the message."""

import os

import uvloop
from telegram import InlineKeyboardButton, InlineKeyboardMarkup
from telegram.ext import Application, CallbackQueryHandler, CommandHandler

CARDS = "<pre>┌───┐┌───┐\n│K  ││7  │\n│ ♠ ││ ♥ │\n└───┘└───┘</pre>"
TEXT = f"<b>Dealer</b>\n{CARDS}\n<b>You</b>\n{CARDS}\nPress "
MOVES = InlineKeyboardMarkup(
    [
        [
            InlineKeyboardButton(move, callback_data=move)
            for move in ("Hit", "Stand", "Double", "Hint")
        ]
    ]
)


async def deal(update, _):
    await update.message.reply_html(TEXT, reply_markup=MOVES)


async def press(update, _):
    query = update.callback_query
    await query.answer()
    await query.edit_message_text(f"{TEXT}{update.update_id}", "HTML", MOVES)


if __name__ == "__main__":
    uvloop.install()  # The real bot has it too.
    builder = Application.builder().token(os.environ["TELEGRAM_TOKEN"]).concurrent_updates(True)
    application = builder.base_url(f"{os.environ['TELEGRAM_API_URL']}/bot").build()
    application.add_handlers([CommandHandler("deal", deal), CallbackQueryHandler(press)])
    application.run_polling()

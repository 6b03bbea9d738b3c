"""Twelve friends play solo rounds in one Telegram group, with the bot's real pacing.

First they all stay in the group. Then each takes the offer to go on in their private chat.
The stand-in answers each call 50 ms late, as a distant Telegram would.
"""

import asyncio
import time
from collections import defaultdict
from statistics import median

from tests.support.loopback_telegram import player
from tests.support.loopback_telegram.club import serving

FRIENDS = 12
ROUNDS_IN_PRIVATE = 6
DELAY_SECONDS = 0.05
THINKING_SECONDS = 0.5
OFFER = "Play in private"


async def play_round(user, reply, times):
    """From Deal again, or from cards already dealt. Hits once, and then stands."""
    began, wanted = time.monotonic(), ["Deal again", "No insurance", "Hit", "Stand"]
    while label := next(filter(reply.button, wanted), None):
        wanted = [one for one in wanted if one not in (label, "Deal again")]
        wanted += ["Stand"] * (label == "Stand")
        await asyncio.sleep(THINKING_SECONDS)
        pressed = time.monotonic()
        answer = await user.tap(reply, label)
        assert answer["text"] and not answer["alert"], answer
        times["a press shows its result"].append(time.monotonic() - pressed)
        reply = await reply.until(lambda now, old=reply: now.buttons != old.buttons)
        times["its message changes"].append(time.monotonic() - pressed)
    times["a whole round"].append(time.monotonic() - began)
    return reply


async def in_group(user, times):
    return await play_round(user, await user.send("/deal 10"), times)


async def in_private(user, offer, times):
    menu = await user.click(offer, OFFER)
    reply = await user.direct.click(menu, "Bet")
    for _ in range(ROUNDS_IN_PRIVATE):
        reply = await play_round(user.direct, reply, times)


async def measure():
    group, private = defaultdict(list), defaultdict(list)
    async with serving(paced=True) as club:
        club.telegram.delay = DELAY_SECONDS
        friends = [club.member(f"Friend {number}") for number in range(FRIENDS)]
        rounds = await asyncio.gather(*(in_group(friend, group) for friend in friends))
        offer = next(reply for reply in rounds if reply.button(OFFER))
        await asyncio.gather(*(in_private(friend, offer, private) for friend in friends))
    return {"in the group": group, "in private chats": private}


def main():
    player.SECONDS = 300
    print(f"| {FRIENDS} friends | seconds until | median | longest | count |")
    print("|---|---|---|---|---|")
    for where, times in asyncio.run(measure()).items():
        for what, seconds in times.items():
            figures = f"{median(seconds):.2f} | {max(seconds):.2f} | {len(seconds)}"
            print(f"| {where} | {what} | {figures} |")


if __name__ == "__main__":
    main()

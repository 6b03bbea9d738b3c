"""Get the cards that a test needs from the real shuffle, by peeking at the secret."""

import hmac

from bot.store.snapshot import read_round
from engine.cards import NUMERIC_VALUES
from tests.support.databases import query


def phrase_for(secret, ranks, decks=6, before=()):
    """A phrase that deals `ranks`, in which T is any ten-value card and * is any card.

    Each rank named makes the search 13 times as long, so name no more than four or five.
    `before` is the phrases of the seats ahead of this one.
    """
    wanted = [
        {"T": ("10", "J", "Q", "K"), "*": NUMERIC_VALUES}.get(rank, (rank,))
        for rank in ranks.split()
    ]
    full_shoe = list(NUMERIC_VALUES) * 4 * decks
    lead = "".join(f"{phrase}," for phrase in before)
    for attempt in range(10**7):
        shoe = full_shoe
        for n, allowed in enumerate(wanted):
            digest = hmac.digest(secret, f"{lead}p{attempt}:{n}".encode(), "sha256")
            place = int.from_bytes(digest) % len(shoe)
            if shoe[place] not in allowed:
                break
            shoe = shoe[:place] + shoe[place + 1 :]
        else:
            return f"p{attempt}"
    raise AssertionError(f"no phrase deals {ranks}")


async def stack(url, user, fair, ranks, decks=6):
    """Arrange a player's next solo round. `fair(phrase=...)` must run their /fair."""
    await fair()
    rows = await query(
        url, "SELECT next_secret FROM accounts WHERE user_id = $1 AND next_secret <> ''", int(user)
    )
    ((secret,),) = rows
    await fair(phrase=phrase_for(bytes.fromhex(secret), ranks, decks))


async def stack_table(url, fair, ranks):
    """Arrange the round at the one open table. `fair` is that of the player in the last seat."""
    ((snapshot,),) = await query(url, "SELECT snapshot FROM tables WHERE deadline IS NOT NULL")
    round = read_round(snapshot)
    before = [seat.phrase for seat in round.seats[:-1]]
    await fair(phrase=phrase_for(round.secret, ranks, round.rules.decks, before))

"""A player across communities: their accounts, the keyed hash of their id, and their break."""

from hashlib import blake2b

from bot.store.records import Account, Community
from bot.store.unit_of_work import UnitOfWork


class PersonKey:
    def __init__(self, key: bytes) -> None:
        self._key = key

    def __call__(self, platform: str, user: int) -> int:
        digest = blake2b(f"{platform}:{user}".encode(), key=self._key, digest_size=8).digest()
        return int.from_bytes(digest, signed=True)


async def accounts_everywhere(
    db: UnitOfWork, platform: str, user: int
) -> list[tuple[Community, Account]]:
    where = "platform = $2 AND id IN (SELECT community FROM accounts WHERE user_id = $1)"
    communities = {found.id: found for found in await db.select(Community, where, user, platform)}
    accounts = await db.select(Account, "user_id = $1", user)
    return [(communities[a.community], a) for a in accounts if a.community in communities]


def extend_break(db: UnitOfWork, person: int, ends: int) -> None:
    db.write(
        "INSERT INTO breaks (person, ends) VALUES ($1, $2)"
        " ON CONFLICT (person) DO UPDATE SET ends = $2 WHERE breaks.ends < $2",
        (person, ends),
    )

"""A player across communities: the keyed hash that stands for their id, and their break."""

from hashlib import blake2b

from bot.store.books import Books


class PersonKey:
    def __init__(self, key: bytes) -> None:
        self._key = key

    def __call__(self, platform: str, user: int) -> int:
        digest = blake2b(f"{platform}:{user}".encode(), key=self._key, digest_size=8).digest()
        return int.from_bytes(digest, signed=True)


def extend_break(books: Books, person: int, ends: int) -> None:
    books.transaction.write(
        "INSERT INTO breaks VALUES ($1, $2)"
        " ON CONFLICT (person) DO UPDATE SET ends = $2 WHERE breaks.ends < $2",
        (person, ends),
    )

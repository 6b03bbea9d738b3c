"""From a file's bytes to its balances."""

import io
import re

from bot.casino.balance_files import other_bots, tables
from bot.casino.balance_files.balances import BalanceFile
from bot.screens import balance_files as say
from bot.screens.language import Language
from bot.screens.notice import Refusal

_MEGABYTES = 10
MOST_BYTES = _MEGABYTES * 2**20
_SAMPLE_BYTES = 100_000
_NOT_ASCII = re.compile(rb"[\x80-\xff]")
_BETWEEN_LETTERS = re.compile(rb"[\0-\x7f]{4}")
_JSON = re.compile(r'\A[\ufeff\s]*(\{\s*["}]|\[\s*[{\]])|^ *"\w+": ', re.MULTILINE)


def check_size(size: int) -> None:
    """For a caller that knows a file's size before fetching it."""
    if size > MOST_BYTES:
        raise Refusal(say.TOO_BIG, megabytes=_MEGABYTES)


def read(data: bytes, chat: int, language: Language) -> BalanceFile:
    """`chat` is the server or group. A large file takes seconds, so call this in a thread."""
    check_size(len(data))
    text = io.TextIOWrapper(io.BytesIO(data), _encoding(_sample(data), language), errors="replace")
    start = text.read(1024)
    if "\0" in start:
        raise Refusal(say.NOT_TEXT)
    text.seek(0)
    if _JSON.search(start):
        return other_bots.read(text.read().removeprefix("\ufeff"), chat)
    return tables.read(text, chat, language)


def _sample(data: bytes) -> bytes:
    """The part around the first byte that is not ASCII. Judging all 10 MB would take 50 more."""
    first = _NOT_ASCII.search(data)
    start = max(first.start() - 100, 0) if first else 0
    gap = _BETWEEN_LETTERS.search(data, start + _SAMPLE_BYTES)
    return data[start : gap.end() // 2 * 2 if gap else None]  # UTF-16 comes in pairs of bytes.


def _encoding(data: bytes, language: Language) -> str:
    """A wrong guess can spoil only a name: these code pages never read a figure differently."""
    from charset_normalizer import from_bytes

    western = "cp1254" if language.code == "tr" else "cp1252"
    encodings = ["utf_8", "utf_16", western, "cp1251"]
    # Players' names look like noise, so no amount of it rules an encoding out.
    fitting = [fit.encoding for fit in from_bytes(data, cp_isolation=encodings, threshold=1000)]
    if not fitting:
        raise Refusal(say.NOT_TEXT)
    return "utf_8" if "utf_8" in fitting else fitting[0]

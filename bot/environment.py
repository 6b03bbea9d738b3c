"""The two places that settings come from, and advice on a token that is missing or wrong there."""

import io
import logging
import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values

from bot.errors import UsageError

ENV_FILE = Path(".env")
TOKEN_NAMES = ("DISCORD_TOKEN", "TELEGRAM_TOKEN")

# One setting's text: a line, or several when a quoted value runs on.
_STATEMENT = re.compile(r"""[^=#\n]*=[ \t]*(?s:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*').*|.+""")
_TOKEN_SHAPES = {
    "DISCORD_TOKEN": re.compile(r"[\w-]{20,}\.[\w-]{5,}\.[\w-]{20,}"),
    "TELEGRAM_TOKEN": re.compile(r"\d+:[\w-]+"),
}
# What the pages that show a token show beside it.
_NOT_TOKENS = {
    "DISCORD_TOKEN": {
        r"\d{15,22}": "an Application ID",
        r"[0-9a-f]{64}": "a Public Key",
        r"[\w-]{32}": "a Client Secret",
    },
    "TELEGRAM_TOKEN": {r"[\w-]{35}": "only the part after the colon"},
}
_MISNAMED_TOKEN = re.compile(r"((DISCORD|TELEGRAM|TG)[_.-]?)?(BOT[_.-]?)?(API[_.-]?)?TOKEN", re.I)
_MISNAMED_FILES = (".env.txt", "env", "env.txt", ".env.local", ".env.example", ".env.example.txt")


@dataclass(frozen=True)
class Environment:
    """Settings that are not blank. The process's variables win over the file's."""

    variables: Mapping[str, str] = field(default_factory=dict, repr=False)
    env_file: Mapping[str, str] = field(default_factory=dict, repr=False)

    @classmethod
    def read(cls) -> "Environment":
        return cls(variables=_filled(os.environ), env_file=_filled(_read_env_file(ENV_FILE)))

    @property
    def values(self) -> dict[str, str]:
        return {**self.env_file, **self.variables}

    def where(self, name: str) -> str:
        return "the environment" if name in self.variables else str(ENV_FILE.absolute())

    def near_misses(self, name: str) -> Iterator[str]:
        """Sentences on what may have been meant for this token. None of them quotes a value."""
        token = self.values.get(name)
        if self.env_file.get(name, token) != token:
            yield (
                f"It hides a different {name} in {ENV_FILE.absolute()}. "
                "To use that one, remove the one in the environment."
            )
        for other, value in self.values.items():
            if _meant_name(other, value) == name and value != token:
                yield f"{other} is set in {self.where(other)}, but the name must be {name}."
        for file in _MISNAMED_FILES:
            if _peek(Path(file)).get(name, token) != token:
                yield f"{file} holds a {name}, but the file must be named exactly .env."


def token_name(token: str) -> str | None:
    """The setting that a token of this shape belongs in."""
    return next((name for name, shape in _TOKEN_SHAPES.items() if shape.search(token)), None)


def mistaken_for(name: str, token: str) -> Iterator[str]:
    """Sentences on what else the value of this setting seems to be."""
    proper = token_name(token)
    if proper and proper != name:
        yield f"It looks like the other platform's token, which belongs in {proper}."
    for shape, what in _NOT_TOKENS[name].items():
        if re.fullmatch(shape, token):
            yield f"It looks like {what}, which is not the token."


def _meant_name(name: str, value: str) -> str | None:
    """The setting that a name such as BOT_TOKEN was meant to be."""
    if name in TOKEN_NAMES or not _MISNAMED_TOKEN.fullmatch(name):
        return None
    says_telegram = name.upper().startswith(("TELEGRAM", "TG"))
    return token_name(value) or ("TELEGRAM_TOKEN" if says_telegram else "DISCORD_TOKEN")


def _filled(values: Mapping[str, str]) -> dict[str, str]:
    return {name: value.strip() for name, value in values.items() if value.strip()}


def _peek(path: Path) -> dict[str, str]:
    try:
        return _filled(_read_env_file(path))
    except UsageError:
        return {}


def _read_env_file(path: Path) -> dict[str, str]:
    try:
        text = path.read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        return {}
    except UnicodeDecodeError:
        raise UsageError(".env is not UTF-8 text. Save it again with the encoding UTF-8.") from None
    except OSError as error:
        raise UsageError(f".env cannot be read: {error.strerror}.") from None
    # python-dotenv skips what it cannot parse, with a warning. Given one setting at a time, it
    # shows which one that was.
    logging.getLogger("dotenv").setLevel(logging.ERROR)
    values = {}
    for statement in _STATEMENT.finditer(text):
        if not statement[0].strip() or statement[0].lstrip().startswith("#"):
            continue
        parsed = dotenv_values(stream=io.StringIO(statement[0]), interpolate=False)
        name, value = next(iter(parsed.items()), ("", None))
        if value is None or not re.fullmatch(r"[\w.-]+", name, re.ASCII):
            line = text.count("\n", 0, statement.start()) + 1  # Never quoted: it may hold a token.
            raise UsageError(
                f"Line {line} of .env is not NAME=value. "
                "Look for a missing = or quote, and save the file as UTF-8."
            )
        if value:
            values[name.upper()] = value
    return values

"""Database URLs, as providers print them and as people paste them."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit

from bot.errors import UsageError

# asyncpg would send any other option to the server as a setting, which it then refuses.
_KNOWN_OPTIONS = re.compile(
    r"host|port|user|password|dbname|passfile|options|application_name|target_session_attrs"
    r"|ssl(?:mode|cert|key|rootcert|crl|password|negotiation)"
)
_STARTS_OPTIONS = re.compile(rf"\?(?=(?:\w+=[^&@]*&)*(?:{_KNOWN_OPTIONS.pattern})=)")
_FORMS = "sqlite:///relative.db, sqlite:////absolute.db or postgresql://user:password@host/name"


@dataclass(frozen=True)
class PostgresAddress:
    url: str = field(repr=False)
    passwords: tuple[str, ...] = field(repr=False)
    label: str
    system_roots: bool  # Verify the server as a browser would: sslrootcert=system.

    def __str__(self) -> str:
        return self.label


Address = Path | PostgresAddress


def read_address(text: str, setting: str = "DATABASE_URL") -> Address:
    # Neon's dashboard offers the URL inside a whole psql command.
    text = text.strip().removeprefix("psql ").strip("'\" ")
    scheme, _, rest = text.partition("://")
    scheme = scheme.lower().partition("+")[0]
    if scheme == "sqlite" and rest.startswith("/") and rest[1:] not in ("", ":memory:"):
        return _file(rest[1:], setting)
    if scheme in ("postgres", "postgresql"):
        try:
            return _postgres(rest)
        except ValueError:
            raise UsageError(f"{setting} has a host or port that cannot be read.") from None
    raise UsageError(f"{setting} must look like {_FORMS}.")


def _file(name: str, setting: str) -> Path:
    if not name.isprintable():  # Between double quotes, .env reads C:\temp as C:, a tab and emp.
        raise UsageError(
            f"{setting} holds a control character. Write / in place of each backslash."
        )
    if "?" in name:
        raise UsageError(
            f"{setting} takes no options after an SQLite file. Remove the ? and the rest."
        )
    return Path(os.path.expanduser(name))


def _postgres(rest: str) -> PostgresAddress:
    # Split by hand: a pasted password may hold @, ? or / unescaped, and so may an option.
    head, *query = _STARTS_OPTIONS.split(rest, maxsplit=1)
    login, at, place = head.rpartition("@")
    user, colon, password = login.partition(":")
    parts = urlsplit("?".join([f"//{place}", *query]))
    _ = parts.port  # Raises unless it is a number.
    options = {key: value for key, value in parse_qsl(parts.query) if _KNOWN_OPTIONS.fullmatch(key)}
    if system_roots := options.get("sslrootcert") == "system":
        del options["sslrootcert"]
    escaped = quote(unquote(password), safe="")
    login = f"{quote(unquote(user), safe='')}{colon}{escaped}{at}"
    passwords = {password, unquote(password), escaped, options.get("password", "")}
    return PostgresAddress(
        f"postgresql://{login}{parts.netloc}{parts.path}?{urlencode(options)}",
        tuple(passwords - {""}),
        f"PostgreSQL at {parts.netloc}{parts.path}",
        system_roots,
    )

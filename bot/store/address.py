"""Database URLs, as providers print them and as people paste them."""

import os
import re
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit

from bot.errors import UsageError

# asyncpg would send any other option to the server as a setting, which it then refuses.
_KNOWN_OPTIONS = re.compile(
    r"host|port|user|password|dbname|passfile|options|application_name|target_session_attrs"
    r"|ssl(?:mode|cert|key|rootcert|crl|password|negotiation|_m(?:in|ax)_protocol_version)"
)
_STARTS_OPTIONS = re.compile(rf"\?(?=(?:\w+=[^&@]*&)*(?:{_KNOWN_OPTIONS.pattern})=)")
_SSL_MODES = ["disable", "allow", "prefer", "require", "verify-ca", "verify-full"]  # Weakest first.
_SSL_SWITCH = {
    **dict.fromkeys(["true", "1", "yes", "on", "required", "no-verify"], "require"),
    **dict.fromkeys(["false", "0", "no", "off"], None),
    **{mode: mode for mode in _SSL_MODES},
}
# The options by which drivers ask for a safe connection, and the sslmode that honours each value.
_SAFETY: dict[str, dict[str, str | None]] = {
    **dict.fromkeys(["sslmode", "ssl-mode", "ssl_mode", "ssl", "tls", "requiressl"], _SSL_SWITCH),
    "sslaccept": {"strict": "verify-full", "accept_invalid_certs": None},
    # asyncpg cannot bind the channel. Checking the certificate keeps out the same impostors.
    "channel_binding": {"require": "verify-full", "prefer": None, "disable": None},
    "gssencmode": {"prefer": None, "disable": None},
    "require_auth": {},
}
_FORMS = "sqlite:///relative.db, sqlite:////absolute.db or postgresql://user:password@host/name"


@dataclass(frozen=True)
class PostgresAddress:
    url: str = field(repr=False)
    passwords: tuple[str, ...] = field(repr=False)
    label: str
    sslmode: str | None  # The strictest that any of its options asks for.
    system_roots: bool  # Verify the server as a browser would.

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
            return _postgres(rest, setting)
        except ValueError:
            raise UsageError(f"{setting} has a host or port that cannot be read.") from None
    raise UsageError(f"{setting} must look like {_FORMS}.")


def _file(name: str, setting: str) -> Path:
    # Between double quotes, .env reads C:\temp as C:, a tab and emp.
    if any(unicodedata.category(character) == "Cc" for character in name):
        raise UsageError(
            f"{setting} holds a control character. Write / in place of each backslash."
        )
    path = Path(os.path.expanduser(name))
    if re.search(r"\?\w+=[^/]*$", name) and not os.path.exists(path):
        raise UsageError(
            f"{setting} takes no options after an SQLite file. Remove the ? and the rest."
        )
    return path


def _postgres(rest: str, setting: str) -> PostgresAddress:
    # Split by hand: a pasted password may hold @, ? or / unescaped, and so may an option.
    head, *query = _STARTS_OPTIONS.split(rest, maxsplit=1)
    login, at, place = head.rpartition("@")
    user, colon, password = login.partition(":")
    parts = urlsplit("?".join([f"//{place}", *query]), allow_fragments=False)
    _ = parts.port  # Raises unless it is a number.
    # An option that was added by hand may follow a second ?, and one from a web page, an &amp;.
    pairs = parse_qsl(re.sub(r"\?(?=ssl)|&amp;", "&", parts.query))
    given = [(key.lower(), value) for key, value in pairs]
    options = {key: value for key, value in given if _KNOWN_OPTIONS.fullmatch(key)}
    sslmode = _strictest_sslmode(given, setting)
    roots = options.get("sslrootcert") or os.environ.get("PGSSLROOTCERT")
    if system_roots := roots == "system":
        options.pop("sslrootcert", None)
        sslmode = "verify-full"
    escaped = quote(unquote(password), safe="")
    login = f"{quote(unquote(user), safe='')}{colon}{escaped}{at}"
    passwords = {password, unquote(password), escaped, options.get("password", "")}
    return PostgresAddress(
        url=f"postgresql://{login}{parts.netloc}{parts.path}?{urlencode(options)}",
        passwords=tuple(passwords - {""}),
        label=f"PostgreSQL at {parts.netloc}{parts.path}",
        sslmode=sslmode,
        system_roots=system_roots or (sslmode == "verify-full" and not (roots or _has_root_file())),
    )


def _strictest_sslmode(options: list[tuple[str, str]], setting: str) -> str | None:
    asked = []
    for name, value in ((name, value.lower()) for name, value in options if name in _SAFETY):
        if value not in _SAFETY[name]:
            raise UsageError(
                f"{setting} has a value for {name} that the bot cannot honour. "
                "For a safe connection, write sslmode=verify-full in its place."
            )
        asked.append(_SAFETY[name][value])
    return max(filter(None, asked), key=_SSL_MODES.index, default=None)


def _has_root_file() -> bool:
    """Where PostgreSQL's own programs look for one, if none is named."""
    return os.path.exists(os.path.expanduser("~/.postgresql/root.crt"))

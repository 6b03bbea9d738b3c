"""Connecting to the server as safely as its URL asks, and what its errors mean."""

import asyncio
import os
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any
from urllib.parse import parse_qsl, urlsplit

import asyncpg

from bot.store.address import PostgresAddress
from bot.store.database import Blocked, Outage, Unavailable

if TYPE_CHECKING:
    Link = asyncpg.Connection[Any]
else:
    Link = asyncpg.Connection

PATIENCE_SECONDS = 12  # The longest that anyone waits for the server.
SUSPICIOUS_SECONDS = 4  # A connection that is silent for this long has probably been lost.
SILENT = "the server did not answer in time"

_BLOCKED = (asyncpg.LockNotAvailableError, asyncpg.TransactionRollbackError)
_OUTAGES = (
    OSError,
    asyncpg.PostgresConnectionError,
    asyncpg.OperatorInterventionError,
    asyncpg.InsufficientResourcesError,
    asyncpg.ReadOnlySQLTransactionError,  # After a failover, only a new connection can write.
    asyncpg.InternalClientError,
    asyncpg.TargetServerAttributeNotMatched,
)
_ERRORS = (*_OUTAGES, asyncpg.PostgresError, asyncpg.InterfaceError)


class Server:
    def __init__(self, address: PostgresAddress) -> None:
        self._address = address
        self._tls: Any = address.sslmode
        self._behind_pooler = False

    async def probe(self) -> None:
        """A pooler, which may break prepared statements, greets clients with a made-up pid."""
        if self._address.system_roots:
            self._tls = _trusting_the_system(self._address.url)
        link = await self.connect(prepared=False)
        try:
            with own_errors(link):
                async with asyncio.timeout(PATIENCE_SECONDS):
                    pid = await link.fetchval("SELECT pg_backend_pid()")
                self._behind_pooler = pid != link.get_server_pid()
        finally:
            link.terminate()

    async def connect(self, *, prepared: bool) -> Link:
        try:
            return await asyncpg.connect(
                self._address.url,
                ssl=self._tls,
                timeout=PATIENCE_SECONDS,
                statement_cache_size=256 if prepared and not self._behind_pooler else 0,
            )
        except ssl.SSLCertVerificationError as error:
            raise Outage(
                f"its certificate is not trusted ({error.verify_message}). If your provider has "
                "a root certificate, add sslrootcert= and that file's path to the URL."
            ) from None
        except FileNotFoundError:
            raise Outage("a certificate, key or socket file that it names is missing") from None
        except (*_ERRORS, ValueError) as error:
            raise Outage(_cause(error)) from None


@contextmanager
def own_errors(link: Link) -> Iterator[None]:
    """Raise the store's errors in place of asyncpg's."""
    try:
        yield
    except _BLOCKED as error:
        raise Blocked(_cause(error)) from None
    except _ERRORS as error:
        lost = isinstance(error, _OUTAGES) or link.is_closed()
        raise (Outage if lost else Unavailable)(_cause(error)) from None


def _cause(error: Exception) -> str:
    # The full text of an error about data can quote a row, secret and all.
    if isinstance(error, asyncpg.DataError):
        return f"a value does not fit its column ({type(error).__name__})"
    if isinstance(error, TimeoutError):
        return SILENT
    return getattr(error, "message", None) or str(error) or type(error).__name__


def _trusting_the_system(url: str) -> ssl.SSLContext:
    """asyncpg knows only root files, and once given a context it reads no other TLS option."""
    options = dict(parse_qsl(urlsplit(url).query))

    def option(name: str) -> str | None:
        return options.get(name) or os.environ.get(f"PG{name.replace('_', '').upper()}")

    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        context.load_default_certs()
        if certificate := option("sslcert"):
            context.load_cert_chain(certificate, option("sslkey"), option("sslpassword") or "")
        if revoked := option("sslcrl"):
            context.load_verify_locations(revoked)
            context.verify_flags |= ssl.VERIFY_CRL_CHECK_CHAIN
    except OSError as error:
        raise Unavailable(f"its sslcert, sslkey or sslcrl file cannot be read: {error}") from None
    if option("ssl_min_protocol_version") == "TLSv1.3":  # Python's own least is 1.2.
        context.minimum_version = ssl.TLSVersion.TLSv1_3
    return context

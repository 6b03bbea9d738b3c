"""A connection is never less safe than its URL asks."""

import shutil
import ssl
import subprocess

import pytest

from bot.errors import UsageError
from bot.store.address import read_address
from tests.support.databases import query
from tests.support.relay import Relay

ENCRYPTING = ["sslmode=require", "ssl=true", "ssl=require", "SSL=1", "requiressl=1"]
ENCRYPTING += ["sslmode=require&sslmode=prefer", "a=1?sslmode=require", "a=1&amp;tls=true"]
VERIFYING = [
    "sslmode=verify-full",
    "ssl=verify-full",
    "sslmode=require&channel_binding=require",
    "sslmode=verify-full&sslmode=require",
    "sslmode=disable&ssl=verify-full",
    "application_name=a#b&sslaccept=strict",
    "sslrootcert=system",
]


@pytest.fixture
def certify(tmp_path, monkeypatch):
    """Makes a self-signed certificate for an address, and a server's context that shows it."""
    if not shutil.which("openssl"):
        pytest.skip("openssl is not installed.")
    monkeypatch.setenv("HOME", str(tmp_path))

    def certify(address):
        certificate, key = tmp_path / f"{address}.crt", tmp_path / f"{address}.key"
        request = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1"
        names = ["-subj", "/CN=test", "-addext", f"subjectAltName=IP:{address}"]
        files = ["-out", certificate, "-keyout", key]
        subprocess.run([*request.split(), *names, *files], check=True, capture_output=True)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(certificate, key)
        return certificate, context

    return certify


async def accepted(relay, options):
    """Those of the options with which the bot connects."""
    found = []
    for option in options:
        try:
            await query(f"{relay.url}?{option}", "SELECT 1")
            found.append(option)
        except UsageError as error:
            assert "SSL" in str(error) or "certificate" in str(error)
    return found


async def test_a_server_without_encryption_is_refused(postgres_url):
    async with Relay(postgres_url) as relay:
        assert await accepted(relay, [*ENCRYPTING, *VERIFYING, "ssl=false"]) == ["ssl=false"]


async def test_a_certificate_is_checked_against_the_system_or_a_named_file(
    postgres_url, certify, monkeypatch
):
    certificate, context = certify("127.0.0.1")
    other, _ = certify("127.0.0.2")
    async with Relay(postgres_url, tls=context) as relay:
        assert await accepted(relay, ENCRYPTING + VERIFYING) == ENCRYPTING
        assert relay.encrypted == 2 * len(ENCRYPTING)  # Each opens twice: to look, and to read.
        assert await accepted(relay, [f"channel_binding=require&sslrootcert={certificate}"])

        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert await accepted(relay, VERIFYING) == VERIFYING
        assert not await accepted(relay, [f"ssl=verify-full&sslrootcert={other}"])
        assert not await accepted(relay, ["ssl=verify-full&sslrootcert=missing.crt"])
        monkeypatch.setenv("PGSSLROOTCERT", "system")
        assert await accepted(relay, ["sslmode=verify-full"])


async def test_a_trusted_certificate_for_another_host_is_refused(
    postgres_url, certify, monkeypatch
):
    certificate, context = certify("127.0.0.2")
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    async with Relay(postgres_url, tls=context) as relay:
        assert await accepted(relay, VERIFYING) == []


@pytest.mark.parametrize("option", ["ssl=always", "gssencmode=require", "require_auth=md5"])
def test_what_cannot_be_honoured_is_refused(option):
    with pytest.raises(UsageError, match=option.partition("=")[0]):
        read_address(f"postgresql://127.0.0.1/db?{option}")

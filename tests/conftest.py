import gc
import os
import random
import secrets
import signal

import pytest
from hypothesis import settings

from engine.fair import SECRET_BYTES
from tests.support import databases

# With several workers on few cores, NumPy's own threads only spin against each other.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

NO_POSTGRES = "The PostgreSQL half is skipped: set TEST_POSTGRES_URL to run it."


def pytest_collection_finish():
    # The stand-ins run in this process, where a long collection would make the bot seem late.
    gc.freeze()
    gc.set_threshold(50_000, 10, 10)
    # A shell's background job ignores Ctrl-C, and so would every program that a test starts.
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_terminal_summary(terminalreporter):
    if not databases.POSTGRES:
        terminalreporter.write_line(NO_POSTGRES, yellow=True)


@pytest.fixture(autouse=True)
def seeded_shuffles(request, monkeypatch):
    """A casino in this process deals a test the same cards in every run."""
    dice, unseeded = random.Random(request.node.name), secrets.token_bytes

    def token_bytes(size=None):
        return dice.randbytes(size) if size == SECRET_BYTES else unseeded(size)

    monkeypatch.setattr(secrets, "token_bytes", token_bytes)


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path / 'chips.db'}"


@pytest.fixture
async def postgres_url():
    if not databases.POSTGRES:
        pytest.skip(NO_POSTGRES)
    async with databases.empty_postgres() as url:
        yield url


@pytest.fixture(params=["sqlite", "postgres"])
def url(request):
    """An empty database of each kind."""
    return request.getfixturevalue(f"{request.param}_url")

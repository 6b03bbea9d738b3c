import time

import pytest

from tests.support.lounge import open_lounge


@pytest.fixture
async def lounge(url, caplog):
    async with open_lounge(url) as opened:
        yield opened
    assert [record.message for record in caplog.get_records("call") if record.levelno >= 40] == []


@pytest.fixture
async def quick_lounge(sqlite_url):
    """For what does not depend on the database."""
    async with open_lounge(sqlite_url) as opened:
        yield opened


@pytest.fixture
def shift_clock(monkeypatch):
    """`shift_clock(seconds)` puts the host's clock that far from the true time."""
    true_time = time.time
    return lambda seconds: monkeypatch.setattr(time, "time", lambda: true_time() + seconds)

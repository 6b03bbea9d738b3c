import pytest

from tests.support.lounge import open_lounge


@pytest.fixture
async def lounge(url, caplog):
    async with open_lounge(url) as opened:
        yield opened
    assert [record.message for record in caplog.get_records("call") if record.levelno >= 40] == []

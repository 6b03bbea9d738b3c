import pytest
import pytest_asyncio

from tests.support.loopback_telegram.club import serving


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def _one_bot():
    async with serving() as club:
        yield club


@pytest.fixture
def club(_one_bot):
    """A new group, served by the module's one bot process."""
    yield _one_bot.another()
    assert _one_bot.telegram.malformed == []
    assert "Traceback" not in _one_bot.bot.log, _one_bot.bot.log

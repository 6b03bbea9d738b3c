import pytest
import pytest_asyncio

from tests.support.loopback_telegram.club import serving


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def _one_bot(request):
    async with serving(**getattr(request.module, "SERVING", {})) as club:
        yield club


@pytest.fixture
def club(_one_bot):
    """A new group, served by the module's one bot process, which its SERVING can set up."""
    yield _one_bot.another()
    _one_bot.check()

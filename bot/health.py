"""GET /health. It never touches the database, which a free plan would then keep awake."""

from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager

from aiohttp import web

from bot.errors import UsageError
from bot.frontends import Platform


@asynccontextmanager
async def serving(
    port: int, platforms: Mapping[str, Platform], stopped: Sequence[str]
) -> AsyncIterator[None]:
    """`stopped` names the platforms that will not come back without a restart."""

    async def health(_: web.Request) -> web.Response:
        connected = {
            name: platform.connected and name not in stopped for name, platform in platforms.items()
        }
        ok = all(connected.values())
        report = {"ok": ok, **connected, **({"stopped": stopped} if stopped else {})}
        return web.json_response(report, status=200 if ok else 503)

    app = web.Application()
    app.router.add_get("/health", health)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.5)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, "0.0.0.0", port).start()
        except OSError as error:
            raise UsageError(f"PORT {port} cannot be used: {error.strerror}.") from None
        yield
    finally:
        await runner.cleanup()

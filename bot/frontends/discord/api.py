"""Plain requests to Discord's routes for answering an interaction, which need no bot token.

discord.py's own calls have each message sent back and then parse it, which is a seventh of a
click's CPU. On Linux they also give up on a reset connection, and wait minutes on a silent one.
"""

import asyncio
import io
import logging
from collections.abc import Sequence

import aiohttp
import discord
import orjson
from discord.http import Route
from yarl import URL

from bot.frontends.discord.outages import AddressBanned, Outages, is_ban, is_passing
from bot.frontends.discord.render import Json
from bot.retry import pause_after

log = logging.getLogger(__name__)

Files = Sequence[tuple[str, bytes]]

ALREADY_ANSWERED = 40060
_ATTEMPTS = 3
_LONGEST_PAUSE_SECONDS = 5
_TIMEOUT = aiohttp.ClientTimeout(total=5)
_UPLOAD_TIMEOUT = aiohttp.ClientTimeout(total=120, connect=5)
_USER_AGENT = f"DiscordBot (https://github.com/Rapptz/discord.py, {discord.__version__})"


class Api:
    def __init__(self, outages: Outages) -> None:
        self._outages = outages
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0),
            cookie_jar=aiohttp.DummyCookieJar(),
            headers={"User-Agent": _USER_AGENT},
        )

    @property
    def banned(self) -> bool:
        return self._outages.ban.is_set()

    async def request(
        self, method: str, path: str, body: Json | None = None, files: Files = ()
    ) -> Json:
        """Discord's answer, if it has one. A passing fault is tried again before it is raised."""
        url, failures, maybe_delivered = URL(Route.BASE + path, encoded=True), 0, False
        while not self.banned:
            try:
                async with self._session.request(
                    method,
                    url,
                    data=_encoded(body, files) if body is not None else None,
                    timeout=_UPLOAD_TIMEOUT if files else _TIMEOUT,
                ) as response:
                    if response.status == 204:
                        return {}
                    self._outages.note_response(response)
                    return await _read(response)
            except aiohttp.ClientConnectionError:
                maybe_delivered = True
                if (failures := failures + 1) == _ATTEMPTS:
                    raise
            except discord.HTTPException as error:
                if maybe_delivered and error.code == ALREADY_ANSWERED:
                    return {}
                failures += 1
                pause = float(response.headers.get("Retry-After", pause_after(failures)))
                if not is_passing(error) or failures == _ATTEMPTS or pause > _LONGEST_PAUSE_SECONDS:
                    raise
                await asyncio.sleep(pause)
        raise AddressBanned

    async def watch_for_bans(self) -> None:
        """While there is a ban, ask now and then whether it is over."""
        while await self._outages.ban.wait():
            log.error("%s. No bets are taken until that ends.", AddressBanned())
            failures = 0
            while not await self._is_let_in():
                failures += 1
                await asyncio.sleep(pause_after(failures, longest=60))
            self._outages.end_ban()
            log.info("Discord has lifted its ban of this host's address.")

    async def _is_let_in(self) -> bool:
        try:
            async with self._session.get(f"{Route.BASE}/gateway", timeout=_TIMEOUT) as response:
                return response.ok
        except (aiohttp.ClientError, OSError):
            return False

    async def aclose(self) -> None:
        await self._session.close()


def _encoded(body: Json, files: Files) -> aiohttp.BytesPayload | aiohttp.FormData:
    if not files:
        return aiohttp.BytesPayload(orjson.dumps(body), content_type="application/json")
    listed = [{"id": index, "filename": name} for index, (name, _) in enumerate(files)]
    form = aiohttp.FormData(quote_fields=False)
    form.add_field("payload_json", orjson.dumps(body | {"attachments": listed}).decode())
    for index, (name, content) in enumerate(files):
        form.add_field(f"files[{index}]", io.BytesIO(content), filename=name)
    return form


async def _read(response: aiohttp.ClientResponse) -> Json:
    if is_ban(response):
        raise AddressBanned
    is_json = response.content_type == "application/json"  # A proxy's error page is not.
    answer: Json = orjson.loads(await response.read()) if is_json else {}
    if not response.ok:
        raise discord.HTTPException(response, answer)
    return answer

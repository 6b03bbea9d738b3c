"""A TCP relay on 127.0.0.1 in front of PostgreSQL: to slow it, count its traffic, or cut it."""

import asyncio
import contextlib
import sys
from urllib.parse import urlsplit


class Relay:
    def __init__(self, url, delay=0.0):
        self._url = urlsplit(url)
        self.delay = delay  # Added to each round trip.
        self.bytes_sent = 0
        self.cut_after = None  # Once the bot has sent these bytes, lose the server's answer.
        self._writers = set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        port = self._server.sockets[0].getsockname()[1]
        login = self._url.netloc.rpartition("@")[0]
        self.url = self._url._replace(netloc=f"{login}@127.0.0.1:{port}").geturl()
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.drop_all()

    def drop_all(self):
        for writer in self._writers:
            writer.transport.abort()

    async def _relay(self, from_bot, to_bot):
        from_server, to_server = await asyncio.open_connection(self._url.hostname, self._url.port)
        self._writers |= {to_bot, to_server}
        doomed = False

        async def up():
            nonlocal doomed
            while data := await from_bot.read(1 << 16):
                self.bytes_sent += len(data)
                if self.cut_after and self.cut_after in data:
                    self.cut_after, doomed = None, True
                if self.delay:
                    await asyncio.sleep(self.delay)
                to_server.write(data)

        async def down():
            while (data := await from_server.read(1 << 16)) and not doomed:
                to_bot.write(data)

        async def until_closed(pump):
            with contextlib.suppress(ConnectionError):
                await pump
            to_bot.close()
            to_server.close()

        await asyncio.gather(until_closed(up()), until_closed(down()))
        self._writers -= {to_bot, to_server}


async def _serve(url, delay):
    async with Relay(url, delay) as relay:
        print(relay.url, flush=True)
        await asyncio.to_thread(sys.stdin.read)


if __name__ == "__main__":
    import uvloop

    uvloop.run(_serve(sys.argv[1], float(sys.argv[2])))

"""A TCP relay on 127.0.0.1 in front of PostgreSQL: to slow, count, cut, silence or encrypt."""

import asyncio
import contextlib
import sys
import time
from urllib.parse import urlsplit

_ASKS_FOR_TLS = bytes.fromhex("0000000804d2162f")


class Relay:
    def __init__(self, url, delay=0.0, tls=None):
        self._url = urlsplit(url)
        self.delay = delay  # Added to each round trip.
        self._last_sent = time.monotonic()
        self.cut_after = None  # Once the bot has sent these bytes, lose the server's answer.
        self.silent = False  # Connections that are made or used meanwhile never answer again.
        self.messages_sent = 0
        self.most_connections = 0
        self.encrypted = 0  # How many connections were.
        self._tls = tls  # A server's SSLContext. Clear text is then accepted too.
        self._writers = set()
        self._forgotten = set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        port = self._server.sockets[0].getsockname()[1]
        login = self._url.netloc.rpartition("@")[0]
        self.url = self._url._replace(netloc=f"{login}@127.0.0.1:{port}").geturl()
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.drop_all()

    @property
    def quiet_seconds(self):
        """How long the bot has sent nothing."""
        return time.monotonic() - self._last_sent

    def drop_all(self):
        for writer in self._writers:
            writer.transport.abort()

    def forget_all(self):
        """Silence the open connections, as a router does that has forgotten them."""
        self._forgotten |= self._writers

    async def _relay(self, from_bot, to_bot):
        from_server, to_server = await asyncio.open_connection(self._url.hostname, self._url.port)
        self._writers |= {to_bot, to_server}
        self.most_connections = max(self.most_connections, len(self._writers) // 2)
        doomed, answers = False, to_bot.transport

        async def up():
            nonlocal doomed, answers
            while data := await from_bot.read(1 << 16):
                self._last_sent = time.monotonic()
                self.messages_sent += 1
                if self.silent:
                    self._forgotten.add(to_bot)
                if to_bot in self._forgotten:
                    continue
                if self._tls and data == _ASKS_FOR_TLS:
                    to_bot.write(b"S")
                    answers = await asyncio.get_running_loop().start_tls(
                        answers, answers.get_protocol(), self._tls, server_side=True
                    )
                    if answers is None:  # The bot refused the certificate.
                        return
                    self.encrypted += 1
                    continue
                if self.cut_after and self.cut_after in data:
                    self.cut_after, doomed = None, True
                if self.delay:
                    await asyncio.sleep(self.delay)
                to_server.write(data)

        async def down():
            while (data := await from_server.read(1 << 16)) and not doomed:
                if to_bot not in self._forgotten:
                    answers.write(data)

        async def until_closed(pump):
            with contextlib.suppress(OSError):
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

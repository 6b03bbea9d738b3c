"""The bot, on a platform that hangs in closing: in a `task`, the `loop` or a `thread`."""

import asyncio
import sys
import threading
import time

from bot import cli, frontends, running


class Hanging:
    connected = True

    def __init__(self, hang):
        self.hang = hang

    async def serve(self, casino):
        try:
            print("serving", flush=True)
            await asyncio.Event().wait()
        finally:
            if self.hang == "task":
                await asyncio.Event().wait()
            elif self.hang == "loop":
                time.sleep(60)
            else:
                threading.Thread(target=time.sleep, args=[60]).start()


if __name__ == "__main__":
    platform = Hanging(sys.argv.pop())
    frontends.platform = lambda name, settings: platform
    running.STOP_SECONDS = 0.5
    sys.exit(cli.main())

"""Read a message as a player would."""

import asyncio
import json
import re
import shlex
from decimal import Decimal

from tests.support.command_line import twentyone


def number_after(label, text):
    match = re.search(rf"{label}[* ]+([-+]?[\d,]*\d(\.\d+)?)", text)
    assert match, f"no {label!r} in {text!r}"
    return Decimal(match[1].replace(",", ""))


def replayed(receipt):
    """What the receipt's own command line prints."""
    line = re.search(r"twentyone replay [^\n<]*", receipt)[0]
    done = twentyone(*shlex.split(line)[1:], "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


async def eventually(check, seconds=30):
    """Wait until `check()`, which may be async, gives something true, and return that."""
    pause = 0.01
    async with asyncio.timeout(seconds):
        while True:
            result = check()
            if result := await result if asyncio.iscoroutine(result) else result:
                return result
            await asyncio.sleep(pause := min(pause * 1.5, 0.1))

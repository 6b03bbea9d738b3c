"""A port for a server that a test starts, and what the bot's health check says on one."""

import socket

import aiohttp


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


async def health(port):
    """The status and the report, or None while nothing listens."""
    try:
        async with aiohttp.request("GET", f"http://127.0.0.1:{port}/health") as response:
            return response.status, await response.json()
    except aiohttp.ClientError:
        return None

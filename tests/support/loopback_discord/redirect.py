"""Runs inside the bot's process: point discord.py at the loopback port, then run the bot.

Usage: python redirect.py PORT[,OTHER_PORT...] (-m MODULE | SCRIPT) [ARG ...]
"""

import os
import runpy
import socket
import sys
from collections.abc import Callable
from typing import Any

HOST = "127.0.0.1"


def redirect(port: int) -> None:
    """Replace discord.py's addresses, and raise unless it now builds URLs from ours."""
    import yarl
    from discord import asset, gateway, http
    from discord.webhook import async_, sync

    origin = f"{HOST}:{port}"
    gateway_url = yarl.URL(f"ws://{origin}/")
    for owner, name, value in (
        (http.Route, "BASE", f"http://{origin}/api/v10"),
        (asset.Asset, "BASE", f"http://{origin}/cdn"),
        (gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway_url),
    ):
        getattr(owner, name)  # Raises if this version keeps the address somewhere else.
        setattr(owner, name, value)
    for module in (http, async_, sync):
        if vars(module)["Route"]("GET", "/x").url != f"http://{origin}/api/v10/x":
            raise RuntimeError(f"{module.__name__} ignores the new address")
    if "DEFAULT_GATEWAY" not in gateway.DiscordWebSocket.from_client.__code__.co_names:
        raise RuntimeError("the gateway ignores the new address")


def fence(ports: list[int]) -> None:
    """Make Python's sockets refuse every destination but these loopback ports."""
    destinations = [(HOST, port) for port in ports]

    def guard(owner: object, name: str, allowed: Callable[..., bool]) -> None:
        original = getattr(owner, name)

        def guarded(*args: Any, **kwargs: Any) -> Any:
            if not allowed(*args, **kwargs):
                raise PermissionError(f"loopback_discord blocked socket {name}")
            return original(*args, **kwargs)

        setattr(owner, name, guarded)

    for name in ("connect", "connect_ex", "sendto"):
        guard(socket.socket, name, lambda *args: args[-1] in destinations)
    for name in ("getaddrinfo", "gethostbyname", "gethostbyname_ex"):
        guard(socket, name, lambda host, *_, **__: host in (HOST, HOST.encode()))


def main() -> None:
    ports, target = [int(port) for port in sys.argv[1].split(",")], sys.argv[2:]
    if sys.path[0] == os.path.dirname(os.path.realpath(__file__)):
        del sys.path[0]
    is_module = target[0] == "-m"
    sys.path.insert(0, os.getcwd() if is_module else os.path.dirname(os.path.abspath(target[0])))
    try:
        fence(ports)
        redirect(ports[0])
    except Exception as error:
        raise SystemExit(f"refusing to start the bot: redirection failed: {error!r}") from error
    sys.argv = target[1:] if is_module else target
    if is_module:
        runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
    else:
        runpy.run_path(sys.argv[0], run_name="__main__")


if __name__ == "__main__":
    main()

"""`twentyone copy FROM TO`: a backup, a restore, or a move between SQLite and PostgreSQL."""

import argparse
import asyncio

from rich.console import Console
from rich.progress import Progress

from bot import store
from bot.store import copying
from bot.store.address import Address, read_address


def run(args: argparse.Namespace) -> None:
    source, target = read_address(args.source, "FROM"), read_address(args.target, "TO")
    print(f"Copied {asyncio.run(_copy(source, target)):,} rows from {source} to {target}.")


async def _copy(source: Address, target: Address) -> int:
    async with store.connect(source, "read") as origin, origin.reading() as reader:
        await copying.check_source(reader)
        rows = await copying.count_rows(reader)
        async with store.connect(target, "fill") as destination, destination.writing() as writer:
            console = Console(stderr=True)
            with Progress(console=console, disable=not console.is_terminal) as progress:
                bar = progress.add_task("Copying", total=rows)
                await copying.copy(reader, writer, lambda done: progress.advance(bar, done))
    return rows

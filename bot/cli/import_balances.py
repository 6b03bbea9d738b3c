"""`twentyone import FILE`: preview a file of balances, and with --yes set them."""

import argparse
import asyncio
import json
import os
import secrets
import sys
import tempfile
import time
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

import filelock

from bot import settings, store
from bot.casino import balance_files, presence
from bot.casino.importing import applying, preview
from bot.casino.importing.preview import Plan
from bot.casino.runner import Runner
from bot.errors import UsageError
from bot.screens import markup
from bot.screens.balance_files import ONE_PAGE
from bot.screens.language import ENGLISH
from bot.screens.notice import Refusal
from bot.store import communities, imports, schema
from bot.store.address import Address
from bot.store.people import PersonKey
from bot.store.records import DAY_SECONDS, Community, Job
from bot.store.records.imports import Import
from bot.store.unit_of_work import UnitOfWork
from bot.workers.jobs import take_step
from engine.people import TENTHS


def run(args: argparse.Namespace) -> None:
    try:
        asyncio.run(_run(args))
    except Refusal as refusal:
        raise UsageError(_plain([refusal.message(**refusal.facts)])) from None
    except UsageError as error:
        if isinstance(error.__context__, filelock.Timeout):
            raise UsageError(
                "The bot is running, and only one program can use its SQLite database at a time. "
                "Stop the bot first, or send the file with /house import. Nothing was changed."
            ) from None
        raise


async def _run(args: argparse.Namespace) -> None:
    platform, chat = ("discord", args.discord) if args.discord else ("telegram", args.telegram)
    data, address = _read(Path(args.file)), settings.load().database
    away = await _out_of_reach(address, platform, chat)
    plan = preview.make_plan(data, platform, chat, ENGLISH, away)
    if args.yes and plan.players:
        plan, report = await _carry_out(address, platform, chat, plan)
    else:
        advice = f" Add --yes to import into {address}." if plan.players else ""
        report = f"Nothing was changed.{advice}"
    if args.json:
        print(_as_json(plan))
        if plan.file.pages > 1:
            print(ONE_PAGE(pages=plan.file.pages), file=sys.stderr)
        if args.yes:
            print(report, file=sys.stderr)
    else:
        print(_plain(plan.preview().lines()), report, sep="\n\n")


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(balance_files.MOST_BYTES + 1)
    except OSError as error:
        raise UsageError(f"{path} cannot be read: {error.strerror}.") from None
    balance_files.check_size(len(data))
    return data


async def _out_of_reach(address: Address, platform: str, chat: int) -> imports.OutOfReach:
    if isinstance(address, Path) and not address.exists():
        return imports.OutOfReach()
    async with store.connect(address, "read") as database, database.reading() as connection:
        return await imports.out_of_reach(connection, platform, chat, int(time.time()))


async def _carry_out(address: Address, platform: str, chat: int, plan: Plan) -> tuple[Plan, str]:
    """The plan as it turned out, and a report."""
    if not os.access(".", os.W_OK):
        raise UsageError(
            "The replaced balances are written to the working folder, which is not writable. "
            "Run this from another. Nothing was changed."
        )
    async with store.connect(address) as database:
        async with database.reading() as connection:
            runner = Runner(database, PersonKey(await schema.hash_key(connection)))
        community = await runner.transact(partial(_community, platform=platform, chat=chat))
        # One that was interrupted is finished first. If it is of this file, it is not done again.
        running = await runner.transact(partial(imports.running, community=community.id))
        if running and running.digest != plan.digest:
            earlier = await _report(runner, await _finish(runner, running))
            print(f"An earlier import was finished first. {earlier}", file=sys.stderr)
            running = None
        if running is None:
            running = await preview.stage(runner, community, plan)
            begin = partial(applying.begin, number=running.number, admin=None)
            await runner.in_community(community.id, begin)
        finished = await _finish(runner, running)
        async with database.reading() as connection:
            done = {
                user
                async for rows in imports.replaced(connection, finished)
                for user, _, tenths in rows
                if tenths is not None
            }
        left_out = [row for row in plan.file.rows if row.user_id not in done]
        return replace(plan, left_out=left_out), await _report(runner, finished)


async def _community(db: UnitOfWork, platform: str, chat: int) -> Community:
    if (community := await communities.at(db, platform, chat)) is None:
        number = 1 + secrets.randbits(47)
        db.add(community := Community(id=number, platform=platform, chat=chat, direct=False))
        presence.note_use(community, bot=0, today=int(time.time()) // DAY_SECONDS)
    if community.direct:
        raise UsageError(f"{chat} is a person's id, not a server's.")
    return community


async def _finish(runner: Runner, running: Import) -> Import:
    """A bot that shares the database may take some of the steps."""
    key = (running.community, applying.JOB, running.number)
    while await runner.transact(lambda db: db.get(Job, *key)):
        if not await runner.in_community(running.community, partial(take_step, key=key)):
            await asyncio.sleep(0.1)
    finished = await runner.transact(lambda db: db.get(Import, running.community, running.number))
    if finished is None:
        raise UsageError("The community was erased during the import.")
    return finished


async def _report(runner: Runner, finished: Import) -> str:
    prefix = time.strftime("replaced-balances-%Y%m%d-%H%M%S-")
    try:
        with tempfile.NamedTemporaryFile(
            prefix=prefix, suffix=".csv", dir=".", delete=False
        ) as file:
            result = await applying.write_result(runner, finished, file.file)
    except OSError as error:
        raise UsageError(
            f"The import is done, but the replaced balances could not be saved: {error.strerror}. "
            "/house import without a file sends them."
        ) from None
    undo = f"The replaced balances are in {file.name}\nImport that file to undo this."
    return _plain(result.lines()) + "\n" + undo


def _as_json(plan: Plan) -> str:
    whole, tenths = divmod(plan.tenths, TENTHS)
    skipped = [{"where": f"{row.where}", "why": row.why(**row.facts)} for row in plan.skipped()]
    chips = plan.tenths / TENTHS if tenths else whole
    return json.dumps({"players": plan.players, "chips": chips, "skipped": skipped})


def _plain(lines: Iterable[str]) -> str:
    return "\n".join("".join(piece for _, piece in markup.spans(line)) for line in lines)

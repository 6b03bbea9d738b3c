"""What every part shares: the command line's options, new databases, and printing a table."""

from argparse import Namespace
from contextlib import asynccontextmanager
from tempfile import TemporaryDirectory

from tests.support.command_line import ROOT
from tests.support.databases import POSTGRES, audited, empty_postgres

options = Namespace(quick=False, against=None)
THIS = "this checkout"
DATABASES = ("SQLite", "PostgreSQL") if POSTGRES else ("SQLite",)


def sized(full, *, quick):
    return quick if options.quick else full


def checkouts():
    """The folder of each, by the name that it has in a table."""
    other = {str(options.against): options.against.resolve()} if options.against else {}
    return {THIS: ROOT} | other


@asynccontextmanager
async def new_database(kind):
    """On leaving, checks that the chips add up."""
    async with empty_postgres() if kind == "PostgreSQL" else _empty_sqlite() as url:
        yield url
        problems = (await audited(url)).examples
        assert not problems, problems


@asynccontextmanager
async def _empty_sqlite():
    with TemporaryDirectory() as folder:
        yield f"sqlite:///{folder}/chips.db"


def print_table(header, rows):
    print()
    for row in (header, ["---"] * len(header), *rows):
        print(f"| {' | '.join(map(str, row))} |")
    print(flush=True)

"""The `twentyone` command. Each subcommand is a module with `run(args)`, imported when called."""

import importlib
import os
import sys

from bot.cli.arguments import parser
from bot.errors import UsageError
from engine import RuleError


def main() -> int:
    try:
        args = parser().parse_args()
        name = "version" if args.version else args.command or "serve"
        module = "import_balances" if name == "import" else name  # `import` is Python's own word.
        status: int | None = importlib.import_module(f"bot.cli.{module}").run(args)
        sys.stdout.flush()
    except (UsageError, RuleError) as error:
        print(f"twentyone: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has gone, as after `| head`. Python would complain again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    else:
        return status or 0
    return 0

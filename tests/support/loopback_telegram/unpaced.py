"""Run a module with the bot's pacing lifted: python -m ...unpaced MODULE [ARG ...]"""

import runpy
import sys

from bot.frontends.telegram.rate_limit import LIMITS

if __name__ == "__main__":
    LIMITS.update(dict.fromkeys(LIMITS, (1, 0.0)))
    del sys.argv[0]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)

"""Run `twentyone` as a person would, with none of the developer's own settings."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
COMMAND = [sys.executable, "-m", "bot"]


def bare_environment(**extra):
    kept = {name: os.environ[name] for name in ("PATH", "HOME", "SYSTEMROOT") if name in os.environ}
    return kept | {"PYTHONPATH": str(ROOT), "LANG": "C.UTF-8"} | extra


def twentyone(*args, cwd=None, env=None, input=""):
    with tempfile.TemporaryDirectory() as empty:
        return subprocess.run(
            [*COMMAND, *map(str, args)],
            cwd=cwd or empty,
            env=bare_environment(**env or {}),
            input=input,
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )

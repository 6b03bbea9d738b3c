"""A file for each thing that people do. Every one is read, so a new file needs no listing."""

import importlib
import pkgutil

from bot.casino.registry import COMMANDS

# Menus list commands in the order that they are declared, so these come first.
for _name in ("play", "tables", "wallet", "help"):
    importlib.import_module(f"{__name__}.{_name}")
for _module in pkgutil.walk_packages(__path__, f"{__name__}."):
    importlib.import_module(_module.name)

__all__ = ["COMMANDS"]

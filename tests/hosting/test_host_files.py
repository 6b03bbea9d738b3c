"""The files that hosts read, and the hosting pages, name commands and settings that exist."""

import importlib
import json
import os
import re
import shlex
import tomllib
from pathlib import Path

import pytest

from bot import environment, settings
from bot.cli.arguments import parser
from bot.errors import UsageError
from tests.support.command_line import ROOT

# A value that no setting can have. Its being refused shows that the name is read.
NONSENSE = "no such://value"


def text(name):
    return (ROOT / name).read_text(encoding="utf-8")


def found(pattern, name):
    matches = re.findall(pattern, text(name), re.MULTILINE)
    assert matches, f"{name} has no {pattern}"
    return matches


def hosting_pages():
    return [page.relative_to(ROOT) for page in ROOT.glob("docs/**/hosting*.md")]


def arguments_of(command):
    """What follows the program, which must be this project's."""
    words = shlex.split(command)
    if words[:3] == ["python", "-m", "bot"]:
        return words[3:]
    scripts = tomllib.loads(text("pyproject.toml"))["project"]["scripts"]
    module, function = scripts[Path(words[0]).name].split(":")
    assert callable(getattr(importlib.import_module(module), function))
    return words[1:]


def test_each_host_starts_the_bot():
    commands = [
        *found(r"^worker: (.+)", "Procfile"),
        *found(r"startCommand: (.+)", "render.yaml"),
        *found(r"^ExecStart=(.+)", "deploy/twentyone.service"),
        *(shlex.join(json.loads(words)) for words in found(r"^ENTRYPOINT (.+)", "Dockerfile")),
    ]
    assert [arguments_of(command) for command in commands] == [[]] * 4
    assert list(json.loads(text("app.json"))["formation"]) == found(r"^(\w+):", "Procfile")


def test_the_hosting_pages_commands_are_understood():
    pages = "\n".join(map(text, hosting_pages()))
    commands = re.findall(r"(?:^ *|`|/bin/)(twentyone [a-z][^`&\n]*)", pages, re.MULTILINE)
    asked = {parser().parse_args(arguments_of(command)).command for command in commands}
    assert asked >= {"check", "copy"}


def test_the_builds_use_files_that_are_there():
    copied = {name for line in found(r"^COPY (.+) \S+$", "Dockerfile") for name in line.split()}
    assert copied == set(found(r"^!(.+)", ".dockerignore"))
    required = {*found(r"-r (\S+)", "Dockerfile"), *found(r"-r (\S+)", "render.yaml")}
    assert required <= copied and all((ROOT / name).exists() for name in copied)
    assert found(r"^FROM python:([\d.]+)", "Dockerfile") == text(".python-version").split()


def test_every_setting_that_is_named_is_read(tmp_path, monkeypatch):
    example = set(found(r"^(\w+)=", ".env.example"))
    for_hosts = {*json.loads(text("app.json"))["env"], *found(r"key: (\w+)", "render.yaml")}
    assert {*for_hosts, *environment.TOKEN_NAMES} <= example
    pages = "\n".join(map(text, hosting_pages()))
    assert [name for name in example if f"`{name}`" not in pages] == []

    monkeypatch.chdir(tmp_path)
    for name in sorted(example):
        with monkeypatch.context() as patch, pytest.raises(UsageError, match=name):
            patch.setattr(os, "environ", {name: NONSENSE})
            settings.load()
    with monkeypatch.context() as patch, pytest.raises(UsageError, match="A container"):
        patch.setattr(os, "environ", dict(found(r"^ENV (\w+)=(\S+)", "Dockerfile")))
        settings.load()

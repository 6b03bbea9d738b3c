"""Settings, from the environment and then from .env in the working folder."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from bot.environment import ENV_FILE, TOKEN_NAMES, Environment, mistaken_for
from bot.errors import UsageError
from bot.store.address import Address, PostgresAddress, read_address

_DEFAULT_DATABASE = "twentyone.db"
# A variable that only such a host sets, the host, and where it would mount a disk that lasts.
_FORGETFUL_HOSTS = {
    "DYNO": ("Heroku", None),
    "RENDER": ("Render", "/var/data"),
    "RAILWAY_PROJECT_ID": ("Railway", None),
    "RAILWAY_ENVIRONMENT": ("Railway", None),
    "RAILWAY_ENVIRONMENT_NAME": ("Railway", None),
    "TWENTYONE_IN_CONTAINER": ("A container", "/data"),  # Set by the Dockerfile.
}


@dataclass(frozen=True)
class Settings:
    discord_token: str | None = field(repr=False)
    telegram_token: str | None = field(repr=False)
    telegram_api_url: str | None
    database: Address
    port: int | None
    shard_count: int | None
    shard_ids: list[int] | None
    environment: Environment = field(default_factory=Environment)

    @property
    def platforms(self) -> list[str]:
        tokens = {"discord": self.discord_token, "telegram": self.telegram_token}
        return [platform for platform, token in tokens.items() if token]

    @property
    def secrets(self) -> list[str]:
        passwords = self.database.passwords if isinstance(self.database, PostgresAddress) else ()
        return [text for text in (self.discord_token, self.telegram_token, *passwords) if text]

    def rejected(self, name: str) -> str:
        """Sentences to follow a platform's refusal of the token `name`, such as DISCORD_TOKEN."""
        token = self.discord_token if name == "DISCORD_TOKEN" else self.telegram_token
        if name in self.environment.values:
            source = f"{name} was read from {self.environment.where(name)}."
        else:
            source = f"{name} was pasted when the bot asked for it."
        hints = [*mistaken_for(name, token or ""), *self.environment.near_misses(name)]
        return " ".join([source, *hints])

    @property
    def near_misses(self) -> list[str]:
        return [miss for name in TOKEN_NAMES for miss in self.environment.near_misses(name)]

    def require_token(self) -> None:
        if not self.platforms:
            missing = (
                "DISCORD_TOKEN is not set. Put it (or TELEGRAM_TOKEN) in the environment, "
                f"or in the file {ENV_FILE.absolute()}."
            )
            raise UsageError(" ".join([missing, *self.near_misses]))


def load() -> Settings:
    environment = Environment.read()
    values = environment.values
    shard_count = _number(values, "SHARD_COUNT", 100_000)
    return Settings(
        discord_token=checked_token("DISCORD_TOKEN", values.get("DISCORD_TOKEN")),
        telegram_token=checked_token("TELEGRAM_TOKEN", values.get("TELEGRAM_TOKEN")),
        telegram_api_url=_api_url(values.get("TELEGRAM_API_URL")),
        database=_database(values),
        port=_number(values, "PORT", 65_535),
        shard_count=shard_count,
        shard_ids=_shard_ids(values.get("SHARD_IDS"), shard_count),
        environment=environment,
    )


def checked_token(name: str, text: str | None) -> str | None:
    if text is None:
        return None
    token = text.strip("'\"“”‘’<> ").removeprefix("Bot ")
    if not re.fullmatch(r"[\w.:-]+", token, re.ASCII):
        raise UsageError(f"{name} holds a space or a character that no token has. Copy it again.")
    return token


def _number(values: Mapping[str, str], name: str, most: int) -> int | None:
    if name not in values:
        return None
    if not (re.fullmatch(r"[0-9]{1,6}", values[name]) and 1 <= int(values[name]) <= most):
        raise UsageError(f"{name} must be a whole number from 1 to {most}.")
    return int(values[name])


def _shard_ids(text: str | None, count: int | None) -> list[int] | None:
    if text is None:
        return None
    if count is None:
        raise UsageError("SHARD_IDS needs SHARD_COUNT, the number of shards in all processes.")
    ids = text.strip("[]").replace(",", " ").split()
    if not ids or not all(re.fullmatch(r"[0-9]{1,6}", one) and int(one) < count for one in ids):
        raise UsageError(f"SHARD_IDS must be numbers from 0 to {count - 1}, as in 0,1.")
    return sorted(set(map(int, ids)))


def _api_url(text: str | None) -> str | None:
    if text and not re.fullmatch(r"https?://[^\s/]+(/\S*)?", text):
        raise UsageError("TELEGRAM_API_URL must look like http://127.0.0.1:8081.")
    return text and text.rstrip("/").removesuffix("/bot")


def _database(values: Mapping[str, str]) -> Address:
    volume = values.get("RAILWAY_VOLUME_MOUNT_PATH")
    if "DATABASE_URL" in values:
        address = read_address(values["DATABASE_URL"])
    else:
        address = Path(volume or "", _DEFAULT_DATABASE)
    variable = next((name for name in _FORGETFUL_HOSTS if name in values), None)
    if variable is None or isinstance(address, PostgresAddress):
        return address
    host, disk = _FORGETFUL_HOSTS[variable]
    lasting = volume or (disk if disk and os.path.ismount(disk) else None)
    if lasting and Path(lasting).resolve() in address.resolve().parents:
        if volume and os.path.isdir(volume) and not os.access(volume, os.W_OK):
            raise UsageError(f"The bot may not write to {volume}. Set RAILWAY_RUN_UID=0.")
        return address
    or_disk = f", or to an SQLite file on a volume at {volume or disk}" if volume or disk else ""
    raise UsageError(
        f"{host} wipes its disk, and the SQLite database would go with it. "
        f"Set DATABASE_URL to a PostgreSQL database{or_disk}."
    )

import os
from dataclasses import replace
from pathlib import Path

import pytest

from bot import settings
from bot.errors import UsageError
from bot.store.address import read_address
from tests.support.command_line import ROOT, twentyone


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def load(env_file=b"", **environment):
        Path(".env").write_bytes(env_file)
        with monkeypatch.context() as patch:
            patch.setattr(os, "environ", environment)
            return settings.load()

    return load


@pytest.mark.parametrize(
    "saved",
    [
        b"DISCORD_TOKEN=a.b-c\nPORT=80",
        b"\xef\xbb\xbfDISCORD_TOKEN=a.b-c\r\nPORT=80\r\n",
        b"export DISCORD_TOKEN=\"a.b-c\"\nexport PORT='80'\n",
        b"# the bot\n\n  DISCORD_TOKEN = a.b-c   # secret\nport = 80 \n",
        "DISCORD_TOKEN=“a.b-c”\nPORT=80\nDATABASE_URL=\n".encode(),
        b"DISCORD_TOKEN=Bot a.b-c\nPORT=80",
        b'KEY="a \\" key\nof two lines"\nDISCORD_TOKEN=a.b-c\n# it\'s="\nPORT=80',
    ],
)
def test_an_env_file_as_people_save_it(load, saved):
    loaded = load(saved)
    assert (loaded.discord_token, loaded.port) == ("a.b-c", 80)
    assert loaded.database == Path("twentyone.db")


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        ("DISCORD_TOKEN=hunter2".encode("utf-16"), "UTF-8"),
        ("DISCORD_TOKEN=hunter2".encode("utf-16-le"), "UTF-8"),
        (b"PORT=80\n\nDISCORD_TOKEN: hunter2", "Line 3"),
        (b'DISCORD_TOKEN="hunter2', "Line 1"),
        (b"hunter2", "Line 1"),
        (b"KEY='two\nlines'\nDISCORD_TOKEN hunter2\nPORT=80", "Line 3"),
        (b"DISCORD_TOKEN=hunter2 oops", "DISCORD_TOKEN"),
        (b"PORT=http", "PORT"),
        (b"SHARD_IDS=0", "SHARD_COUNT"),
        (b"SHARD_COUNT=2\nSHARD_IDS=0,2", "0 to 1"),
        (b"DATABASE_URL=mysql://me:hunter2@db/x", "DATABASE_URL"),
        (b"DATABASE_URL=postgres://me:hunter2@db:port/x", "port"),
        (b"DATABASE_URL=sqlite:///:memory:", "DATABASE_URL"),
        (b"DATABASE_URL=sqlite:///a.db?timeout=5", "no options"),
        (rb'DATABASE_URL="sqlite:///C:\bot\twentyone.db"', "backslash"),
        (b"TELEGRAM_API_URL=localhost:8081", "TELEGRAM_API_URL"),
    ],
)
def test_a_bad_setting_is_named_and_never_quoted(load, saved, cause, caplog):
    with pytest.raises(UsageError, match=cause) as error:
        load(saved)
    assert "hunter2" not in str(error.value) and not caplog.records


def test_a_dollar_sign_is_only_text(load):
    assert load(b"A=x\nDATABASE_URL=sqlite:///${A}$A.db").database == Path("${A}$A.db")


def test_a_rejected_token_is_traced_to_where_it_was_read(load, tmp_path):
    saved = load(b"DISCORD_TOKEN=hunter2").rejected("DISCORD_TOKEN")
    assert saved == f"DISCORD_TOKEN was read from {tmp_path / '.env'}."
    both = load(b"DISCORD_TOKEN=hunter2", DISCORD_TOKEN="hunter2").rejected("DISCORD_TOKEN")
    assert both == "DISCORD_TOKEN was read from the environment."
    pasted = replace(load(), discord_token="s" * 32).rejected("DISCORD_TOKEN")
    assert "pasted" in pasted and "Client Secret" in pasted


@pytest.mark.parametrize(
    ("name", "token", "saved", "hint"),
    [
        ("DISCORD_TOKEN", "hunter2", "DISCORD_TOKEN=hunter2-new", "hides a different"),
        ("DISCORD_TOKEN", "hunter2", "BOT_TOKEN=hunter2-new", "BOT_TOKEN is set in"),
        ("DISCORD_TOKEN", "123:hunter2", "", "belongs in TELEGRAM_TOKEN"),
        ("DISCORD_TOKEN", "1" * 19, "", "Application ID"),
        ("DISCORD_TOKEN", "ab" * 32, "", "Public Key"),
        ("TELEGRAM_TOKEN", ".".join(["hunter2" * 4] * 3), "", "belongs in DISCORD_TOKEN"),
        ("TELEGRAM_TOKEN", "hunter2" * 5, "", "after the colon"),
    ],
)
def test_a_rejected_tokens_near_miss_is_named_and_never_quoted(load, name, token, saved, hint):
    advice = load(saved.encode(), **{name: token}).rejected(name)
    assert hint in advice and token not in advice and "hunter2" not in advice


@pytest.mark.parametrize(
    ("file", "saved", "hint"),
    [
        (".env.txt", "DISCORD_TOKEN=hunter2", ".env.txt holds a DISCORD_TOKEN"),
        (".env.example", "TELEGRAM_TOKEN=1:hunter2", ".env.example holds a TELEGRAM_TOKEN"),
        (".env", "token=hunter2", "must be DISCORD_TOKEN"),
        (".env", "BOT_TOKEN=1:hunter2", "must be TELEGRAM_TOKEN"),
        (".env", "TELEGRAM_BOT_TOKEN=hunter2", "must be TELEGRAM_TOKEN"),
    ],
)
def test_a_missing_tokens_near_miss_is_named_and_never_quoted(load, file, saved, hint):
    Path(file).write_text(saved)
    with pytest.raises(UsageError, match=hint) as error:
        load(saved.encode() if file == ".env" else b"").require_token()
    assert "hunter2" not in str(error.value)


def test_other_programs_tokens_and_folders_are_no_near_miss(load):
    Path("env").mkdir()
    Path(".env.example").write_bytes((ROOT / ".env.example").read_bytes())
    assert load(GITHUB_TOKEN="hunter2").near_misses == []


def test_the_environment_wins_and_the_example_loads(load):
    assert load(b"PORT=80", PORT="81").port == 81
    assert load((ROOT / ".env.example").read_bytes()).platforms == []


@pytest.mark.parametrize(
    ("pasted", "url"),
    [
        (
            "psql 'postgresql://me:pw@ep-pooler.example/db?sslmode=require&channel_binding=require'",
            "postgresql://me:pw@ep-pooler.example/db?sslmode=require",
        ),
        (
            "postgres://me.ref:p@ss#w/d@pool.example:6543/db?pgbouncer=true",
            "postgresql://me.ref:p%40ss%23w%2Fd@pool.example:6543/db?",
        ),
        (
            "postgres://db.example/db?user=me&password=a@b",
            "postgresql://db.example/db?user=me&password=a%40b",
        ),
        ("postgres://me:a?b=c@db.example/db", "postgresql://me:a%3Fb%3Dc@db.example/db?"),
        ("postgresql+asyncpg://me:a%40b@db.example/db", "postgresql://me:a%40b@db.example/db?"),
    ],
)
def test_a_providers_url_as_it_is_pasted(pasted, url):
    assert read_address(pasted).url == url


@pytest.mark.parametrize("host", ["DYNO", "RENDER", "RAILWAY_PROJECT_ID", "TWENTYONE_IN_CONTAINER"])
def test_sqlite_is_refused_on_a_disk_that_is_wiped(load, host):
    with pytest.raises(UsageError, match="Set DATABASE_URL"):
        load(**{host: "1"})
    assert load(DATABASE_URL="postgres://db.example/x", **{host: "1"})


def test_on_railway_sqlite_goes_on_the_volume(load):
    railway = {"RAILWAY_PROJECT_ID": "1", "RAILWAY_VOLUME_MOUNT_PATH": "/data"}
    assert load(**railway).database == Path("/data/twentyone.db")
    with pytest.raises(UsageError):
        load(DATABASE_URL="sqlite:///elsewhere.db", **railway)


def test_a_railway_volume_that_only_root_can_write_is_explained(load, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # The tests may be running as root.
    with pytest.raises(UsageError, match="RAILWAY_RUN_UID=0"):
        load(RAILWAY_PROJECT_ID="1", RAILWAY_VOLUME_MOUNT_PATH=str(tmp_path))


@pytest.mark.parametrize("before", [[], ["check"], ["copy", "psql", "a"]])
@pytest.mark.parametrize("secret", ["postgres://me:a hunter2@db/x", "hunter2." * 8])
def test_a_secret_typed_in_the_wrong_place_is_not_repeated(before, secret):
    done = twentyone(*before, secret)
    assert done.returncode == 2 and "--help" in done.stderr and "hunter2" not in done.stderr


def test_the_version_is_the_changelogs():
    number = twentyone("--version").stdout.split()[1]
    assert f"## {number}" in (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")

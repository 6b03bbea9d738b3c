import json
import random
import tracemalloc
from contextlib import suppress
from pathlib import Path

import pytest

from bot.casino.balance_files import MOST_BYTES, MOST_ROWS, read
from bot.screens import balance_files as say
from bot.screens.language import ENGLISH
from bot.screens.notice import Refusal

SAMPLES = Path(__file__).parent / "samples"
SERVER, GROUP = 800000000000000000, -1001234567890
ANN, BOB, CY, DI = range(700000000000000101, 700000000000000105)


def opened(content, chat=SERVER, language=ENGLISH):
    """In text, @A and @B stand for Ann's and Bob's ids."""
    if isinstance(content, str):
        content = content.replace("@A", str(ANN)).replace("@B", str(BOB)).encode()
    return read(content, chat, language)


def sample(name):
    return (SAMPLES / name).read_bytes()


def chips(file):
    return {row.user_id: row.tenths / 10 for row in file.rows}


def skipped(file):
    return [(f"{row.where}", row.why) for row in file.skipped]


def refusal(content, chat=SERVER):
    with pytest.raises(Refusal) as raised:
        opened(content, chat)
    return raised.value.message, raised.value.message(**raised.value.facts)


def test_the_samples():
    assert chips(opened(sample("plain.csv"))) == {ANN: 1200, BOB: 37.5, CY: 0}
    sheet = opened(sample("spreadsheet.csv"))
    assert [(row.user_id, row.tenths, row.name, f"{row.where}") for row in sheet.rows] == [
        (ANN, 12000, "Ann", "line 4"),
        (BOB, 375, "Böb", "line 5"),
        (CY, 0, "Cy", "line 7"),
    ]
    assert (len(sheet.rows), sheet.total_tenths, sheet.largest(2)) == (3, 12375, sheet.rows[:2])
    assert refusal(sample("rounded_ids.csv"))[0] is say.ROUNDED_IDS

    boat = opened(sample("unbelievaboat.json"))
    assert chips(boat) == {ANN: 1200, BOB: 40} and boat.pages == 1
    assert skipped(boat) == [("entry 1", say.INFINITE), ("entry 4", say.DEBT)]
    assert [row.user_id for row in boat.skipped] == [DI, CY]
    red = opened(sample("red_bank.json"))
    assert chips(red) == {ANN: 1200, BOB: 0} and [row.name for row in red.rows] == ["Ann", "Bob"]


@pytest.mark.parametrize(
    "table",
    [
        "@A,1200\n@B,37.5",
        "Balances, December\r\n\r\n1200;@A\r\n37,5;@B\r\n",
        "id,chips\n@A,1.200E+03\n@B,3.75e1\nSaved on Monday",
        "@A|1200\r@B|37.59",
        '\ufeff"@A","1,200"\n"@B","37,5"',
        "COINS\tDiscord ID\n1,2k\t'@A\n37,5\t'@B\n",
        'sep=,\nServer,800000000000000000\n,,\nid, money,\n="@A", "$1,200.00",\n<@@B>, 37.5,\n',
        "Id,UserId,Username,CurrencyAmount\n1,@A,ann,1 200\n2,@B,bob,37.5",
        "user id;cash;bank;total\n@A;200;1.000;1.200\n@B;-2,5;40;37,5",
        "id,Wallet balance,Bank Balance\n@A,200,1000\n@B,-2.5,40",
        "id,cash,bank,total points\n@A,200,1000,7\n@B,0,37.5,7",
        "user id;cash;bank\n@A;;1’200\n@B;-2,5;40",
        "id,chips\n@A,1.200\n@B,37.5\n\ufeffid,chips\n@A,1200",
        'id,note,amount\n@A,"two\nlines",1200\n@B,"a, b",37.5',
        '[{"user_id": @A, "cash": 200, "bank": "1000"}, {"user_id": "@B", "total": 37.57}]',
    ],
)
def test_a_file_as_people_save_it(table):
    file = opened(table)
    assert chips(file) == {ANN: 1200, BOB: 37.5} and len(file.rows) == 2 and not file.skipped


def test_indian_grouping_is_not_taken_for_a_decimal_comma():
    assert chips(opened("id;chips\n@A;1,00,000\n@B;1,200")) == {ANN: 100_000, BOB: 1200}


def test_our_own_standings():
    file = opened(
        "\ufeffrank,user_id,name,chips,at_stake,rounds,wins,losses,pushes,blackjacks,net,banned\r\n"
        "1,@A,'=SUM(1);'-x,1200.5,50,3,1,1,1,0,200.5,no\r\n"
        '2,@B,"\'tis ""Bob"", 2",0,0,0,0,0,0,0,-1000,yes\r\n'
    )
    assert chips(file) == {ANN: 1200.5, BOB: 0}
    assert [row.name for row in file.rows] == ["=SUM(1);-x", '\'tis "Bob", 2']


@pytest.mark.parametrize(
    ("content", "why", "where"),
    [
        ("", say.EMPTY, ""),
        ("id,chips\n", say.EMPTY, ""),
        ("[]", say.EMPTY, ""),
        (b"PK\x03\x04\x14\0\0\0", say.NOT_TEXT, ""),
        ("hello", say.NO_COLUMNS, ""),
        ("name,balance\nAnn,5", say.NO_ID_COLUMN, ""),
        ("@A,Ann,5", say.NO_COLUMNS, ""),
        ("user_id,xp\n@A,5", say.NO_BALANCE_COLUMN, "line 1"),
        ("id,coins,balance\n@A,5,6", say.RIVAL_COLUMNS, "line 1"),
        ("id,cash,bank,balance\n@A,5,6,7", say.RIVAL_COLUMNS, "line 1"),
        ("id,balance,bank\n@A,5,6", say.RIVAL_COLUMNS, "line 1"),
        ("user_id,name,entry,time,kind,amount,chips_after\n", say.HISTORY, ""),
        ("id,chips\n@A,5\n@B,1,200", say.EXTRA_CELLS, "line 3"),
        ("id,chips,\n@A,37,5", say.EXTRA_CELLS, "line 2"),
        ("id,chips,note\n@A,37,5,", say.EXTRA_CELLS, "line 2"),
        ("id,chips,name\n@A,1,200", say.EXTRA_CELLS, "line 2"),
        ("@A,5\n@B,37,5", say.EXTRA_CELLS, "line 2"),
        ("@A,5\n7,@B", say.EITHER_WAY_ROUND, "line 2"),
        ('id,name,chips\n@A,"Ann,5\n@B,Bob",7', say.BROKEN_ROW, "line 2"),
        ("id,chips\n" + "," * 20_000, say.BROKEN_ROW, "line 2"),
        ("id,chips\n@A,5\nBob,7", say.NOT_AN_ID, "line 3"),
        ("id,chips\n1,5", say.NOT_AN_ID, "line 2"),
        ("id,chips\n9999999999999999999,5", say.NOT_AN_ID, "line 2"),
        ("@A,lots\n@B,5", say.NOT_AN_AMOUNT, "line 1"),
        ("id,chips\n@A,10³", say.NOT_AN_AMOUNT, "line 2"),
        ("id,chips\n@A,1.23E+11", say.ROUNDED_AMOUNT, "line 2"),
        ("id;chips\n@A;1,500k", say.TWO_AMOUNTS, "1,500 or 1,500,000 (line 2)"),
        ("id,chips\n@A,12.345\n@B,37.5", say.TWO_AMOUNTS, "line 2"),
        ("id;chips\n@A;1.234,5\n@B;2,125", say.TWO_AMOUNTS, "line 3"),
        ("id;chips\n@A;12,345\n@B;1.200.000", say.TWO_AMOUNTS, "line 2"),
        ("id,chips\n@A,12.000\n@B,0.500", say.TWO_AMOUNTS, "line 2"),
        ("id,chips\n@A,5\n@B,6\n@A,-7", say.TWO_BALANCES, "line 2 and line 4"),
        ("7,00E+17;5\n7,00E+17;6", say.ROUNDED_IDS, "line 1"),
        ("id,chips\n700000000000000128.0,5", say.ROUNDED_IDS, "line 2"),
        ("id,chips\n712345678901234000,5", say.ROUNDED_IDS, "line 2"),
        ("@A,1\n712345678901234000,5\n712345678901234000,6", say.ROUNDED_IDS, "line 2"),
        ('[{"user_id": 712345678901234600, "total": 5}]', say.ROUNDED_IDS, "entry 1"),
        ('[{"user_id": "@A",\n "total": 5,}]', say.BROKEN_JSON, "line 2"),
        ('[{"user_id": "@A",\n\n "tot', say.BROKEN_JSON, "line 3"),
        ('[{"user_id": "@A", "cash": 5}]', say.BAD_ENTRY, "entry 1"),
        ('[{"user_id": "@A", "total": "NaN"}]', say.BAD_ENTRY, "entry 1"),
        ('// Saved\n[{\n "user_id": "@A",\n "total": 5}]', say.BROKEN_JSON, "line 1"),
        ('{"message": "401: Unauthorized"}', say.UNKNOWN_JSON, ""),
        ('{"a":' * 5000 + "1" + "}" * 5000, say.UNKNOWN_JSON, ""),
        ('{"384734293238749": {"MEMBER": {"1": {}}}}', say.OTHER_SERVERS, ""),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_doubtful_file_is_refused_with_the_cause_and_the_place(content, why, where):
    message, text = refusal(content)
    assert message is why and where in text


def test_rows_that_cannot_be_imported_are_listed():
    cells = ["1000000000000", "-5", "(5)", "∞", "1000000000000.1", "1E+21", "9" * 99, ""]
    rows = "".join(f"{ANN + place},{cell}\n" for place, cell in enumerate(cells))
    file = opened(f"id,chips\n{rows},5\nTotal,7\n")
    assert chips(file) == {ANN: 10**12}
    reasons = [say.DEBT] * 2 + [say.INFINITE] + [say.OVERSIZED] * 3 + [say.NO_BALANCE]
    reasons += [say.NO_ID] * 2
    assert skipped(file) == [(f"line {line}", why) for line, why in enumerate(reasons, 3)]
    assert "1,000,000,000,000" in [row.why(**row.facts) for row in file.skipped][3]


def test_real_ids_may_end_in_zeros():
    assert len(opened("@A,1\n712345678901234000,5").rows) == 2
    assert len(opened("id,chips\n'712345678901234000,5").rows) == 1
    chance = random.Random(1)
    users = [chance.randrange(10**16, 13 * 10**17) & ~4095 for _ in range(3000)]
    assert len(opened("".join(f"{user},5\n" for user in users)).rows) == 3000


def test_telegram_ids_are_short_enough_to_be_balances():
    assert chips(opened("5000000,123456789\n20,987654321", GROUP)) == {
        123456789: 5000000,
        987654321: 20,
    }
    assert refusal("123456789,5000000", GROUP)[0] is say.EITHER_WAY_ROUND
    assert refusal("101,1200", GROUP)[0] is say.EITHER_WAY_ROUND


@pytest.mark.parametrize("key", ["total_pages", "totalPages"])
def test_one_page_of_several(key):
    page = {"users": json.loads(sample("unbelievaboat.json")), key: 3}
    file = opened(json.dumps(page).encode("utf-16"))
    assert file.pages == 3 and chips(file) == {ANN: 1200, BOB: 40}


def test_a_global_bank():
    bank = '{"GLOBAL": {"is_global": true}, "USER": {"@A": {"balance": 5.9}}}'
    assert chips(opened(f'{{"384734293238749": {bank}}}')) == {ANN: 5}


@pytest.mark.parametrize(
    ("name", "encoding", "code"),
    [
        ("Böb", "cp1252", "en"),
        ("Мария", "cp1251", "en"),
        ("Çağrı", "cp1254", "tr"),
        ("Böb", "utf-16", "en"),
        ("™ ЯΞD", "utf-8", "en"),
        ("꧁༒𝓐𝓷𝓷༒꧂ 😀", "utf-8", "en"),
    ],
)
def test_names_in_any_encoding(languages, name, encoding, code):
    data = f"id;name;chips\r\n{ANN};{name};1\xa0200\r\n".encode(encoding)
    (row,) = opened(data, language=languages[code]).rows
    assert (row.name, row.tenths) == (name, 12000)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1251"])
def test_names_far_down_a_long_file(encoding):
    names = ["Ann" * 10] * 2500 + ["Мария" * 6] * 2500
    rows = "".join(f"{ANN + place};{name};5\n" for place, name in enumerate(names))
    assert [row.name for row in opened(f"id;name;chips\n{rows}".encode(encoding)).rows] == names


def test_no_code_page_changes_a_figure(languages):
    for byte in range(128, 256):
        for cell in (b"2%c" % byte, b"2%c500" % byte):
            data, readings = b"id;chips\n%d;%s" % (ANN, cell), set()
            for page in ("cp1251", "cp1252", "cp1254"):
                with suppress(Refusal):
                    file = opened(data.decode(page, "replace"), language=languages["ru"])
                    readings.add(file.total_tenths)
            assert len(readings) <= 1, cell


def test_the_limits():
    assert refusal(b" " * (MOST_BYTES + 1))[0] is say.TOO_BIG
    rows = "".join(f"{ANN + row},oops\n" for row in range(MOST_ROWS + 1))
    assert refusal(f"id,chips\n{rows}")[0] is say.TOO_MANY_ROWS
    assert refusal("[" + "{}," * 300_000 + "{}]")[0] is say.TOO_MANY_ROWS


def test_rows_take_little_memory():
    data = ("id,name,chips\n" + "".join(f"{ANN + n},Ann,{n}\n" for n in range(5000))).encode()
    opened("@A,1")  # Whatever is imported on first use.
    tracemalloc.start()
    try:
        file = opened(data)
        held, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert len(file.rows) == 5000 and held < 5000 * 50

"""Sharing recompiled functions, from a TOML file to a program that runs."""

import json
import os
import subprocess
import sys

import pytest

ON = "[game]\ndeduplicate_functions = true\n"
BANKS = 13
COUNT_DOWN = "if (depth-- > 0) { a = a * 3 + 1; SELF(); }"


def function(bank, address, body, **more):
    symbol = f"func_{address:04X}" + (
        "" if bank == BANKS - 1 and address >= 0xC000 else f"_b{bank}"
    )
    text = f"void SELF(void) {{ {body} }}\n".replace("SELF", symbol)
    return {"bank": bank, "addr": address, "text": text, "symbol": symbol, **more}


GAME = [
    function(2, 0x9000, "a = 1;"),
    function(1, 0x9100, "a = 1;"),
    function(1, 0x9000, "a = 1;"),
    function(12, 0xC000, "a = 1;"),
    function(12, 0xC100, "a = 1;", pinned=True),
    function(3, 0x6000, "a = 1;"),
    function(3, 0x9000, "a = 1; /* but for this */"),
    function(4, 0x8000, COUNT_DOWN),
    function(5, 0x8800, COUNT_DOWN),
    function(6, 0x8000, "a += 5;"),
    function(6, 0x8010, "a += 5;"),
    # As substrings, these two would each hold their own symbol, and seem equal.
    function(1, 0x8123, "func_8123_b12();"),
    function(1, 0x8124, "func_8124_b12();"),
    function(0, 0x8125, "/* func_8125_b02 */"),
    function(1, 0x8125, "/* func_8125_b12 */"),
    function(12, 0x8123, "a += 7;"),
    function(12, 0x8124, "a += 9;"),
]


@pytest.fixture
def share(build, tmp_path):
    def run(settings, functions=GAME, status=0):
        listing = {"bank_count": BANKS, "prologue": "extern int a, depth;", "functions": functions}
        (tmp_path / "functions.json").write_text(json.dumps(listing))
        (tmp_path / "game.toml").write_text(settings, encoding="utf-8-sig", newline="\r\n")
        result = subprocess.run(
            [sys.executable, "-m", "sprq.share_functions", "game.toml", "functions.json"],
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": str(build / "python")},
            capture_output=True,
            text=True,
        )
        assert result.returncode == status, result.stderr
        report = tmp_path / "generated" / "game_function_groups.json"
        return result.stderr if status else report.exists() and json.loads(report.read_text())

    return run


@pytest.fixture
def results(tmp_path):
    """Compiles some C, calls each function, and returns the value that each leaves."""

    def run(code):
        calls = "".join(f'a = 2, depth = 3; {f["symbol"]}(); printf("%d ", a);' for f in GAME)
        declarations = "".join(f"void {f['symbol']}(void);" for f in GAME)
        source = f"#include <stdio.h>\nint a, depth;{declarations}\n{code}\nint main() {{{calls}}}"
        (tmp_path / "main.c").write_text(source)
        subprocess.run(["cc", "-Wall", "-Werror", "main.c", "-o", "main"], cwd=tmp_path, check=True)
        values = subprocess.check_output([tmp_path / "main"], text=True).split()
        return {f["symbol"]: int(value) for f, value in zip(GAME, values, strict=True)}

    return run


SHARED = '#include "generated/game_functions.c"\n'
UNSHARED = "".join(f["text"] for f in GAME)


def rule(table, bank, address, more=""):
    return f"[[{table}]]\nbank = {bank}\naddr = {address:#x}\n{more}\n"


def members(report):
    return sorted([member["symbol"] for member in g["members"]] for g in report["groups"])


def test_shared_code_does_what_the_unshared_does(share, results, tmp_path):
    report = share(ON)
    assert members(report) == [
        ["func_8000_b4", "func_8800_b5"],
        ["func_9000_b1", "func_9100_b1", "func_9000_b2", "func_C000"],
    ]
    hashes = [group["proof_hash"] for group in report["groups"]]
    assert hashes == sorted(hashes)
    assert (tmp_path / "generated" / "game_functions.c").read_text().count("depth--") == 1
    assert results(SHARED) == results(UNSHARED)


def test_the_report_has_the_published_form(share):
    report = share(
        ON + "[[dedup_exclude]]\naddr = 0xC000\n" + rule("dedup_exclude", 0, 5), GAME[:4]
    )
    places = [(1, "9000"), (1, "9100"), (2, "9000")]
    expected = {
        "schema_version": 1,
        "proof": "exact-generated-c-self-normalized",
        "groups": [
            {
                "representative": "func_9000_b1",
                "external_replacement": False,
                "proof_hash": "fa5fa7bfd91e3daa",
                "source_bytes": 105,
                "estimated_saved_body_bytes": 70,
                "members": [
                    {"symbol": f"func_{at}_b{bank}", "bank": bank, "addr": f"0x{at}"}
                    for bank, at in places
                ],
            }
        ],
        "exclusions": [{"bank": 12, "addr": "0xC000"}, {"bank": 0, "addr": "0x0005"}],
    }
    assert json.dumps(report) == json.dumps(expected)


def test_replacing_a_member_and_a_group(share, results):
    settings = ON + rule("replace_func", 1, 0x9000) + rule("dedup_exclude", -1, 0xC000)
    report = share(settings + rule("replace_func", 2, 0x9000, 'scope = "group"'))
    (group,) = (g for g in report["groups"] if g["external_replacement"])
    assert group["representative"] == "func_9000_b2"
    mine = "void func_9000_b1(void) { a = 50; }\nvoid func_9000_b2(void) { a = 60; }"
    changes = {"func_9000_b1": 50, "func_9000_b2": 60, "func_9100_b1": 60}
    assert results(SHARED + mine) == results(UNSHARED) | changes


def test_with_sharing_off_the_old_report_goes(share, tmp_path):
    assert share(ON)
    assert not share("")
    assert (tmp_path / "generated" / "game_functions.c").read_text().count("depth--") == 2


GROUP = 'scope = "group"'


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        (ON + rule("replace_func", 1, 0x9000, 'scope = "all"'), "replace_func[0]: "),
        (rule("replace_func", 1, 0x9000, GROUP), "deduplicate_functions is off"),
        (ON + rule("replace_func", 6, 0x8000, GROUP), "shared with no other bank"),
        (ON + rule("replace_func", 7, 0x8000, GROUP), "no such function"),
        (
            ON + rule("replace_func", 1, 0x9000, GROUP) + rule("replace_func", 2, 0x9000, GROUP),
            "both replace one group",
        ),
        (ON + "[[replace_func]]\nbank = 1", "addr is missing"),
        (ON + '[[dedup_exclude]]\naddr = "0x9000"', "dedup_exclude[0]: addr is a string"),
        (ON + "[[replace_func]", "game.toml: "),
    ],
    ids=range(8),
)
def test_faulty_settings_are_explained_and_write_nothing(settings, words, share, tmp_path):
    assert words in share(settings, status=1)
    assert not (tmp_path / "generated").exists()

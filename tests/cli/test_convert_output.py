"""The forms of sprq convert's output, through the tools that read them."""

import random
import shutil
import subprocess

import pytest
from PIL import Image

NAME = '1 o"dd*-$é'
SYMBOL = "art_1_o_dd______"


@pytest.fixture
def convert(sprq, tmp_path):
    chance = random.Random(3)
    image = Image.frombytes("L", (24, 16), bytes(chance.choices([0, 85, 170, 255], k=384)))
    image.save(tmp_path / "my #1 $art.png")
    return lambda *options, **more: sprq("convert", "my #1 $art.png", "-s", "cgb", *options, **more)


def tool(folder, *command):
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not installed")
    return subprocess.run(command, cwd=folder, capture_output=True, check=True).stdout


@pytest.fixture
def parts(convert, tmp_path):
    convert("-o", "plain")
    return {
        end: (tmp_path / f"plain.{end}").read_bytes() for end in ("tiles", "pal", "map", "attr")
    }


@pytest.mark.parametrize("form", ["c", "gas"])
def test_c_and_gnu_assembly_hold_the_same_bytes(convert, parts, tmp_path, form):
    convert("-o", NAME, "--format", "c")
    convert("-o", NAME, "--format", form)
    (tmp_path / f"{NAME}.h").rename(tmp_path / "art.h")
    writes = "".join(f"fwrite({SYMBOL}{end}, 1, {SYMBOL}{end}_size, stdout);" for end in parts)
    program = f'#include <stdio.h>\n#include "art.h"\nint main(void) {{ {writes} }}\n'
    (tmp_path / "main.c").write_text(program)
    tool(tmp_path, "cc", "-Wall", "-Werror", "main.c", f"{NAME}.{'c' if form == 'c' else 's'}")
    assert tool(tmp_path, tmp_path / "a.out") == b"".join(parts.values())


def test_ca65_assembly_holds_the_same_bytes(convert, parts, tmp_path):
    convert("-o", "art", "--format", "ca65", "--symbol", NAME)
    tool(tmp_path, "ca65", "art.s")
    tool(tmp_path, "ld65", "-t", "none", "art.o", "-o", "art.bin")
    assert (tmp_path / "art.bin").read_bytes() == b"".join(parts.values())


def test_rgbds_assembly_holds_the_same_bytes(convert, parts, tmp_path):
    convert("-o", NAME, "--format", "rgbds")
    text = (tmp_path / f"{NAME}.asm").read_text()
    for end, content in parts.items():
        lines = text.split(f"\n{SYMBOL}{end}::\n")[1].split(f"{SYMBOL}{end}_end::")[0]
        assert bytes.fromhex(lines.replace("db $", "").replace(",$", "")) == content


def test_make_reads_the_dependencies(convert, tmp_path):
    convert("-o", "out", "--deps", "out.d")
    (tmp_path / "Makefile").write_text("include out.d\nout.tiles:\n\t@echo '$<'\n")
    assert tool(tmp_path, "make", "-sB", "out.tiles") == b"my #1 $art.png\n"


def test_an_input_is_never_replaced(convert, tmp_path):
    (tmp_path / "out.pal").write_text(
        "JASC-PAL\n0100\n4\n0 0 0\n85 85 85\n170 170 170\n255 255 255\n"
    )
    assert "replace the input" in convert("-o", "out", "--palette", "out.pal", status=2).stderr
    marking = ["-o", "out", "--max-tiles", 1, "--mark-faults", "my #1 $art.png"]
    assert "replace the input" in convert(*marking, status=1).stderr
    assert (tmp_path / "out.pal").read_text().startswith("JASC")


@pytest.mark.parametrize("part", ["t.tiles", "t.pal", "t.a.map"])
def test_revert_never_replaces_a_converted_file(sprq, tmp_path, part):
    for name in "ab":
        Image.new("RGB", (8, 8)).save(tmp_path / f"{name}.png")
    sprq("convert", "a.png", "b.png", "-s", "gb", "-o", "t")
    before = (tmp_path / part).read_bytes()
    revert = "revert", "t", "-s", "gb", "-w", "1", "--picture", "a", "-o"
    assert "would replace the input" in sprq(*revert, part, status=2).stderr
    assert (tmp_path / part).read_bytes() == before
    sprq(*revert, "t.png")


def test_nothing_is_written_if_one_file_cannot_be(convert, tmp_path):
    convert("-o", "out", "--json", "missing/out.json", status=1)
    assert [path.suffix for path in tmp_path.iterdir()] == [".png"]


def test_a_prefix_may_be_typed_as_its_source_file(sprq, tmp_path):
    Image.new("RGB", (8, 8)).save(tmp_path / "in.png")
    sprq("convert", "in.png", "-s", "gba", "-f", "c", "-o", "title.c")
    assert " title_tiles[" in (tmp_path / "title.h").read_text()
    assert '"./art"' in sprq("convert", "in.png", "-s", "gba", "-o", ".", status=2).stderr
    assert {path.name for path in tmp_path.iterdir()} == {"in.png", "title.c", "title.h"}

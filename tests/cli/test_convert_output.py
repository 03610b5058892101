"""The forms of sprq convert's output, through the tools that read them."""

import random
import re
import shutil
import subprocess

import pytest
from PIL import Image

NAME = '1 o"dd*-$é'
SYMBOL = "art_1_o_dd___C3A9_"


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


def test_c_for_cc65_links_with_ca65_assembly(convert, parts, tmp_path):
    convert("-o", "art", "--format", "ca65")
    (tmp_path / "main.c").write_text(
        '#include <stdio.h>\n#include "art.h"\n'
        "int main(void) { fwrite(art_map, 1, art_map_width * art_map_height, stdout); return 0; }\n"
    )
    (tmp_path / "check.s").write_text(
        '.include "art.inc"\n.assert art_map_end - art_map = art_map_size, lderror\n'
    )
    tool(tmp_path, "cl65", "-t", "sim6502", "main.c", "art.s", "check.s", "-o", "main")
    assert tool(tmp_path, "sim65", "main") == parts["map"]


def test_68000_assembly_holds_the_same_bytes(convert, parts, tmp_path):
    convert("-o", "art", "--format", "m68k")
    (tmp_path / "main.s").write_text(
        "    dc.b 1\n    include art.asm\n    include art.inc\n    dc.w art_tile_count\n"
    )
    tool(tmp_path, "m68k-linux-gnu-as", "--mri", "main.s", "-o", "main.o")
    tool(tmp_path, "m68k-linux-gnu-objcopy", "-O", "binary", "main.o", "main.bin")
    assert (tmp_path / "main.bin").read_bytes() == b"\1\0" + b"".join(parts.values()) + b"\0\6"


@pytest.mark.parametrize(
    ("form", "line"),
    [
        ("rgbds", "DEF art_{} EQU {}"),
        ("ca65", "art_{} = {}"),
        ("gas", ".equ art_{}, {}"),
        ("wladx", ".DEFINE art_{} {}"),
        ("m68k", "art_{} equ {}"),
    ],
)
def test_assembly_comes_with_sizes_and_counts(convert, tmp_path, form, line):
    convert("-o", "art", "--format", form)
    numbers = {"tiles_size": 96, "tile_count": 6, "palette_count": 1}
    for name, value in (numbers | {"map_width": 3, "map_height": 2}).items():
        assert line.format(name, value) in (tmp_path / "art.inc").read_text().splitlines()
        assert f"#define art_{name} {value}\n" in (tmp_path / "art.h").read_text()


@pytest.mark.parametrize("header", ["art.h", "art.inc"])
def test_a_header_beside_assembly_spares_the_users_own(convert, tmp_path, header):
    (tmp_path / header).write_text("mine\n")
    assert header in convert("-o", "art", "--format", "ca65", status=2).stderr
    assert (tmp_path / header).read_text() == "mine\n"
    (tmp_path / header).unlink()
    convert("-o", "art", "--format", "ca65")
    convert("-o", "art", "--format", "gas")


def arrays_of(text):
    """The bytes between each label and its end, in rgbds or WLA-DX syntax."""
    found = re.findall(r"^(\w+)::?\n(.*?)^\1_end:", text, re.DOTALL | re.MULTILINE)
    return {name: bytes.fromhex("".join(re.findall(r"\$(..)", lines))) for name, lines in found}


@pytest.mark.parametrize("form", ["rgbds", "wladx"])
def test_a_part_larger_than_a_bank_is_split(sprq, tmp_path, form):
    pixels = bytes(random.Random(1).choices([0, 85, 170, 255], k=256 * 520))
    Image.frombytes("L", (256, 520), pixels).save(tmp_path / "font.png")
    for each in ("bin", form):
        sprq("convert", "font.png", "-s", "gb", "--no-map", "-f", each, "-o", "font")
    tiles = (tmp_path / "font.tiles").read_bytes()
    arrays = arrays_of((tmp_path / "font.asm").read_text())
    del arrays["font_pal"]
    assert arrays == {f"font_tiles_{i}": tiles[i << 14 : i + 1 << 14] for i in range(3)}
    assert "#define font_tiles_pieces 3\n" in (tmp_path / "font.h").read_text()


def test_names_in_other_scripts_stay_apart(sprq, tmp_path):
    for name, width in ("森", 8), ("城", 16):
        Image.new("RGB", (width, 8)).save(tmp_path / f"{name}.png")
        sprq("convert", f"{name}.png", "-s", "gb", "-f", "c", "-o", name)
    sprq("convert", "森.png", "城.png", "-s", "gb", "-f", "c", "-o", "both")
    (tmp_path / "main.c").write_text(
        '#include "森.h"\n#include "城.h"\n#include "both.h"\nint main(void) { return '
        "sizeof art_E6A3AE_map != 1 || sizeof art_E59F8E_map != 2 || sizeof both_E59F8E_map != 2; }"
    )
    tool(tmp_path, "cc", "main.c", "森.c", "城.c", "both.c")
    tool(tmp_path, tmp_path / "a.out")


def test_long_names_are_never_cut_to_one_symbol(convert, tmp_path):
    convert("-o", "art", "-f", "c", "--symbol", "a" * 150 + "b")
    assert "a" * 150 + "b_tiles[" in (tmp_path / "art.h").read_text()
    assert "--symbol" in convert("-o", "森" * 50, "-f", "c", status=1).stderr
    convert("-o", "森" * 50)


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


@pytest.mark.parametrize(
    ("system", "options"),
    [
        ("md", "--compress nemesis --compress-maps enigma"),
        ("cgb", "--compress gbdk"),
        ("gba", "--compress gba-lz77 --compress-maps none"),
        ("nes", "--compress-maps neslib-rle"),
    ],
)
def test_compressed_parts_revert_with_or_without_their_record(sprq, tmp_path, system, options):
    Image.linear_gradient("L").resize((4, 4), 0).resize((128, 64), 0).save(tmp_path / "in.png")
    sprq("convert", "in.png", "-s", system, "-o", "plain")
    sprq("convert", "in.png", "-s", system, *options.split(), "-o", "small")

    def size(prefix):
        return sum(path.stat().st_size for path in tmp_path.glob(f"{prefix}.*"))

    def revert(prefix, *more):
        sprq("revert", prefix, "-s", system, "-w", 16, *more, "-o", "back.png")
        return (tmp_path / "back.png").read_bytes()

    assert size("small") < size("plain")
    assert revert("small") == revert("plain")
    (tmp_path / ".small.sprq").unlink()
    assert revert("small", *options.split()) == revert("plain")


def test_a_sheets_tiles_are_compressed_and_its_header_has_both_sizes(sprq, tmp_path):
    Image.new("RGB", (16, 16), "red").save(tmp_path / "in.png")
    for form in "bin", "c":
        sprq("sheet", "in.png", "-s", "md", "--compress", "kosinski", "-f", form, "-o", "hero")
    sprq("decompress", "hero.tiles", "-f", "kosinski", "-o", "tiles")
    assert (tmp_path / "tiles").read_bytes() == b"\x11" * 128
    header, size = (tmp_path / "hero.h").read_text(), (tmp_path / "hero.tiles").stat().st_size
    assert f"hero_tiles_unpacked_size 128\n#define hero_tiles_size {size}\n" in header

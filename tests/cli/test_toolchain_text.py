"""The toolchains' formats against known text, and the cases that their recipes do not reach."""

import random
import re
import subprocess

import numpy as np
import pytest
from PIL import Image

from tests.cli import aseprite_files as ase
from tests.support import recipes

NOTICE = "Made by sprq. Changes will be lost when it next runs."
SYSTEMS = {
    "gbdk": "cgb",
    "sgdk": "md",
    "neslib": "nes",
    "tonc": "gba",
    "pvsneslib": "snes",
    "devkitsms": "sms",
}


@pytest.fixture
def read(tmp_path):
    return lambda name: (tmp_path / name).read_text()


@pytest.fixture
def pair(tmp_path):
    """Two frames of 32x16: a red block on the left, and that with a smaller white one beside it."""
    sheet = Image.new("RGBA", (64, 16))
    sheet.paste("red", (0, 0, 16, 16))
    sheet.paste("red", (32, 0, 48, 16))
    sheet.paste("white", (48, 0, 64, 8))
    sheet.save(tmp_path / "pair.png")
    return "sheet", "pair.png", "--frame", "32x16", "--grid", "-o", "pair"


def numbers(text, symbol):
    body = re.search(rf" {symbol}\[\d*\][^=;]*= {{(.*?)}};", text, re.DOTALL)[1]
    return [int(number, 0) for number in body.replace(",", " ").split()]


def constants(text):
    return {name: int(value) for name, value in re.findall(r"#define (\w+) (-?\d+)\n", text)}


def save_noise(path, columns, rows, different):
    """A picture of random cells, each one of so many tiles."""
    chance = np.random.default_rng(1)
    tiles = chance.integers(0, 4, (different, 8, 8), np.uint8) * 85
    cells = tiles[chance.integers(0, different, (rows, columns))]
    Image.fromarray(cells.transpose(0, 2, 1, 3).reshape(8 * rows, 8 * columns)).save(path)


def test_pvsneslib_has_the_files_of_gfx4snes(sprq, read, tmp_path):
    save_noise(tmp_path / "sky.png", 4, 2, 3)
    sprq("convert", "sky.png", "-s", "snes", "-o", "plain")
    sprq("convert", "sky.png", "-s", "snes", "-f", "pvsneslib", "-o", "sky")
    for ours, plain in ("pic", "tiles"), ("map", "map"), ("pal", "pal"):
        assert (tmp_path / f"sky.{ours}").read_bytes() == (tmp_path / f"plain.{plain}").read_bytes()
    assert read("sky_data.as") == (
        f"; {NOTICE}\n"
        '\nsky_til:\n.incbin "sky.pic"\nsky_tilend:\n'
        '\nsky_pal:\n.incbin "sky.pal"\nsky_palend:\n'
        '\nsky_map:\n.incbin "sky.map"\nsky_mapend:\n'
    )
    assert re.findall("extern .*", read("sky.inc")) == [
        "extern unsigned char sky_til, sky_tilend;",
        "extern unsigned char sky_pal, sky_palend;",
        "extern unsigned short sky_map, sky_mapend;",
    ]
    assert read("sky.h") == read("sky.inc")
    result = sprq("convert", "sky.png", "-s", "snes", "-f", "pvsneslib", "-o", 'a"b', status=2)
    assert "rename it" in result.stderr


def test_pvsneslib_counts_whole_sprites_from_the_corner(sprq, read, pair):
    sprq(*pair, "-s", "snes", "-f", "pvsneslib")
    assert read("pair_meta.inc") == (
        f"/* {NOTICE} */\n"
        "\nconst t_metasprite pair_metasprite0[] = {\n"
        "    METASPR_ITEM(0, 0, 0, OBJ_PAL(0) | OBJ_PRIO(2)),\n"
        "    METASPR_TERM\n};\n"
        "\nconst t_metasprite pair_metasprite1[] = {\n"
        "    METASPR_ITEM(0, 0, 1, OBJ_PAL(0) | OBJ_PRIO(2)),\n"
        "    METASPR_ITEM(16, 0, 2, OBJ_PAL(0) | OBJ_PRIO(2)),\n"
        "    METASPR_TERM\n};\n"
        "\nconst t_metasprite *const pair_metasprites[2] = {\n"
        "    pair_metasprite0,\n    pair_metasprite1,\n};\n"
    )


def test_gbdk_offsets_count_from_the_sprite_before(sprq, read, pair):
    sprq(*pair, "-s", "gb", "--size-mode", 1, "--palette-base", 1, "-f", "gbdk", "--bank", 3)
    assert read("pair.c").startswith("#pragma bank 3\n")
    assert (
        "const metasprite_t pair_metasprite0[] = {\n"
        "    METASPR_ITEM(-8, -16, 0, S_PAL(0) | S_PALETTE),\n"
        "    METASPR_ITEM(0, 8, 0, S_PAL(0) | S_PALETTE),\n"
        "    METASPR_TERM\n};\n"
    ) in read("pair.c")
    assert "BANKREF(pair)" in read("pair.c")
    assert "BANKREF_EXTERN(pair)" in read("pair.h")
    wanted = {"TILE_H": 16, "WIDTH": 32, "HEIGHT": 16, "TILE_COUNT": 4, "PIVOT_X": 16}
    assert {name: constants(read("pair.h"))[f"pair_{name}"] for name in wanted} == wanted
    assert "pair_DMG_PALETTE1" in read("pair.h")


def test_gbdk_skips_the_row_of_attributes_that_the_nes_does_not_show(sprq, read, tmp_path):
    Image.fromarray(recipes.draw_title(64, 480)).save(tmp_path / "tall.png")
    sprq("convert", "tall.png", "-s", "nes", "--screen", "64x240", "-o", "screens")
    sprq("convert", "tall.png", "-s", "nes", "-f", "gbdk", "-o", "tall")
    wanted = list((tmp_path / "screens.attr").read_bytes())
    assert len(set(wanted)) > 2
    assert numbers(read("tall.c"), "tall_map_attributes") == wanted
    assert constants(read("tall.h"))["tall_MAP_ATTRIBUTES_PACKED_HEIGHT"] == 16


def test_gbdk_lets_the_map_stand_for_attributes_that_lie_in_it(sprq, read, tmp_path):
    save_noise(tmp_path / "sky.png", 4, 2, 3)
    sprq("convert", "sky.png", "-s", "gg", "-f", "gbdk", "-o", "sky")
    assert "#define sky_MAP_ATTRIBUTES 0\n#define sky_map_attributes sky_map\n" in read("sky.h")
    assert read("sky.c").count("RGB8(") == 16


@pytest.mark.parametrize(
    ("form", "pivot"), [("gbdk", "0,128"), ("neslib", "128,0"), ("devkitsms", "128,0")]
)
def test_an_offset_is_never_written_as_a_terminator(sprq, pair, form, pivot):
    result = sprq(*pair, "-s", SYSTEMS[form], "-f", form, "--pivot", pivot, status=1)
    assert "move the pivot" in result.stderr


def test_neslib_stores_each_screen_with_its_attributes(sprq, read, tmp_path):
    Image.fromarray(recipes.draw_title(512, 240)).save(tmp_path / "wide.png")
    options = "convert", "wide.png", "-s", "nes", "--palette-base", 1
    sprq(*options, "--screen", "256x240", "-o", "plain")
    sprq(*options, "-f", "neslib", "-o", "wide")
    part = {end: list((tmp_path / f"plain.{end}").read_bytes()) for end in ("map", "attr", "pal")}
    assert numbers(read("wide.c"), "wide_map_1") == part["map"][960:] + part["attr"][64:]
    assert numbers(read("wide.c"), "wide_pal") == [0x0F] * 4 + part["pal"] + [0x0F] * 4
    assert (tmp_path / "wide.chr").read_bytes() == (tmp_path / "plain.tiles").read_bytes()


def test_tonc_has_the_names_and_padding_of_grit(sprq, read, tmp_path):
    Image.new("RGB", (24, 8), "red").save(tmp_path / "sky.png")
    sprq("convert", "sky.png", "-s", "gba", "--palette-base", 1, "-f", "tonc", "-o", "sky")
    assert "#ifndef GRIT_SKY_H\n" in read("sky.h")
    assert re.findall(r"#define \w+Len .*\n.*", read("sky.h")) == [
        "#define skyTilesLen 64\nextern const unsigned int skyTiles[16];",
        "#define skyPalLen 512\nextern const unsigned short skyPal[256];",
        "#define skyMapLen 8\nextern const unsigned short skyMap[4];",
    ]
    assert numbers(read("sky.c"), "skyTiles") == [0] * 8 + [0x11111111] * 8
    assert numbers(read("sky.c"), "skyMap")[:3] == [0x1001] * 3
    assert numbers(read("sky.c"), "skyPal").index(0x1F) == 17


def test_tonc_has_a_word_for_each_metatile(sprq, read, tmp_path):
    save_noise(tmp_path / "sky.png", 4, 2, 9)
    sprq("convert", "sky.png", "-s", "gba", "--metatile", "16x16", "-f", "tonc", "-o", "sky")
    assert numbers(read("sky.c"), "skyMetaMap") == [0, 1]
    assert len(numbers(read("sky.c"), "skyMetaTiles")) == 8


@pytest.mark.parametrize(("columns", "rows", "different"), [(37, 50, 2), (300, 250, 9)])
def test_an_sgdk_map_holds_every_cell(sprq, read, tmp_path, columns, rows, different):
    save_noise(tmp_path / "level.png", columns, rows, different)
    sprq("convert", "level.png", "-s", "md", "-f", "sgdk", "-o", "level")
    text = read("level.c")
    fields = re.search(r"MapDefinition level_map = {\s*(.*)", text)[1].rstrip(",").split(",")
    across, down, _, _, metatile_count, block_count = (int(field, 0) for field in fields)
    assert (across, down) == (-(-columns // 16), -(-rows // 16))
    assert f"const {'u8' if metatile_count <= 256 else 'u16'} level_blocks[" in text
    assert f"const {'u8' if block_count <= 256 else 'u16'} level_block_indexes[" in text
    metatiles, blocks, indexes, offsets, cells = (
        np.array(numbers(text, f"level_{name}"))
        for name in ("metatiles", "blocks", "block_indexes", "block_rows", "cells")
    )
    assert (len(metatiles), len(blocks)) == (4 * metatile_count, 64 * block_count)
    y, x = np.divmod(np.arange(columns * rows), columns)
    block = indexes[offsets[y // 16] + x // 16]
    metatile = blocks[64 * block + y // 2 % 8 * 8 + x // 2 % 8]
    assert (metatiles[4 * metatile + y % 2 * 2 + x % 2] == cells).all()


def test_sgdk_frames_have_flipped_offsets_and_timers_of_a_byte(sprq, read, pair):
    sprq(*pair, "-s", "md", "--sprite", "16x16", "--duration", 5000, "-f", "sgdk")
    text = read("pair.c")
    assert "pair_frame0 = {1, 255, (TileSet *)&pair_tileset0, NULL, {\n" in text
    assert (
        "pair_frame3 = {2, 45, (TileSet *)&pair_tileset1, NULL, {\n"
        "    {0, 0, 5, 0, 16, 4},\n    {0, 0, 5, 16, 0, 4},\n}};\n"
    ) in text
    assert "pair_animation0 = {4, 0, " in text
    assert "SpriteDefinition pair = {32, 16, (Palette *)&pair_palette, 1, " in text


def test_devkitsms_goes_on_in_the_next_banks(sprq, read, tmp_path):
    save_noise(tmp_path / "level.png", 200, 48, 400)
    options = "convert", "level.png", "-s", "sms", "-f", "devkitsms", "-o", "level"
    sprq(*options, "--bank", 4)
    banks = {name: bank for name, bank in constants(read("level.h")).items() if "_bank" in name}
    assert banks == {
        "level_tiles_bank": 4,
        "level_pal_bank": 4,
        "level_map_0_bank": 5,
        "level_map_1_bank": 6,
    }
    assert read("level.more2.c").startswith("#pragma constseg BANK6\n")
    pieces = [numbers(read(f"level.more{i + 1}.c"), f"level_map_{i}") for i in range(2)]
    sprq(*options)
    assert numbers(read("level.c"), "level_map") == pieces[0] + pieces[1]
    assert not list(tmp_path.glob("*more*"))


def test_gbdk_refuses_more_than_its_bank_holds(sprq, tmp_path):
    save_noise(tmp_path / "level.png", 200, 48, 9)
    options = "convert", "level.png", "-s", "cgb", "-o", "level", "--bank", 2
    assert "a bank holds 16384" in sprq(*options, "-f", "gbdk", status=1).stderr
    assert "gbdk and devkitsms" in sprq(*options, "-f", "c", status=2).stderr


def test_a_toolchain_needs_one_of_its_systems(sprq, pair):
    assert "sgdk does not build for nes" in sprq(*pair, "-s", "nes", "-f", "sgdk", status=2).stderr


@pytest.mark.parametrize("form", ["sgdk", "tonc", "neslib", "devkitsms", "gbdk"])
@pytest.mark.parametrize("symbol", ["int", '*/ "é\\\n#x'])
def test_any_name_compiles(sprq, tmp_path, data, form, symbol):
    names = ["a-b", "森 ", "1"]
    for name in names:
        save_noise(tmp_path / f"{name}.png", 4, 4, 3)
    pictures = [f"{name}.png" for name in names]
    for chosen in pictures, pictures[:1]:
        sprq("convert", *chosen, "-s", SYSTEMS[form], "-f", form, "--symbol", symbol, "-o", "art")
        command = [
            "cc",
            "-fsyntax-only",
            "-Werror",
            f"-I{data / 'toolchains'}",
            "-include",
            "art.h",
        ]
        subprocess.run([*command, "art.c"], cwd=tmp_path, check=True)


def test_animations_are_tables_of_sixtieths(sprq, read, tmp_path):
    pixels = bytes(random.Random(1).choices([0, 85, 170], k=24 * 16))
    Image.frombytes("L", (24, 16), pixels).save(tmp_path / "rows.png")
    options = "--frame", "8x8", "--row-animations", "--duration", 125
    sprq("sheet", "rows.png", "-s", "gb", *options, "-f", "c", "-o", "rows")
    text = read("rows.c")
    assert numbers(text, "rows_animation_starts") == [0, 3, 6]
    assert numbers(text, "rows_animation_loops") == [1, 1]
    assert numbers(text, "rows_step_frames") == [0, 1, 2, 3, 4, 5]
    assert numbers(text, "rows_step_ticks") == [8, 7, 8, 8, 7, 8]
    named = [value for name, value in constants(read("rows.h")).items() if "_anim_" in name]
    assert named == [0, 1]
    sprq("sheet", "rows.png", "-s", "md", *options, "-o", "rows")
    assert (tmp_path / "rows.animation.starts").read_bytes() == b"\0\0\0\3\0\6"


def test_tags_keep_their_names_and_their_ends(sprq, read, tmp_path):
    runs = ("walk", 0, 1, 0, 0), ("walk", 1, 1, 0, 0), ("跳 */", 0, 1, 1, 1), ("", 0, 0, 0, 0)
    first = [ase.REDS, ase.layer(), ase.tags(*runs), ase.cel(0, [[9]])]
    file = ase.sprite((8, 8), first, [ase.cel(0, [[5]])], durations=[100, 50])
    (tmp_path / "hero.ase").write_bytes(file)
    for form in "c", "sgdk":
        sprq("sheet", "hero.ase", "-s", "md", "-f", form, "-o", form)
        names = re.findall(rf"#define {form}_anim_(\w+) (\d)", read(f"{form}.h"))
        assert names == [("walk", "0"), ("walk_1", "1"), ("E8B7B3___", "2"), ("3", "3")]
    assert numbers(read("c.c"), "c_animation_loops") == [1, 1, 0, 1]
    assert numbers(read("c.c"), "c_step_ticks") == [6, 3, 3, 3, 6, 6]
    assert "sgdk_animation2 = {2, 1, " in read("sgdk.c")
    assert "sgdk_frame0 = {-127, 6, " in read("sgdk.c")


@pytest.mark.parametrize("form", SYSTEMS)
def test_a_levels_tables_reach_every_toolchain(sprq, read, tmp_path, form):
    save_noise(tmp_path / "art.png", 2, 1, 2)
    layer = '<layer name="{}" width="2" height="1"><data encoding="csv">{}</data></layer>'
    (tmp_path / "cave.tmx").write_text(
        '<map width="2" height="1" tilewidth="8" tileheight="8">'
        '<tileset firstgid="1" tilewidth="8" tileheight="8"><image source="art.png"/></tileset>'
        f"{layer.format('ground', '1,2')}{layer.format('walls', '0,2')}"
        '<objectgroup name="things"><object id="1" type="bat" x="300" y="4"/></objectgroup></map>'
    )
    options = "--collision", "walls", "--objects", "things", "--object-fields", "class,x"
    sprq("convert", "cave.tmx", "-s", SYSTEMS[form], "-f", form, *options, "-o", "cave")
    names = ["cave_collision", "cave_objects", "cave_objects_class_bat"]
    if form == "tonc":
        names = ["caveCollision", "caveObjects", "caveObjectsClassBat"]
    assert constants(read("cave.h"))[names[2]] == 1
    if form == "pvsneslib":
        assert 'cave_objects:\n.incbin "cave.objects"' in read("cave_data.as")
        assert (tmp_path / "cave.objects").read_bytes() == bytes([1, 0, 44, 1])
    else:
        assert [numbers(read("cave.c"), name) for name in names[:2]] == [[0, 2], [1, 300]]


def test_bitmaps_and_mode_7_have_their_toolchains_names(sprq, read, tmp_path):
    Image.new("RGB", (16, 8), "red").save(tmp_path / "sky.png")
    sprq("convert", "sky.png", "-s", "gba", "--mode", "bitmap", "-f", "tonc", "-o", "gba")
    assert numbers(read("gba.c"), "gbaBitmap") == [0x001F001F] * 64
    assert constants(read("gba.h"))["gbaBitmapWidth"] == 16
    sprq("convert", "sky.png", "-s", "snes", "--mode", "affine", "-f", "pvsneslib", "-o", "sky")
    assert re.findall('incbin "(.*)"', read("sky_data.as")) == ["sky.pc7", "sky.pal", "sky.mp7"]


@pytest.mark.parametrize(("codec", "number"), [("aplib", 1), ("lz4w", 2)])
def test_sgdk_marks_what_is_compressed(sprq, read, tmp_path, codec, number):
    save_noise(tmp_path / "sky.png", 8, 8, 3)
    options = "convert", "sky.png", "-s", "md", "-o", "sky"
    sprq(*options)
    sprq(*options, "-f", "sgdk", "--compress", codec.upper())
    text = read("sky.c")
    assert f"TileSet sky_tileset = {{{number}, 3, " in text
    assert f"TileMap sky_tilemap = {{{number}, 8, 8, " in text
    assert f" 0x{number}{number}{number}, " in text
    (tmp_path / "stream").write_bytes(np.array(numbers(text, "sky_tiles"), ">u4").tobytes())
    sprq("decompress", "stream", "-f", codec, "-o", "tiles")
    assert (tmp_path / "tiles").read_bytes() == (tmp_path / "sky.tiles").read_bytes()
    assert "not zx0" in sprq(*options, "-f", "sgdk", "--compress", "zx0", status=2).stderr

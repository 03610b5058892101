"""Tiled levels through `sprq convert`: planes, priority, collision maps and objects."""

import shlex
import subprocess

import numpy as np
import pytest
from PIL import Image

ART = """<tileset firstgid="1" tilewidth="8" tileheight="8"><image source="art.png"/>
<tile id="1"><properties><property name="Solid" type="bool" value="true"/></properties></tile>
<tile id="2" type="coin"><properties><property name="solid" value="0x20"/>
<property name="hp" type="int" value="7"/></properties></tile></tileset>"""
MARKS = '<tileset firstgid="9" tilewidth="8" tileheight="8"><image source="marks.png"/></tileset>'
THINGS = """<objectgroup name="things" offsetx="1">
<object id="1" type="player" x="2.4" y="3" width="4" height="5"><properties>
<property name="hp" type="int" value="-2"/></properties></object>
<object id="2" gid="2147483651" x="8" y="16"/>
<object id="3" x="5" y="5"><polygon points="0,0 -2,1 3,-4"/></object></objectgroup>"""


def layer(name, cells, more=""):
    data = f'<data encoding="csv">{cells}</data>'
    return f'<layer name="{name}" width="2" height="2" {more}>{data}</layer>'


@pytest.fixture
def convert(sprq, tmp_path):
    """Art tile n is all of red 36 * n. The marks are a black dot, nothing, and many more."""
    art = np.zeros((8, 32, 3), np.uint8)
    art[..., 0] = np.repeat(np.arange(1, 5) * 36, 8)
    Image.fromarray(art).save(tmp_path / "art.png")
    marks = Image.new("RGBA", (8 * 300, 8))
    marks.putpixel((3, 3), (0, 0, 0, 255))
    marks.save(tmp_path / "marks.png")

    def run(layers, options, status=0, system="md", more='width="2" height="2"'):
        text = f'<map {more} tilewidth="8" tileheight="8">{ART}{MARKS}{layers}</map>'
        (tmp_path / "level.tmx").write_text(text)
        words = "convert", "level.tmx", *shlex.split(options), "-s", system, "-o", "out"
        return sprq(*words, status=status).stderr

    return run


@pytest.fixture
def part(tmp_path):
    return lambda ending, kind=">i2": np.fromfile(tmp_path / f"out.{ending}", kind).tolist()


@pytest.fixture
def plane(part):
    """The art tile that each cell shows, negated if it has priority."""

    def read(ending="map"):
        tiles, colours = part("tiles", "u1"), part("pal")
        shown = []
        for entry in part(ending):
            index = tiles[32 * (entry & 0x7FF) + 13] & 15  # Where the dot would be.
            red = colours[16 * (entry >> 13 & 3) + index] >> 1 & 7 if index else 0
            shown.append(-red if entry < 0 else red)
        return shown

    return read


LAYERS = (
    layer("sky", "1,1,1,1")
    + f'<group name="near">{layer("ground", "0,0,2,2")}{layer("draft", "4,4,4,4", "visible=~0~")}'
    + f"{layer('trees', '0,3,0,0')}</group>"
).replace("~", '"')


@pytest.mark.parametrize(
    ("options", "cells"),
    [
        ("", [1, 3, 2, 2]),
        ("--layer ground --layer sky", [1, 1, 2, 2]),
        ("--layer NEAR", [0, 3, 2, 2]),
        ("--layer draft", [4, 4, 4, 4]),
        ("--layer sky --priority-layer trees", [1, -3, 1, 1]),
        ("--priority-layer trees --priority-layer ground", [1, -3, -2, -2]),
    ],
)
def test_layers_are_chosen_by_name(convert, plane, options, cells):
    convert(LAYERS + THINGS, options)
    assert plane() == cells


@pytest.mark.parametrize(
    ("layers", "cells"),
    [
        (layer("a", "1,2,3,4") + layer("a priority", "9,10,0,9", 'opacity="0.2"'), [-1, 2, 3, -4]),
        (layer("a", "1,2,3,4") + layer("A Prio", "0,9,0,0", 'visible="0"'), [1, -2, 3, 4]),
        (layer("a low", "1,2,0,0") + layer("a high", "0,3,4,0"), [1, -3, -4, 0]),
    ],
    ids=["priority", "prio", "pair"],
)
def test_sgdks_names(convert, plane, layers, cells):
    for option in ("--layer", "--plane"):
        convert(layers, f"{option} a")
        assert plane() == cells


def test_planes_share_tiles_and_palettes(convert, plane, part):
    convert(LAYERS, "--plane sky --plane v1.2 --layer sky --layer ground --priority-layer trees")
    assert (plane("sky.map"), plane("v1_2.map")) == ([1, 1, 1, 1], [1, -3, 2, 2])
    assert (len(part("tiles", "u1")), len(part("pal"))) == (3 * 32, 16)


def test_markers_become_a_collision_map_and_not_art(convert, plane, part):
    convert(LAYERS + layer("walls", f"0,{9 | 1 << 31},10,200"), "--collision walls")
    assert (plane(), part("collision", "u1")) == ([1, 3, 2, 2], [0, 1, 2, 192])
    convert(LAYERS, "--layer ground --collision ground")
    assert (plane(), part("collision", "u1")) == ([0, 0, 2, 2], [0, 0, 2, 2])


@pytest.mark.parametrize(("system", "kind"), [("md", ">u2"), ("gba", "<u2")])
def test_words_are_in_the_consoles_order(convert, part, system, kind):
    walls = layer("walls", "308,1,0,0", 'offsety="8"')
    convert(LAYERS + walls, "--collision walls --collision-bits 16", system=system)
    assert part("collision", kind) == [0, 0, 308, 1]


@pytest.mark.parametrize(
    ("options", "cells"),
    [
        ("solid", [0, 32, 1, 1]),
        ("solid=9", [9, 32, 1, 1]),
        ("solid --layer ground", [0, 0, 1, 1]),
        ("solid --collision trees", [0, 32, 0, 0]),
    ],
)
def test_a_property_as_the_collision_map(convert, part, options, cells):
    convert(LAYERS + layer("mist", "0,0,1,0"), f"--collision-property {options}")
    assert part("collision", "u1") == cells


def test_objects_as_a_table(convert, part):
    convert(LAYERS + THINGS, "--objects things")
    assert part("objects") == [2, 3, 3, 4, 5, 1, 9, 8, 8, 8, 0, 4, 1, 5, 5]
    fields = "--object-fields 'id, class,hp=50,tile,flips' --object-classes player,bat,coin"
    convert(LAYERS + THINGS, f"--objects things {fields}")
    assert part("objects") == [1, 1, -2, 0, 0, 2, 3, 7, 3, 1, 3, 0, 50, 0, 0]


def test_an_infinite_map_counts_from_its_own_corner(convert, part):
    chunk = '<chunk x="-16" y="0" width="2" height="1">0,2</chunk>'
    options = "--collision-property solid --objects things --object-fields x"
    convert(layer("ground", chunk) + THINGS, options, more='infinite="1"')
    assert part("collision", "u1") == [0, 1] + [0] * 254
    assert part("objects") == [131, 137, 132]


def test_several_levels_keep_their_own_tables(convert, part, tmp_path):
    convert(LAYERS, "")
    (tmp_path / "cave.json").write_text((tmp_path / "level.tmx").read_text().replace("2,2", "2,0"))
    convert(LAYERS, "cave.json --plane sky --plane near --collision ground")
    assert part("level.collision", "u1") == [0, 0, 2, 2]
    assert part("cave.collision", "u1") == [0, 0, 2, 0]
    assert part("cave_near.map") != part("level_near.map")


@pytest.mark.parametrize(("things", "count"), [(THINGS, 3), ('<objectgroup name="things"/>', 0)])
def test_c_gets_the_sizes_fields_and_classes(convert, tmp_path, things, count):
    options = "--collision ground --objects things --object-classes coin,player -f c"
    convert(LAYERS + things, options)
    (tmp_path / "game.c").write_text("""#include "out.h"
int main(void) {
    int found = 0;
    for (int i = 0; i < out_objects_count; i++)
        if (out_objects[i * out_objects_width + out_objects_field_class] == out_objects_class_coin)
            found = out_objects[i * out_objects_width + out_objects_field_x];
    return found + out_collision[out_collision_width + 1];
}""")
    flags = "-Wall", "-pedantic", "-Werror"
    subprocess.run(["cc", *flags, "game.c", "out.c", "-o", "game"], cwd=tmp_path, check=True)
    assert subprocess.run([tmp_path / "game"], check=False).returncode == 2 + 9 * (count > 0)


@pytest.mark.parametrize(
    ("more", "options", "status", "cause"),
    [
        ("", "--layer sea", 1, 'no layer is called "sea"; it has "sky", "near"'),
        ("", "--layer sky --plane near", 2, "after the plane"),
        ("", "--plane sky --plane sky", 2, "sky"),
        ("", "--collision things", 1, "needs a layer of tiles"),
        ("", "--collision-property slid", 1, 'nothing has the property "slid"'),
        ("", "--collision ground --size 8x8", 2, "whole level"),
        ("", "--objects sky", 1, "not a layer of objects"),
        ("", "--objects things --object-classes coin", 1, 'object 1: its class "player"'),
        ("", "art.png --objects things", 1, "art.png: --objects needs a Tiled map"),
        (layer("w", "0,308,0,0"), "--collision w", 1, "cell 1, 0: 300 does not fit a byte"),
        (layer("w", "0,9,0,0", 'offsetx="3"'), "--collision w", 1, "not whole cells"),
        (THINGS.replace("-2", "70000"), "--objects things --object-fields hp", 1, '"70000"'),
        (THINGS.replace("2.4", "70000"), "--objects things", 1, "its x, 70001, does not fit"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_cannot_be_done_is_named(convert, tmp_path, more, options, status, cause):
    assert cause in convert(LAYERS + THINGS + more, options, status)
    assert not list(tmp_path.glob("out.*"))


def test_the_guide_runs(convert, blocks, shell, tmp_path):
    convert(LAYERS + THINGS + layer("walls", "0,0,9,9"), "")
    shell(*blocks("levels.md", "sh"))
    (tmp_path / "game.c").write_text(
        '#include "level.h"\nint found;\nvoid add_coin(int x, int y) { found = 10 * x + y; }\n'
        f"int main(void) {{ {blocks('levels.md', 'c')[0]} return found != 98; }}"
    )
    shell("cc -Wall -Werror game.c level.c -o game && ./game")

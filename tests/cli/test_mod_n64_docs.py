"""The commands and snippets of the N64, course and modding reference pages, as they are printed."""

import json
import sys
from pathlib import Path

from PIL import Image

sys.path.append(str(Path(__file__).parent))

import mk64

PLANT = """
#include <sprq/sprq.h>
int main(void) {
    static uint8_t texels[9][64][32] = {[1][0][0] = 1}, colours[] = {0, 0, 0xF8, 1};
    static sprq_rgba pixels[144][192];
    sprq_bytes halves = SPRQ_BYTES(texels), tlut = SPRQ_BYTES(colours);
    sprq_image screen = {SPRQ_BUFFER(pixels), .width = 192, .height = 144};
    sprq_stage_desc shape = {sizeof shape, .width = 192, .height = 144};
    sprq_stage *stage;
    sprq_error error = {0};
    sprq_stage_create(&shape, &stage, &error);
    SNIPPET
    sprq_stage_set_time(stage, 6, &error);
    sprq_stage_draw(stage, &screen, &error);
    const sprq_rgba *top = &pixels[80][128];
    return error.status || top[0].r != 255 || top[63].r != 255 || top[1].r != 0;
}
"""
HOST = """
#include <sprq/io/mod.h>
#include <stdio.h>
static void print_message(sprq_status status, const char *message, void *user) {
    (void)status, (void)user;
    puts(message);
}
int main(int argc, char **argv) {
    static uint8_t chr_ram[8192];
    sprq_buffer prg = {0};
    sprq_mods *mods;
    sprq_error error;
    size_t count;
    SNIPPET
    sprq_tile_mods_write(tiles, 0, 1, 0);
    sprq_tile_mods_flush(tiles);
    return chr_ram[0] != 0xFF;
}
"""


def test_the_n64_commands(blocks, shell, tmp_path):
    rom = mk64.make_rom()
    (tmp_path / "blank").write_bytes(rom)
    (tmp_path / "course.bin").write_bytes(b"course " * 9)
    (tmp_path / "road.bin").write_bytes(b"\xf8\x01" * 64 * 32)
    Image.new("RGB", (2, 1), "blue").save(tmp_path / "tree.png")
    shell("for o in z64 v64; do sprq rom fix blank --chip 6102 --order $o -o game.$o; done")
    shell("".join(blocks("n64.md", "sh")))
    assert (tmp_path / "course.bin").read_bytes() == mk64.segment_6(rom)
    assert Image.open(tmp_path / "road.png").getpixel((63, 31)) == (255, 0, 0)
    assert (tmp_path / "tree.tlut").read_bytes()[:2] == b"\x00\x3f"
    assert mk64.word((tmp_path / "new.z64").read_bytes(), 0x1071FC) == 0x3C054348


def test_the_piranha_plant(blocks, compile_c, shell):
    compile_c(PLANT, *blocks("n64.md", "c"))
    shell("./program")


def test_the_course_commands_and_profile(blocks, shell, tmp_path):
    rom = mk64.make_rom()
    (tmp_path / "mk64.z64").write_bytes(rom)
    shell(*blocks("courses.md", "sh"), EDITOR="ls")
    assert (tmp_path / "hack.z64").read_bytes() == rom
    (tmp_path / "profile").write_text(*blocks("courses.md", "json"))
    shell("sprq course extract mk64.z64 --profile profile -o trees")
    objects = json.loads((tmp_path / "trees/objects.json").read_text())
    assert {name: len(rows) for name, rows in objects.items()} == {"trees": 27}


def test_adding_mods_to_a_program(blocks, compile_c, shell, tmp_path):
    compile_c(HOST, *blocks("modding-reference.md", "c"))
    (tmp_path / "tiles").mkdir()
    (tmp_path / "tiles/manifest.json").write_text('{"overrides": [{"file": "a.png"}]}')
    Image.new("L", (8, 8), 255).save(tmp_path / "tiles/a.png")
    shell("./program --tile-compile tiles; rm tiles/a.png; ./program; ./program --tiles tiles")


def test_the_listing_of_functions(blocks, shell, tmp_path):
    (tmp_path / "functions.json").write_text(*blocks("modding-reference.md", "json"))
    (tmp_path / "game.json").write_text('{"game": {"deduplicate_functions": true}}')
    (tmp_path / "runtime.h").write_text("int a;")
    shell(*blocks("modding-reference.md", "sh"))
    shell("cc -I. -c generated/game_functions.c")
    (group,) = json.loads((tmp_path / "generated/game_function_groups.json").read_text())["groups"]
    assert [member["bank"] for member in group["members"]] == [1, 2]

"""The commands and snippets of the sprite, converter, codec, sheet, stage and Tiled pages."""

import shutil
import subprocess

import pytest
from PIL import Image, ImageChops

FRAME = """
#include <sprq/io/tiled.h>
#include <sprq/sprq.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
int main(void) {
    %s
    {
SNIPPET
    %s
    }
}
"""
COLOURS = [(255, 255, 255), (0, 0, 0), (255, 0, 0), (0, 0, 255), (0, 255, 0)]


def stripes(width, height, colours):
    image = Image.new("RGB", (width, height))
    image.putdata([colours[x % 8 % len(colours)] for _ in range(height) for x in range(width)])
    return image


def same_picture(first, second):
    return not ImageChops.difference(
        *(Image.open(p).convert("RGB") for p in (first, second))
    ).getbbox()


@pytest.fixture
def run_c(compile_c, shell):
    def run(before, snippet, after):
        compile_c(FRAME % (before, after), snippet)
        shell("./program")

    return run


@pytest.fixture
def level(data, tmp_path):
    """A map with a tile layer in two colours, and 11 objects."""
    text = (data / "tiled/objects/map.tmx").read_text()
    (tmp_path / "level.tmx").write_text(text.replace("<objectgroup", '<objectgroup name="enemies"'))
    stripes(64, 48, COLOURS[:2]).save(tmp_path / "a.png")


def test_the_sprite_commands_and_scene(blocks, shell, data, tmp_path):
    (tmp_path / "tests").symlink_to(data.parent)
    shell("".join(blocks("sprites.md", "sh")))
    assert (tmp_path / "sat.bin").read_bytes() == (data / "sonic/s2_game/sat.bin").read_bytes()
    assert Image.open(tmp_path / "budget.png").height >= 224
    shutil.copy(data / "sonic/s2_game/mappings.bin", tmp_path)
    (tmp_path / "scene.json").write_text(*blocks("sprites.md", "json"))
    shell("sprq sprites . -o own.bin")
    assert any((tmp_path / "own.bin").read_bytes())


def test_the_sprite_example_flickers(root, compile_c, shell, tmp_path):
    compile_c("SNIPPET", (root / "examples/sprites.c").read_text())
    shell("./program > frames")
    frames = (tmp_path / "frames").read_text().splitlines()
    assert len(set(frames)) > 1
    assert all(len(frame.split(":")[-1].split()) == 8 for frame in frames)


def test_the_benchmark_variant(root, build, blocks, tmp_path):
    last = "/* Add your own"
    source = (root / "bench/queue.c").read_text()
    assert last in source
    (tmp_path / "queue.c").write_text(source.replace(last, blocks("sprites.md", "c")[0] + last))
    folders = [root / name for name in ("include", "lib", "bench", "tests")] + [build / "include"]
    command = ["cc", "-Wall", "-Werror", "-fsyntax-only", *(f"-I{path}" for path in folders)]
    subprocess.run([*command, tmp_path / "queue.c"], check=True)


def test_the_converters_first_example(blocks, replay, tmp_path):
    image = stripes(160, 144, COLOURS[:4])
    image.paste(stripes(80, 144, COLOURS[2:]))
    image.save(tmp_path / "level.png")
    replay(*blocks("converter.md", "console"))
    assert same_picture(tmp_path / "level.png", tmp_path / "check.png")


def test_several_pictures_and_the_make_rule(blocks, shell, tmp_path):
    stripes(320, 224, COLOURS[:2]).save(tmp_path / "title.png")
    stripes(512, 224, COLOURS).save(tmp_path / "level.png")
    stripes(256, 240, COLOURS).resize((240, 224), Image.BICUBIC).save(tmp_path / "photo.png")
    shell("".join(blocks("converter.md", "sh")))
    assert (tmp_path / "photo.attr").exists()
    assert same_picture(tmp_path / "level.png", tmp_path / "check.png")
    (tmp_path / "Makefile").write_text(*blocks("converter.md", "make"))
    shell("make -s title.c && cc -c title.c && make -q title.c")
    assert "title.png" in (tmp_path / "title.d").read_text()


def test_the_message_of_a_fault(root, sprq, tmp_path):
    image = Image.new("RGB", (32, 16))
    image.paste(stripes(8, 8, [COLOURS[i] for i in (2, 3, 0, 1, 4)]), (16, 8))
    image.save(tmp_path / "title.png")
    message = sprq("convert", "title.png", "--system", "cgb", "-o", "title", status=1).stderr
    assert message in (root / "docs/converter.md").read_text()


def test_converting_from_c(blocks, run_c):
    before = "static uint8_t white[256]; memset(white, 255, 256);"
    before += "sprq_image image = {SPRQ_BUFFER(white), 8, 8, SPRQ_PIXEL_RGBA32};"
    sizes = "if (tiles.size != 32 || colours.size != 32 || ((uint8_t *)map.data)[1] != 1) return 1;"
    run_c(before, blocks("converter.md", "c")[0].replace("/* ... */", sizes), "")


def test_the_codec_commands(blocks, shell, tmp_path):
    rom = bytes(i * 7 % 251 for i in range(0xA010))
    (tmp_path / "game.nes").write_bytes(rom)
    stripes(8, 8, COLOURS[:2]).save(tmp_path / "font.png")
    (tmp_path / "level.gpl").write_text("GIMP Palette\n255 128 0\n")
    shell("".join(blocks("codecs.md", "sh")))
    assert (tmp_path / "hack.nes").read_bytes() == rom
    assert (tmp_path / "font.2bpp").read_bytes() == b"\x55" * 16
    assert (tmp_path / "level.pal").read_bytes() == b"\x00\x8e"


def test_decoding_from_c(blocks, run_c):
    before = "static uint8_t chr[8192] = {[8] = 0x80}; sprq_error error;"
    run_c(before, *blocks("codecs.md", "c"), "return status || pixels[0] != 2;")


def test_the_sheet_commands(blocks, shell, tmp_path):
    hero = Image.new("RGBA", (96, 96))
    hero.paste(stripes(16, 16, COLOURS[:3]), (4, 4))
    hero.save(tmp_path / "hero.png")
    first, draw_back = blocks("sheets.md", "sh")
    shell(first.splitlines()[0] + "\n" + draw_back + first)
    assert Image.open(tmp_path / "hero.gif").getbbox()
    shell("sprq mappings hero.map --from s2 > map.asm && sprq dplc hero.dplc --from s2")
    assert (tmp_path / "map.asm").read_text().count("spritePiece") == 1
    assert (tmp_path / "hero.frames").read_bytes()[:4] == bytes([2, 0, 2, 0])


def test_the_stage_snippets(blocks, compile_c, shell):
    """The later snippets go inside the first, which links the library to be quick."""
    program, floor, collide = blocks("stage.md", "c")
    program = "#include <sprq/sprq.h>\n#include <math.h>" + program.partition('"sprq.h"')[2]
    checks = f"""
    if (pixels[0][0] != 0xFF00A050) return 1;
    sprq_stage_sprite pair[] = {{{{.cell = first, .groups = 1}}, {{.cell = first, .groups = 2}}}};
    CHECK(sprq_stage_push_sprites(stage, pair, 2, &error));
    {collide}
    if (count != 1 || hits[0].b != 2) return 1;
    int32_t table[240][4];
    int y = 110, horizon = 100, width = 400;
    double height = 20, focal = 100, camera_x = 0, camera_y = 0, a = 0;
    {floor}
    if (table[y][1] != -200 * 65536 || table[y][2] != 2 * 65536) return 1;
    """
    compile_c(program.replace("    sprq_stage_destroy", "SNIPPET sprq_stage_destroy"), checks)
    shell("./program")


@pytest.mark.usefixtures("level")
def test_the_tiled_commands(blocks, shell, tmp_path):
    shell(*blocks("tiled.md", "sh"))
    assert Image.open(tmp_path / "level.png").size == (13 * 16, 9 * 16)
    assert (tmp_path / "level.map").stat().st_size == 2 * 26 * 18


@pytest.mark.usefixtures("level")
def test_the_tiled_snippets(blocks, run_c):
    before = """static sprq_rgba pixels[180][320];
    sprq_image image = {SPRQ_BUFFER(pixels), 320, 180, SPRQ_PIXEL_RGBA32};
    int x = 0, y = 0, milliseconds = 0, spawned = 0;
    #define spawn(class_name, x, y) spawned++"""
    after = "return spawned != 11 || pixels[0][0].g != 255;"
    run_c(before, "".join(blocks("tiled.md", "c")), after)

"""sprq tiles and sprq palette."""

import random

import pytest
from PIL import Image
from PIL.PngImagePlugin import PngInfo

SIZES = {
    "1bpp": 8,
    "nes": 16,
    "gb": 16,
    "snes3": 24,
    "snes4": 32,
    "snes8": 64,
    "sms": 32,
    "pce_sprite": 128,
    "md": 32,
    "gba4": 32,
    "gba8": 64,
    "vb": 16,
    "ngp": 16,
    "jcap": 32,
}


def noise(size):
    return random.Random(size).randbytes(size)


def resave(path, mode):
    Image.open(path).convert(mode).save(path)


@pytest.mark.parametrize("name", SIZES)
def test_any_number_of_tiles_comes_back_the_same(sprq, tmp_path, name):
    for count in (1, 21, 32):
        (tmp_path / "in.bin").write_bytes(noise(count * SIZES[name]))
        sprq("tiles", "decode", "in.bin", "--format", name, "-o", "sheet.png")
        for mode in ("P", "RGB"):
            resave(tmp_path / "sheet.png", mode)
            sprq("tiles", "encode", "sheet.png", "--format", name, "-o", "out.bin")
            assert (tmp_path / "out.bin").read_bytes() == noise(count * SIZES[name])


def test_known_bytes_give_known_pixels_and_shades(sprq, tmp_path):
    (tmp_path / "in.bin").write_bytes(b"junk\x59\x38" + bytes(30))
    sprq("tiles", "decode", "in.bin", "-f", "gb", "--offset", "4", "--block", "1x2", "-o", "a.png")
    sheet = Image.open(tmp_path / "a.png")
    assert (sheet.size, sheet.tobytes()[:8]) == ((8, 16), bytes([0, 1, 2, 3, 3, 0, 0, 1]))
    assert sheet.convert("L").tobytes()[:4] == bytes([255, 170, 85, 0])


@pytest.mark.parametrize("mode", ["P", "RGBA"])
def test_a_patch_changes_only_the_edited_pixel(sprq, tmp_path, mode):
    rom = bytearray(noise(4001))
    (tmp_path / "game.rom").write_bytes(rom)
    (tmp_path / "repeats.hex").write_text("000000\nff0000\n" + "0000ff\n" * 14)
    options = ["--format", "md", "--offset", "0x101", "--palette", "repeats.hex"]
    sprq("tiles", "decode", "game.rom", *options, "--count", "19", "-o", "sheet.png")
    sheet = Image.open(tmp_path / "sheet.png")
    sheet.putpixel((19, 9), 1)
    sheet.convert(mode).save(tmp_path / "sheet.png")
    result = sprq("tiles", "patch", "game.rom", "sheet.png", *options, "-o", "game.rom")
    at = 0x101 + 18 * 32 + 4 + 1
    rom[at] = rom[at] & 0xF0 | 1
    assert (tmp_path / "game.rom").read_bytes() == rom
    assert "1 tile changed" in result.stderr


def test_a_native_palette_colours_the_sheet(sprq, tmp_path):
    (tmp_path / "in.bin").write_bytes(b"\x11" * 32)
    (tmp_path / "cram.pal").write_bytes(bytes(34) + b"\x00\x8e" + bytes(28))
    sprq(
        "tiles",
        "decode",
        "in.bin",
        "-f",
        "md",
        "-p",
        "cram.pal",
        "--palette-number",
        1,
        "-o",
        "a.png",
    )
    assert Image.open(tmp_path / "a.png").convert("RGB").getpixel((0, 0)) == (255, 146, 0)


def test_a_large_rom_gets_a_wider_sheet(sprq, tmp_path):
    (tmp_path / "in.bin").write_bytes(bytes(3 << 19))
    sprq("tiles", "decode", "in.bin", "-f", "1bpp", "-o", "a.png")
    assert Image.open(tmp_path / "a.png").size == (256, 49152)


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("decode rom -f md", 1, "100 bytes are not whole tiles of 32"),
        ("decode rom -f md --offset 101", 1, "past the end"),
        ("decode rom -f md --offset 90", 1, "less than one tile"),
        ("decode rom -f md --count 4", 1, "has 3 tiles"),
        ("decode rom -f snes", 2, "snes"),
        ("encode ragged.png -f gb", 1, "12x8 pixels is not whole cells"),
        ("encode red.png -f gb", 1, "pixel (0, 0) is #FF0000"),
        ("encode five.png -f gb", 1, "has index 5"),
        ("patch rom five.png -f md --offset 50", 1, "2 tiles, but there is room for 1"),
        ("patch rom five.png -f nes --offset 0", 1, "has index 5"),
    ],
)
def test_bad_input_is_named_and_the_output_is_untouched(sprq, tmp_path, arguments, status, words):
    (tmp_path / "rom").write_bytes(noise(100))
    (tmp_path / "out").write_text("old")
    Image.new("L", (12, 8)).save(tmp_path / "ragged.png")
    Image.new("RGB", (8, 8), "red").save(tmp_path / "red.png")
    five = Image.new("P", (16, 8), 5)
    five.putpalette(range(18))
    five.save(tmp_path / "five.png")
    assert words in sprq("tiles", *arguments.split(), "-o", "out", status=status).stderr
    assert (tmp_path / "out").read_text() == "old"


def test_decoding_never_replaces_the_rom(sprq, tmp_path):
    (tmp_path / "rom").write_bytes(noise(64))
    sprq("tiles", "decode", "rom", "-f", "md", "-o", "./rom", status=2)
    assert (tmp_path / "rom").read_bytes() == noise(64)


def test_palettes_convert_between_formats(sprq, tmp_path):
    (tmp_path / "a.hex").write_text("ffffff\nff8000\n")
    sprq("palette", "a.hex", "-o", "b.gpl")
    sprq("palette", "b.gpl", "-o", "c.png")
    sprq("palette", "c.png", "--format", "native", "--colours", "md", "-o", "d.pal")
    assert (tmp_path / "d.pal").read_bytes() == b"\x0e\xee\x00\x8e"


@pytest.mark.parametrize("name", ["act.act", "gpl.gpl", "hex.hex", "psp.pal"])
def test_other_programs_palettes_give_rgbgfxs_colours(sprq, tmp_path, shared, name):
    path = shared / "samples" / "rgbgfx" / f"full_{name}"
    sprq("palette", path, "--format", "native", "-o", "a.pal")
    assert (tmp_path / "a.pal").read_bytes() == path.with_suffix(".out.pal").read_bytes()


@pytest.mark.parametrize("command", ["encode", "patch rom --offset 0"])
@pytest.mark.parametrize(
    ("name", "order"), [("nes", [2, 0, 3, 1]), ("nes", [3, 2, 1, 0]), ("gb", [0, 2, 1, 3])]
)
def test_reordered_greys_without_their_comment_are_refused(sprq, tmp_path, command, name, order):
    (tmp_path / "rom").write_bytes(noise(256))
    sprq("tiles", "decode", "rom", "-f", name, "-o", "a.png")
    Image.open(tmp_path / "a.png").remap_palette(order).save(tmp_path / "a.png")
    line = ["tiles", *command.split(), "a.png", "-f", name, "-o", "out"]
    assert "reordered" in sprq(*line, status=1).stderr
    resave(tmp_path / "a.png", "RGB")
    sprq(*line)
    assert (tmp_path / "out").read_bytes() == noise(256)


@pytest.mark.parametrize("filler", [b"\0", b"\xff"])
@pytest.mark.parametrize(
    ("name", "greys"), [("gb", [0, 85, 170, 255]), ("md", [0, 85, 170, 255]), ("nes", [255, 0])]
)
def test_a_font_is_patched_in_by_its_indices(sprq, tmp_path, filler, name, greys):
    font = Image.new("P", (16, 8))
    font.putpalette([grey for grey in greys for _ in range(3)])
    font.putpixel((8, 0), 1)
    font.save(tmp_path / "font.png")
    (tmp_path / "rom").write_bytes(filler * 2 * SIZES[name])
    sprq("tiles", "patch", "rom", "font.png", "-f", name, "--offset", 0, "-o", "rom")
    glyph = (b"\x10" if name == "md" else b"\x80").ljust(SIZES[name], b"\0")
    assert (tmp_path / "rom").read_bytes() == bytes(SIZES[name]) + glyph


def test_a_console_that_shares_a_layout_keeps_its_own_colours(sprq, tmp_path):
    (tmp_path / "in.bin").write_bytes(bytes(32))
    (tmp_path / "a.pal").write_bytes(b"\x0f\x00" * 16)
    sprq("tiles", "decode", "in.bin", "-f", "gg", "-p", "a.pal", "-o", "a.png")
    assert Image.open(tmp_path / "a.png").convert("RGB").getpixel((0, 0)) == (255, 0, 0)


def edit(path, change):
    """Saves a changed picture as an editor that keeps comments does."""
    picture, comments = Image.open(path), PngInfo()
    comments.add_itxt("comment", picture.text["Comment"], zip=True)
    change(picture).save(path, pnginfo=comments)


def recolour(picture):
    picture.putpalette(bytes.fromhex("103010 ffffff e04020 2040e0"))
    return picture


@pytest.mark.parametrize("palette", [[], ["-p", "colours.hex"]])
@pytest.mark.parametrize(
    "change", [lambda p: p.remap_palette([2, 0, 3, 1]), lambda p: p.convert("RGB"), recolour]
)
def test_a_sheet_remembers_its_numbering(sprq, tmp_path, change, palette):
    (tmp_path / "in").write_bytes(noise(256))
    (tmp_path / "colours.hex").write_text("000000\nff0000\n00ff00\nffffff\n")
    sprq("tiles", "decode", "in", "-f", "nes", *palette, "-o", "a.png")
    edit(tmp_path / "a.png", change)
    sprq("tiles", "encode", "a.png", "-f", "nes", "-o", "out")
    assert (tmp_path / "out").read_bytes() == noise(256)


def test_a_sheet_that_is_renumbered_and_recoloured_is_refused(sprq, tmp_path):
    def change(picture):
        picture.putpalette(bytes.fromhex("aaaaaa 555555 ff0000 00ff00"))
        return picture

    (tmp_path / "in").write_bytes(noise(256))
    sprq("tiles", "decode", "in", "-f", "nes", "-o", "a.png")
    edit(tmp_path / "a.png", change)
    result = sprq("tiles", "encode", "a.png", "-f", "nes", "-o", "out", status=1)
    assert "index 0 has been renumbered" in result.stderr


def test_a_sheet_renumbered_on_purpose_can_be_its_own_palette(sprq, tmp_path):
    (tmp_path / "in").write_bytes(noise(256))
    sprq("tiles", "decode", "in", "-f", "nes", "-o", "a.png")
    edit(tmp_path / "a.png", lambda picture: picture.remap_palette([3, 2, 1, 0]))
    assert "--palette a.png" in sprq("tiles", "encode", "a.png", "-f", "nes", "-o", "out").stderr
    sprq("tiles", "encode", "a.png", "-f", "nes", "--palette", "a.png", "-o", "out")
    assert (tmp_path / "out").read_bytes() == bytes(byte ^ 255 for byte in noise(256))


@pytest.mark.parametrize(("alias", "name"), [("GBC", "gb"), ("gg", "sms"), ("genesis", "md")])
def test_a_console_names_its_tile_format(sprq, tmp_path, alias, name):
    (tmp_path / "in").write_bytes(noise(512))
    sprq("tiles", "decode", "in", "-f", alias, "-o", "a.png")
    sprq("tiles", "encode", "a.png", "-f", name, "-o", "out")
    assert (tmp_path / "out").read_bytes() == noise(512)


def test_a_comment_that_an_editor_moved_after_the_pixels_is_read(sprq, tmp_path):
    (tmp_path / "in").write_bytes(noise(256))
    sprq("tiles", "decode", "in", "-f", "nes", "-o", "a.png")
    edit(tmp_path / "a.png", lambda picture: picture.remap_palette([2, 0, 3, 1]))
    file = (tmp_path / "a.png").read_bytes()
    start = file.index(b"iTXt") - 4
    end = start + 12 + int.from_bytes(file[start : start + 4], "big")
    (tmp_path / "a.png").write_bytes(file[:start] + file[end:-12] + file[start:end] + file[-12:])
    sprq("tiles", "encode", "a.png", "-f", "nes", "-o", "out")
    assert (tmp_path / "out").read_bytes() == noise(256)

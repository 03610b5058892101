"""sprq sheet."""

import json
import struct

import pytest
from PIL import Image, ImageDraw, ImageSequence

PALETTE = [255, 0, 255, 0, 0, 0, 255, 0, 0, 255, 255, 255]


@pytest.fixture
def hero(tmp_path):
    """Three frames of 48x48 on a key colour, of which the last is empty."""
    sheet = Image.new("P", (144, 48))
    sheet.putpalette(PALETTE)
    draw = ImageDraw.Draw(sheet)
    draw.ellipse((4, 2, 40, 45), fill=2, outline=1)
    draw.polygon([(50, 40), (70, 3), (93, 30)], fill=3, outline=2)
    sheet.save(tmp_path / "hero.png")
    return sheet


def bodies(data, count, layout):
    """The items of each frame of a Sonic 2 table."""
    for (offset,) in struct.iter_unpack(">H", data[: 2 * count]):
        size = struct.unpack_from(">H", data, offset)[0] * struct.calcsize(layout)
        yield list(struct.iter_unpack(layout, data[offset + 2 : offset + 2 + size]))


def test_sonic_mappings_and_dplcs_redraw_the_sheet(sprq, tmp_path, hero):
    options = "--system md --frame 48x48 --keep-indices --mappings s2 --dplc s2 --json out.json"
    result = sprq("sheet", "hero.png", *options.split(), "-o", "out")
    art, mappings, dplc = ((tmp_path / f"out.{x}").read_bytes() for x in ("tiles", "map", "dplc"))
    drawn = Image.new("P", hero.size)
    for frame, (pieces, loads) in enumerate(
        zip(bodies(mappings, 2, ">bBHHh"), bodies(dplc, 2, ">H"), strict=True)
    ):
        vram = "".join(art[32 * (w & 0xFFF) :][: 32 * (1 + (w >> 12))].hex() for (w,) in loads)
        for top, size, tile, _, left in pieces:
            height = 8 * (size % 4 + 1)
            for i in range(8 * (size // 4 + 1) * height):
                x, y = i // (8 * height) * 8 + i % 8, i // 8 % height
                if index := int(vram[64 * tile + i], 16):
                    drawn.putpixel((48 * frame + 24 + left + x, 24 + top + y), index)
    assert drawn.tobytes() == hero.tobytes()
    assert (tmp_path / "out.pal").read_bytes()[:8].hex() == "0e0e0000000e0eee"
    summary = json.loads((tmp_path / "out.json").read_text())
    assert (len(summary["frames"]), summary["tiles"]) == (2, len(art) // 32)
    assert "frames    2" in result.stdout


def test_the_bytes_do_not_depend_on_how_the_png_was_saved(sprq, tmp_path, hero):
    hero.convert("RGB").save(tmp_path / "rgb.png")
    hero.save(tmp_path / "alpha.png", transparency=0)
    options = ["--system", "cgb", "--size-mode", "1", "--frame", "48x48", "--transparent", "ff00ff"]
    for name in ("hero", "rgb", "alpha"):
        sprq("sheet", f"{name}.png", *options, "-o", name)
    for part in ("tiles", "pal", "frames"):
        assert len({path.read_bytes() for path in tmp_path.glob(f"*.{part}")}) == 1


@pytest.mark.usefixtures("hero")
def test_a_fixed_palette_is_kept_or_the_stray_colour_named(sprq, tmp_path):
    options = ["hero.png", "-s", "sms", "--frame", "48x48", "--transparent", "ff00ff", "-o", "out"]
    (tmp_path / "a.hex").write_text("000000\nffffff\nff0000\n")
    assert "#000000 is not in" in sprq("sheet", *options, "-p", "a.hex", status=1).stderr
    assert not list(tmp_path.glob("out.*"))
    (tmp_path / "a.hex").write_text("00ff00\nffffff\nff0000\n000000\n")
    sprq("sheet", *options, "-p", "a.hex")
    assert (tmp_path / "out.pal").read_bytes() == b"\x0c\x3f\x03" + bytes(13)


def test_colours_that_round_to_one_shade_stay_apart(sprq, tmp_path):
    sheet = Image.new("RGBA", (8, 8))
    for x, level in enumerate((0, 24, 48)):
        sheet.putpixel((x, 0), (level, level, level, 255))
    sheet.save(tmp_path / "dark.png")
    sprq("sheet", "dark.png", "-s", "gb", "-o", "out")
    assert (tmp_path / "out.pal").read_bytes()[0] >> 2 == 0b111001


@pytest.mark.usefixtures("hero")
def test_a_sheet_with_no_transparency_gets_a_note(sprq, tmp_path):
    result = sprq("sheet", "hero.png", "-s", "gba", "--frame", "48x48", "-f", "c", "-o", "1 hero")
    assert "--transparent" in result.stderr
    assert "_hero_frames" in (tmp_path / "1 hero.h").read_text()


@pytest.mark.parametrize("system", ["nes", "gb", "cgb", "sms", "md", "snes", "gba", "pce", "jcap"])
def test_a_shaded_sheet_is_reduced_around_its_key_colour(sprq, tmp_path, system):
    sheet = Image.new("RGB", (64, 32), "#ff00ff")
    for x in (*range(8, 24), *range(40, 56)):
        for y in range(8, 24):
            sheet.putpixel(
                (x, y), (x % 32 * 16 - 128, y * 16 - 128, x // 32 * 200 + (x ^ y) % 2 * 40)
            )
    sheet.save(tmp_path / "shaded.png")
    command = (
        f"sheet shaded.png -s {system} --frame 32x32 --transparent ff00ff --max-palettes 1 -o out"
    )
    assert "can hold only" in sprq(*command.split(), status=1).stderr
    tiles = set()
    for dither in "none", "ordered":
        result = sprq(*command.split(), "--reduce", "--dither", dither, "--json", "out.json")
        assert "no pixel is transparent" not in result.stderr
        assert json.loads((tmp_path / "out.json").read_text())["tiles"] <= 32
        tiles.add((tmp_path / "out.tiles").read_bytes())
    assert len(tiles) == 2


def test_sonic_mappings_are_only_for_the_mega_drive_by_any_name(sprq, tmp_path, hero):
    command = ["sheet", "hero.png", "--frame", "48x48", "--mappings", "s2", "-o", "out"]
    assert "need the system md" in sprq(*command, "-s", "sfc", status=2).stderr
    assert not list(tmp_path.glob("out.*"))
    sprq(*command, "-s", "Genesis")
    assert {path.suffix for path in tmp_path.glob("out.*")} == {".tiles", ".pal", ".map"}


def test_a_sheet_that_fits_is_not_reduced(sprq, tmp_path, hero):
    command = ["sheet", "hero.png", "-s", "md", "--frame", "48x48", "--transparent", "ff00ff"]
    sprq(*command, "-o", "plain")
    sprq(*command, "--reduce", "--dither", "diffusion", "-o", "reduced")
    assert (tmp_path / "plain.tiles").read_bytes() == (tmp_path / "reduced.tiles").read_bytes()
    assert (
        "neither fixed nor kept"
        in sprq(*command, "--reduce", "--keep-indices", "-o", "x", status=2).stderr
    )


def seen(picture):
    pixels = struct.iter_unpack("4B", picture.convert("RGBA").tobytes())
    return [pixel if pixel[3] else 0 for pixel in pixels]


def played(path):
    with Image.open(path) as gif:
        return [(seen(frame), frame.info["duration"]) for frame in ImageSequence.Iterator(gif)]


@pytest.mark.parametrize("options", ["-s md", "-s snes --stream", "-s cgb --size-mode 1"])
def test_a_sheet_is_drawn_back_at_once_or_from_its_files(sprq, tmp_path, hero, options):
    hero.save(tmp_path / "hero.png", transparency=0)
    expected = seen(Image.open(tmp_path / "hero.png"))
    sprq(*f"sheet hero.png {options} --frame 48x48 -o out --preview now.png".split())
    form = options.removesuffix(" --stream")
    sprq(*f"revert out {form} --frame 48x48 --width 18 -o later.png".split())
    for name in "now.png", "later.png":
        assert seen(Image.open(tmp_path / name)) == expected
    sprq(*f"revert out {form} --duration 50 -o out.gif".split())
    assert [duration for _, duration in played(tmp_path / "out.gif")] == [50, 50]
    small = sprq(*f"revert out {form} --frame 16x16 -o x.png".split(), status=1)
    assert "frame 0: it does not fit in 16x16" in small.stderr
    if "--size-mode" in form:
        assert "size mode" in sprq("revert", "out", "-s", "cgb", "-o", "x.png", status=1).stderr


def test_a_gif_keeps_its_frames_and_durations(sprq, tmp_path, hero):
    first, second = (hero.crop((x, 0, x + 48, 48)) for x in (0, 48))
    saving = {"save_all": True, "transparency": 0, "disposal": 2, "optimize": False}
    first.save(tmp_path / "in.gif", append_images=[second, first], duration=[40, 250, 70], **saving)
    command = "sheet in.gif -s md -o out --json out.json --preview out.gif"
    assert "3, in 1 animation" in sprq(*command.split()).stdout
    assert played(tmp_path / "out.gif") == played(tmp_path / "in.gif")
    [animation] = json.loads((tmp_path / "out.json").read_text())["animations"]
    assert [step["duration"] for step in animation["steps"]] == [40, 250, 70]
    assert '"run"' in sprq(*command.split(), "--animation", "run", status=2).stderr


def test_too_many_sprites_on_a_line_are_an_error(sprq, tmp_path):
    Image.new("RGB", (72, 8)).save(tmp_path / "wide.png")
    assert "nes shows 8" in sprq("sheet", "wide.png", "-s", "nes", "-o", "out", status=1).stderr
    assert not list(tmp_path.glob("out.*"))

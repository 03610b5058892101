"""What sprq convert stores, and the faults that users of other converters have reported."""

import json
import random
import struct
import zlib

import pytest
from PIL import Image

WHITE, BLACK, RED, BLUE = (255, 255, 255), (0, 0, 0), (255, 0, 0), (0, 0, 255)
YELLOW, PURPLE, PINK, GREEN = (255, 255, 0), (132, 0, 132), (255, 0, 255), (0, 255, 0)
F_SHAPE = ["11111100", "10000000", "11110000"] + ["10000000"] * 5


def cell(*colours):
    """A cell whose columns repeat these colours or indices."""
    return [[colours[x % len(colours)] for x in range(8)] for _ in range(8)]


def f_cell(flip_x=False, flip_y=False):
    rows = [[BLACK if bit == "1" else WHITE for bit in row] for row in F_SHAPE]
    return [row[:: -1 if flip_x else 1] for row in rows[:: -1 if flip_y else 1]]


def picture(cells, columns=None, palette=None):
    columns = columns or len(cells)
    image = Image.new("P" if palette else "RGB", (8 * columns, 8 * len(cells) // columns))
    if palette:
        image.putpalette([channel for colour in palette for channel in colour])
    for number, rows in enumerate(cells):
        for y, row in enumerate(rows):
            for x, value in enumerate(row):
                image.putpixel((number % columns * 8 + x, number // columns * 8 + y), value)
    return image


def numbered_cell(number):
    """A different cell for each number, whatever the flips."""
    rows = f_cell()
    for bit in range(16):
        rows[4 + bit // 4][3 + bit % 4] = BLACK if number >> bit & 1 else WHITE
    return rows


def distinct_colour(number):
    return (number % 8 * 32, number // 8 % 8 * 32, number // 64 * 32)


@pytest.fixture
def convert(sprq, tmp_path):
    """Returns the parts by their endings, or the message if a failure is expected."""

    def run(image, system, *options, status=0, **saving):
        image.save(tmp_path / "in.png", **saving)
        result = sprq("convert", "in.png", "-s", system, "-o", "out", *options, status=status)
        parts = {path.suffix[1:]: path.read_bytes() for path in tmp_path.glob("out.*")}
        return result.stderr if status else parts

    return run


@pytest.fixture
def revert(sprq, tmp_path):
    def run(system, width, *options):
        sprq("revert", "out", "--system", system, "--width", width, "-o", "back.png", *options)
        return Image.open(tmp_path / "back.png").convert("RGB").tobytes()

    return run


@pytest.mark.parametrize(
    ("system", "row", "tile", "white"),
    [
        ("nes", [0, 1, 2, 3, 3, 0, 0, 1], {0: "59", 8: "38"}, "30"),
        ("cgb", [0, 1, 2, 3, 3, 0, 0, 1], {0: "5938"}, "ff7f"),
        ("snes", [1, 2, 4, 8, 15, 0, 3, 12], {0: "8a4a", 16: "2919"}, "ff7f"),
        ("pce", [1, 2, 4, 8, 15, 0, 3, 12], {0: "8a4a", 16: "2919"}, "ff01"),
        ("sms", [1, 2, 4, 8, 15, 0, 3, 12], {0: "8a4a2919"}, "3f"),
        ("gg", [1, 2, 4, 8, 15, 0, 3, 12], {0: "8a4a2919"}, "ff0f"),
        ("md", [1, 2, 4, 8, 15, 0, 3, 12], {0: "1248f03c"}, "0eee"),
        ("gba", [1, 2, 4, 8, 15, 0, 3, 12], {0: "21840fc3"}, "ff7f"),
        ("jcap", [1, 2, 4, 8, 15, 0, 3, 12], {0: "3cf04812"}, "ff"),
    ],
)
def test_tiles_and_colours_are_the_known_bytes(convert, system, row, tile, white):
    image = picture([[row] + [[0] * 8] * 7], palette=[WHITE] + [BLACK] * max(row))
    parts = convert(image, system, "--keep-indices")
    expected = bytearray(16 if max(row) == 3 else 32)
    for at, text in tile.items():
        expected[at : at + len(text) // 2] = bytes.fromhex(text)
    assert parts["tiles"] == expected
    assert parts["pal"].startswith(bytes.fromhex(white))
    assert ("attr" in parts) == (system in ("nes", "cgb"))


def test_kept_indices_survive_a_gap(convert):
    image = picture([cell(0, 1, 3, 3)], palette=[WHITE, RED, BLUE, BLACK])
    assert convert(image, "cgb", "--keep-indices")["tiles"] == bytes.fromhex("7733") * 8


def test_kept_palettes_keep_their_order_and_repeats(convert):
    palette = [WHITE, YELLOW, BLUE, BLACK, WHITE, YELLOW, PURPLE, BLACK]
    image = picture([cell(0, 1, 2, 3), cell(4, 5, 6, 7)], palette=palette)
    parts = convert(image, "cgb", "--keep-indices")
    assert parts["pal"].hex() == "ff7fff03007c0000ff7fff0310400000"
    assert (len(parts["tiles"]), parts["attr"]) == (16, b"\0\1")


def test_a_cell_across_two_kept_palettes_is_named(convert, revert):
    image = picture([cell(1), cell(1, 18)] * 3, palette=[WHITE] + [BLACK] * 17 + [RED])
    message = convert(image, "md", "--keep-indices", status=1)
    assert "cell (1, 0) at pixel (8, 0)" in message
    assert "indices 1 and 18" in message and "match by colour" in message
    assert convert(image, "md", "--palette", "in.png")["map"].hex() == "00002001" * 3
    assert revert("md", 6) == image.convert("RGB").tobytes()


def interlaced_png(image):
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    passes = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4)]
    passes += [(0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)]
    rows = [
        b"\0" + bytes(v for x in range(left, image.width, dx) for v in image.getpixel((x, y)))
        for left, top, dx, dy in passes
        for y in range(top, image.height, dy)
    ]
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", *image.size, 8, 2, 0, 0, 1))
    pixels = chunk(b"IDAT", zlib.compress(b"".join(rows)))
    return b"\x89PNG\r\n\x1a\n" + header + pixels + chunk(b"IEND", b"")


@pytest.mark.parametrize("system", ["nes", "cgb", "md"])
def test_the_bytes_do_not_depend_on_how_the_png_was_saved(convert, sprq, tmp_path, system):
    chance = random.Random(1)
    palette = [BLACK, RED, BLUE, WHITE, GREEN, YELLOW, BLACK, RED]
    cells = [
        cell(*chance.choices([0, 1, 2, 6, 7] if n & 2 else [0, 3, 4, 5], k=8)) for n in range(16)
    ]
    indexed = picture(cells, 4, palette)
    expected = convert(indexed, system)
    assert convert(indexed.remap_palette([7, 6, 5, 4, 3, 2, 1, 0]), system) == expected
    assert convert(indexed.convert("RGB"), system) == expected
    assert convert(indexed.convert("RGBA"), system) == expected
    (tmp_path / "laced.png").write_bytes(interlaced_png(indexed.convert("RGB")))
    sprq("convert", "laced.png", "-s", system, "-o", "laced")
    assert {end: (tmp_path / f"laced.{end}").read_bytes() for end in expected} == expected
    assert "true colour" in convert(indexed.convert("RGB"), system, "--keep-indices", status=1)


@pytest.mark.parametrize("bits", [1, 2, 4, 8])
def test_rows_of_any_depth_and_width_are_read_alike(convert, bits):
    levels = min(1 << bits, 4)
    indexed = Image.frombytes("P", (19, 3), bytes(random.Random(2).choices(range(levels), k=57)))
    indexed.putpalette([255 * n // (levels - 1) for n in range(levels) for _ in range(3)])
    expected = convert(indexed.convert("RGBA"), "cgb", "--pad")
    assert convert(indexed, "cgb", "--pad", bits=bits) == expected
    for mode in ["RGB", "L"] + ["1"] * (bits == 1):
        assert convert(indexed.convert(mode), "cgb", "--pad") == expected


def test_a_transparent_entry_becomes_index_0_and_every_cell_is_mapped(convert):
    image = picture([cell(0, 1), cell(1)], palette=[PINK, RED])
    parts = convert(image, "gba", transparency=0)
    assert parts["tiles"] == b"\x10" * 32 + b"\x11" * 32
    assert parts["map"].hex() == "00000100"
    kept = convert(image, "gba", "--keep-indices", transparency=0)
    assert kept["pal"][:4].hex() == "1f7c1f00"


def test_a_key_colour_is_clear_and_channels_keep_their_order(convert):
    parts = convert(picture([cell(PINK, RED, BLUE, BLUE)]), "gba", "--transparent", "#FF00ff")
    assert parts["tiles"] == b"\x10\x22" * 16
    assert parts["pal"][:6].hex() == "1f7c1f00007c"


@pytest.mark.parametrize(
    "system", ["nes", "gb", "cgb", "sms", "gg", "md", "snes", "gba", "pce", "jcap"]
)
def test_transparency_comes_back_and_is_forgotten_with_the_picture(convert, sprq, tmp_path, system):
    image = picture([cell(0, 1, 2)], palette=[BLACK, WHITE, BLACK])
    for saving, alpha in ({"transparency": 0}, 0), ({}, 255):
        convert(image, system, **saving)
        sprq("revert", "out", "--system", system, "--width", 1, "-o", "back.png")
        back = Image.open(tmp_path / "back.png").convert("RGBA")
        assert [back.getpixel((x, 0))[3] for x in range(3)] == [alpha, 255, 255]


def test_entry_zero_can_be_drawn_clear_without_the_note(convert, sprq, tmp_path):
    convert(picture([cell(0, 1)], palette=[BLACK, WHITE]), "md", transparency=0)
    (tmp_path / "out.clear").unlink()
    for options, alpha in ([], 255), (["--transparent"], 0):
        sprq("revert", "out", "--system", "md", "--width", 1, "-o", "back.png", *options)
        assert Image.open(tmp_path / "back.png").convert("RGBA").getpixel((0, 0))[3] == alpha


def test_a_users_own_file_is_not_taken_for_the_note_of_transparency(convert, tmp_path):
    (tmp_path / "out.clear").write_bytes(b"mine")
    assert convert(picture([cell(RED)]), "md")["clear"] == b"mine"


def test_half_transparent_pixels_are_refused(convert):
    assert "alpha 128" in convert(Image.new("RGBA", (8, 8), (*RED, 128)), "md", status=1)


def test_small_subsets_of_two_palettes_need_two(convert):
    groups = [[distinct_colour(4 * group + n + 1) for n in range(4)] for group in range(2)]
    cells = [cell(group[a], group[b]) for a in range(4) for b in range(a + 1) for group in groups]
    assert len(convert(picture(cells), "cgb")["pal"]) == 16


def test_too_many_palettes_is_called_impossible_and_the_cells_are_named(convert, tmp_path):
    cells = [cell(*map(distinct_colour, range(4 * n, 4 * n + 4))) for n in range(3)]
    image = picture([cells[0], cell(BLACK), cells[1], cells[2]])
    message = convert(image, "cgb", "--max-palettes", 2, "--mark-faults", "marks.png", status=1)
    assert "impossible" in message and "cell (1, 0)" not in message
    assert "cell (3, 0) at pixel (24, 0) with #002000 #202000 #402000 #602000" in message
    marks = Image.open(tmp_path / "marks.png").convert("RGB")
    assert [marks.getpixel((8 * n, 0)) == RED for n in range(4)] == [True, False, True, True]


def test_a_search_that_reaches_its_bound_says_so(convert):
    pairs = [cell(distinct_colour(a), distinct_colour(b)) for a in range(39) for b in range(a)]
    message = convert(picture(pairs), "snes", status=1)
    assert "gave up" in message and "impossible" not in message and "at pixel" in message


def test_too_many_colours_names_the_cell_and_leaves_the_outputs(convert, tmp_path):
    before = convert(picture([cell(RED)]), "cgb")
    image = picture([cell(RED)] * 5 + [cell(RED, BLUE, WHITE, BLACK, GREEN)], 3)
    message = convert(image, "cgb", "--json", "summary.json", status=1)
    assert "in.png: cell (2, 1) at pixel (16, 8)" in message
    assert "#ff0000 #0000ff #ffffff #000000 #00ff00: it has 5 colours" in message
    after = {path.name: path.read_bytes() for path in tmp_path.iterdir() if path.stem != "in"}
    assert after == {f"out.{end}": content for end, content in before.items()}


def test_tiles_go_on_into_the_second_bank_or_are_refused(convert, revert):
    image = picture([numbered_cell(n) for n in range(260)], 20)
    message = convert(image, "gb", status=1)
    assert "cell (16, 12) at pixel (128, 96)" in message and "260 tiles" in message
    parts = convert(image, "cgb")
    assert (parts["map"][255:258], parts["attr"][255:258]) == (b"\xff\0\1", b"\0\x08\x08")
    signed = ["--tile-base", 128, "--bank-size", 256]
    parts = convert(image, "cgb", *signed)
    assert (parts["map"][127:129], parts["attr"][255:257]) == (b"\xff\0", b"\0\x08")
    assert revert("cgb", 20, *signed) == image.tobytes()
    assert len(convert(image, "gb", "--no-map")["tiles"]) == 260 * 16
    assert revert("gb", 20, "--no-map") == image.tobytes()


def test_the_nes_has_one_palette_in_16x16_and_one_backdrop(convert):
    cells = [cell(BLACK, RED, BLUE, WHITE), cell(BLACK, GREEN)]
    assert "16x16 attribute cell (0, 0)" in convert(picture(cells), "nes", status=1)
    parts = convert(picture([cells[0]] * 2 + [cells[1]] * 2), "nes")
    assert (parts["pal"][::4], parts["attr"]) == (b"\x0f\x0f", b"\x04")


def test_colours_stay_apart_on_the_nes_and_the_game_boy(convert):
    greens = [(155, 188, 15), (139, 172, 15), (48, 98, 48), (15, 56, 15)]
    assert len(set(convert(picture([cell(*greens)]), "nes")["pal"])) == 4
    parts = convert(picture([cell(*greens)]), "gb")
    assert (parts["tiles"], parts["pal"]) == (b"\x55\x33" * 8, b"\xe4")
    assert convert(picture([cell(WHITE, BLACK)]), "gb")["tiles"] == b"\x55" * 16


def test_partial_cells_are_refused_or_padded(convert):
    image = picture([cell(RED), cell(RED, BLUE, WHITE, BLACK)]).crop((0, 0, 12, 8))
    message = convert(image, "cgb", status=1)
    assert "12x8" in message and "cell (1, 0) at pixel (8, 0)" in message
    assert len(convert(image, "cgb", "--pad")["pal"]) == 8
    assert "8x5" in convert(Image.new("1", (8, 5)), "gb", status=1)


def test_flips_belong_to_the_cell_and_only_where_the_map_has_them(convert, revert):
    image = picture([f_cell(x, y) for _ in range(2) for y in (False, True) for x in (False, True)])
    assert convert(image, "sms")["map"].hex() == "0000000200040006" * 2
    assert len(convert(image, "sms", "--flips", "x")["tiles"]) == 64
    for system in ("gb", "nes", "pce", "jcap"):
        assert len(set(convert(image, system, "--tile-base", "0")["map"])) == 4
        assert revert(system, 8) == image.tobytes()


def test_omitted_cells_get_the_base_numbers(convert, revert):
    bases = ["--tile-base", 16, "--palette-base", 2]
    parts = convert(picture([cell(PINK), f_cell()]), "cgb", "--omit", "ff00ff", *bases)
    assert (len(parts["tiles"]), parts["map"], parts["attr"]) == (16, b"\x10\x10", b"\2\2")
    assert revert("cgb", 2, *bases) == picture([f_cell()] * 2).tobytes()


def test_large_snes_tiles_follow_the_sheet(convert):
    image = picture([numbered_cell(n) for n in range(36)], 18)
    plain = convert(image, "snes")["tiles"]
    parts = convert(image, "snes", "--unit", "16x16")
    assert struct.unpack("<9H", parts["map"]) == (0, 2, 4, 6, 8, 10, 12, 14, 32)
    for place, number in {0: 0, 1: 1, 16: 18, 17: 19, 32: 16, 49: 35}.items():
        assert parts["tiles"][32 * place :][:32] == plain[32 * number :][:32]


def test_orders_units_and_metatiles(convert):
    image = picture([numbered_cell(n) for n in (0, 1, 0, 1, 2, 3, 2, 3)], 4)
    assert list(convert(image, "gb", "--columns")["map"]) == [0, 1, 2, 3] * 2
    assert list(convert(image, "gb", "--unit", "8x16")["map"]) == [0, 2, 0, 2]
    assert list(convert(image, "gb", "--screen", "16x16")["map"]) == [0, 1, 2, 3] * 2
    parts = convert(image, "gb", "--metatile", "16x16")
    assert (list(parts["map"]), list(parts["meta"])) == ([0, 0], [0, 1, 2, 3])


def test_priority_backdrop_and_reserved_entries(convert, tmp_path):
    image = picture([cell(RED, BLUE)] * 2)
    picture([cell(BLACK), cell(BLACK, WHITE)]).save(tmp_path / "mask.png")
    assert convert(image, "md", "--priority-mask", "mask.png")["map"].hex() == "00008000"
    assert convert(image, "md", "--priority")["map"].hex() == "80008000"
    assert convert(image, "md", "--reserve", 5)["tiles"] == b"\x56" * 32
    assert convert(image, "md", "--backdrop", "0000ff")["tiles"] == b"\x10" * 32


def test_a_colour_that_a_fixed_palette_lacks_is_named(convert, tmp_path):
    (tmp_path / "fixed.hex").write_text("ffffff\nff0000\n000000\n00ff00\n")
    image = picture([cell(RED, BLACK), cell(RED, BLUE)])
    message = convert(image, "cgb", "--palette", "fixed.hex", status=1)
    assert "cell (1, 0)" in message and "#0000ff is not among" in message


def test_budgets_are_printed_and_summarised(sprq, tmp_path):
    picture([f_cell(), cell(RED, (250, 0, 0))]).save(tmp_path / "in.png")
    result = sprq("convert", "in.png", "-s", "md", "-o", "out", "--json", "out.json")
    assert "2 of 1792" in result.stdout and "1 of 4 (proven minimal)" in result.stdout
    assert "68 of 65536" in result.stdout and "#ff0000 and #fa0000" in result.stderr
    summary = json.loads((tmp_path / "out.json").read_text())
    assert (summary["tiles"], summary["palettes_minimal"]) == (2, True)
    assert summary["bytes"] == {"tiles": 64, "pal": 32, "map": 4}


def test_several_pictures_get_a_map_each(sprq, tmp_path, revert):
    second = picture([cell(RED), f_cell(flip_x=True)])
    picture([f_cell()]).save(tmp_path / "title.png")
    second.save(tmp_path / "level.png")
    sprq("convert", "title.png", "level.png", "-s", "cgb", "-o", "out")
    assert (tmp_path / "out.tiles").stat().st_size == 32
    assert revert("cgb", 2, "--picture", "level") == second.tobytes()
    twice = sprq("convert", "title.png", "./title.png", "-s", "gb", "-o", "out", status=2)
    assert "out.title.map" in twice.stderr


def test_a_tiled_map_converts_without_its_objects(sprq, tmp_path, revert):
    picture([f_cell(), cell(RED, BLUE)]).save(tmp_path / "sheet.png")
    (tmp_path / "level.tmx").write_text(
        """<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" tilewidth="8" tileheight="8" tilecount="2" columns="2">
        <image source="sheet.png" width="16" height="8"/></tileset>
        <layer width="3" height="1"><data encoding="csv">1,2147483649,2</data></layer>
        <objectgroup><object gid="2" x="3" y="8" width="8" height="8"/></objectgroup></map>"""
    )
    sprq("convert", "level.tmx", "--system", "md", "-o", "out", "--deps", "out.d")
    assert (tmp_path / "out.map").read_bytes().hex() == "000008000001"
    assert revert("md", 3) == picture([f_cell(), f_cell(flip_x=True), cell(RED, BLUE)]).tobytes()
    assert "sheet.png" in (tmp_path / "out.d").read_text()


def test_revert_refuses_files_that_do_not_belong_together(convert, sprq, tmp_path):
    convert(picture([f_cell(), cell(RED)]), "md")
    arguments = ["revert", "out", "-s", "md", "-o", "back.png", "--width"]
    assert "not whole rows" in sprq(*arguments, 3, status=1).stderr
    (tmp_path / "out.map").write_bytes(b"\0\0\0\7")
    assert "cell (1, 0) has tile 7" in sprq(*arguments, 2, status=1).stderr
    assert not (tmp_path / "back.png").exists()
